package ui_test

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"example.com/planetview/ui"
)

// This opens a project in the editor. An interrupt ends the editor, and leaves unsaved work in the recovery file.
// It needs a display, so go test compiles it but does not run it.
func ExampleRun() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := ui.Run(ctx, ui.Options{File: "world.toml", Planet: "Terra"}); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}
