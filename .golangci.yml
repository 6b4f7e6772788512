version: "2"

run:
  build-tags: [integration]
  allow-serial-runners: true

linters:
  default: standard
  exclusions:
    generated: strict

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
