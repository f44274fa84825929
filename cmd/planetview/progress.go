package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// newProgress draws a bar on a terminal. Anywhere else, such as a scheduler's log, it writes a line now and then. The
// label is asked for each time.
func newProgress(w io.Writer, label func() string) (show func(done float64), hide func()) {
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		const steps = 1000
		bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(label()),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		return func(done float64) {
			bar.Describe(label())
			_ = bar.Set(int(done * steps))
		}, func() { _ = bar.Clear() }
	}
	last, shown := time.Now(), -1
	return func(done float64) {
		if percent := int(100 * done); percent > shown && percent < 100 && time.Since(last) > time.Second {
			last, shown = time.Now(), percent
			fmt.Fprintf(w, "%s: %d%%\n", label(), percent)
		}
	}, func() {}
}
