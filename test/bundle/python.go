//go:build integration

package bundle

// HasPython is true under the tag integration. Scripts that need Python run
// only then, and the others only without it.
const HasPython = true
