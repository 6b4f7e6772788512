package ast

import "pigc/runtime/job/param"

// The statements that no script can write. A test or the shell puts them in the place of the script's own.
type (
	// Block is statements from elsewhere that stand at its Span.
	Block struct {
		Span
		Stmts []Stmt
	}

	// Outline is a LOAD of which only the schema is wanted.
	Outline struct {
		Span
		Alias Name
		Load  *Load
	}

	// Supply gives an alias the rows of a file, and keeps its schema.
	Supply struct {
		Span
		Alias string
		Path  param.Template
	}

	// Capture stores the rows of an alias, as DUMP prints them.
	Capture struct {
		Span
		Alias string
		Path  param.Template
	}

	// Directory is a cd that has run already, and only moves later paths.
	Directory struct {
		Span
		Args Span
	}
)
