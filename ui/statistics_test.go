package ui_test

import (
	"testing"
	"time"

	"example.com/planetview/ui/internal/uitest"
)

func TestStatisticsUpdateWithoutRequestingFrames(t *testing.T) {
	w := startSmall(t, "")
	w.Click("tab.Biomes")
	w.Keys("F3")
	waitForCoverage(w, "Plains", 0.999, 1.001)
	w.WaitIdle()
	before := w.Screenshot()
	w.Keys("b")
	w.ClickAt(w.ViewportPixel(0, 0))
	w.Keys("Escape")
	w.WaitIdle()
	after := w.Screenshot()
	w.SaveScreenshot("statistics")
	for _, name := range []string{"stats.Brushes", "stats.Chunks built", "stats.Triangles", "stats.Frame time"} {
		if difference(before, after, w.Rect(name)) == 0 {
			t.Errorf("%s did not change", name)
		}
	}

	// The map may still deliver one more image, so wait for the frames to stop rather than assert that they have.
	for tries := 0; ; tries++ {
		w.WaitIdle()
		number := uitest.Get(w, frames)
		if time.Sleep(600 * time.Millisecond); uitest.Get(w, frames) == number {
			break
		}
		if tries == 10 {
			t.Fatal("the idle editor keeps drawing")
		}
	}
}
