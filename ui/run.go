package ui

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/ncruces/zenity"

	"example.com/planetview/internal/app/bench"
	"example.com/planetview/internal/app/display"
	"example.com/planetview/ui/internal/shell"
)

// Options says what the editor starts with.
type Options struct {
	// File is a project to edit or a cache to view. Without one the editor starts on the sample planet.
	File string
	// Planet names the planet to start at. Without one it is the first.
	Planet string
}

// Run opens the editor's window and returns when the user quits. It must be called on the main goroutine. If ctx ends
// first, unsaved work goes to the recovery file and is offered at the next start.
//
// PLANETVIEW_SCALE overrides the size of the interface. PLANETVIEW_HOME overrides the folder that holds preferences
// and recovery files.
func Run(ctx context.Context, o Options) error {
	options := shell.Options{File: o.File, Planet: o.Planet, Home: os.Getenv("PLANETVIEW_HOME")}
	options.Alert = func(err error) { alert(ctx, err) }
	if options.Home == "" {
		base, err := os.UserConfigDir()
		if err != nil {
			base = os.TempDir()
		}
		options.Home = filepath.Join(base, "planetview")
	}
	if text := os.Getenv("PLANETVIEW_SCALE"); text != "" {
		scale, err := strconv.ParseFloat(text, 32)
		if err != nil || !(scale >= shell.MinScale && scale <= shell.MaxScale) {
			return fmt.Errorf("PLANETVIEW_SCALE is %q, and must be a number from %v to %v", text, shell.MinScale, shell.MaxScale)
		}
		options.Scale = float32(scale)
	}
	if name := os.Getenv(bench.EditorVariable); name != "" {
		return runBenchmark(ctx, options, name)
	}
	return shell.Run(ctx, options)
}

// runBenchmark opens the window for one benchmark of `planetview bench`, and prints its times.
func runBenchmark(ctx context.Context, options shell.Options, name string) (err error) {
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	options.Alert, options.Started = nil, func(s *shell.Shell) {
		defer quit()
		var times bench.EditorTimes
		if times, err = s.Benchmark(name); err == nil {
			err = json.NewEncoder(os.Stdout).Encode(times)
		}
	}
	if ended := shell.Run(ctx, options); ended != nil && !errors.Is(ended, context.Canceled) {
		return ended
	}
	return err
}

// alert shows an error in a box of the system's, for a user who started the editor without a terminal.
func alert(ctx context.Context, err error) {
	if !errors.Is(err, display.ErrNoDisplay) && zenity.IsAvailable() {
		_ = zenity.Error(err.Error(), zenity.Title("planetview cannot start"), zenity.Context(ctx)) // the caller prints it too
	}
}
