// Package integration tests pigc as a user has it: installed from a copy of the
// source that is then deleted, run in other directories, and with no network.
//
// Its tests have the build tag integration; make test-integration runs them.
package integration
