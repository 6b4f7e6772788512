package main

import (
	"context"
	"fmt"
	"os"

	"pigc"
	"pigc/compiler/commandline"
)

func explain(ctx context.Context, line *commandline.Line) error {
	text, warnings, err := pigc.Explain(ctx, line.Script, line.Options, pigc.View(line.View))
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if err == nil {
		_, err = os.Stdout.Write(text)
	}
	return err
}
