// Package udf is for functions that are written in Go and called from Pig Latin.
//
// Most need nothing from it. Each exported function of a registered file can be
// called, and its signature gives its schema:
//
//	REGISTER 'udfs.go' USING go AS u;
//	loud = FOREACH people GENERATE u.Shout(name);
//
//	func Shout(s string) string { return strings.ToUpper(s) + "!" }
//
// The manual's page on user functions has the types, and how to write
// aggregates, loaders, storers and partitioners.
package udf

// A Task is the map or reduce task that calls a function. A function gets it by
// having it as its first parameter, which the script leaves out. An interface
// of your own with some of these methods serves as well, and needs no import.
type Task interface {
	// Count adds to a counter, which the run's statistics show.
	Count(counter string, n int64)
	// Warn counts a warning. The run shows the first, with its input line.
	Warn(format string, args ...any)
	// Path returns the file that the task is reading, or "" after a shuffle.
	Path() string
}
