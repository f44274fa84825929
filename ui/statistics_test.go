package ui_test

import (
	"testing"
	"time"

	"example.com/planetview/ui/internal/uitest"
)

func TestStatisticsFollowFramesAndCauseNone(t *testing.T) {
	w := overSmall(t, "")
	w.Click("tab.Biomes")
	w.Keys("F3")
	untilShare(w, "Plains", 0.999, 1.001)
	w.Rest()
	before := w.Picture()
	w.Keys("b")
	w.ClickAt(w.View(0, 0))
	w.Keys("Escape")
	w.Rest()
	after := w.Picture()
	w.Shot("statistics")
	for _, name := range []string{"stats.Brushes", "stats.Chunks built", "stats.Triangles", "stats.Frame time"} {
		if difference(before, after, w.Rect(name)) == 0 {
			t.Errorf("%s did not change", name)
		}
	}

	// The map may still owe its last picture, so the frames have to come to a stop, not to have stopped.
	for tries := 0; ; tries++ {
		w.Rest()
		number := uitest.Get(w, frames)
		if time.Sleep(600 * time.Millisecond); uitest.Get(w, frames) == number {
			break
		}
		if tries == 10 {
			t.Fatal("the idle editor keeps drawing")
		}
	}
}
