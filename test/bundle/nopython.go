//go:build !integration

package bundle

// HasPython is false, since make test needs only Go.
const HasPython = false
