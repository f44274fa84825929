package export

import (
	"fmt"
	"sync"
	"time"

	"example.com/planetview/ground"
)

// CheckBaking returns a TooMuchError if the planets' pending bakes would take too long, or too much memory.
func CheckBaking(planets []*ground.Planet) error {
	var seconds, bytes float64
	for _, p := range planets {
		s, b := p.Snapshot().BakeCost()
		seconds, bytes = seconds+s, bytes+b
	}
	return CheckWork(seconds, bytes, 0)
}

// BakingTitle names the first of the planets' pending bakes and counts the rest, as in "climate (2 more)" or "3 filters".
// It is "" if there are none.
func BakingTitle(planets ...*ground.Planet) string {
	var stages []string
	total := 0
	for _, p := range planets {
		pending, _ := p.Baking()
		total, stages = total+pending, append(stages, p.Snapshot().PendingStages()...)
	}
	switch {
	case len(stages) > 0 && total > 1:
		return fmt.Sprintf("%s (%d more)", stages[0], total-1)
	case len(stages) > 0:
		return stages[0]
	case total > 1:
		return fmt.Sprintf("%d filters", total)
	case total == 1:
		return "1 filter"
	}
	return ""
}

// WatchBaking calls progress every 250 ms, on its own goroutine, with the fraction of the planets' pending bakes that
// is done. No call follows the return of stop.
func WatchBaking(planets []*ground.Planet, progress func(done float64)) (stop func()) {
	left := func() (bakes float64) {
		for _, p := range planets {
			pending, done := p.Baking()
			bakes += max(float64(pending)-done, 0)
		}
		return bakes
	}
	total, stopped := left(), make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for tick := time.Tick(250 * time.Millisecond); total > 0; {
			select {
			case <-tick:
				progress(max(1-left()/total, 0)) // an edit made meanwhile may add bakes
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		watcher.Wait()
	}
}
