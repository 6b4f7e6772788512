// Package examples has a directory for each example: a script, its data, what it
// prints, and the Go that pigc generates from it. A test keeps the Go current.
package examples
