package main

import (
	"context"
	"sync"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/export"
)

// bake runs the planets' filters and shows the progress. Unless forced, it refuses work that would take very long.
func bake(ctx context.Context, con *console, force bool, planets ...*ground.Planet) error {
	var seconds, bytes float64
	for _, p := range planets {
		s, b := p.Snapshot().BakeCost()
		seconds, bytes = seconds+s, bytes+b
	}
	if err := export.CheckWork(seconds, bytes, 0); err != nil && !force {
		return err
	}
	defer showBaking(con, planets)()
	for _, p := range planets {
		if _, err := p.Exact(ctx); err != nil {
			return err
		}
	}
	return nil
}

func showBaking(con *console, planets []*ground.Planet) (stop func()) {
	left := func() (filters float64) {
		for _, p := range planets {
			pending, progress := p.Baking()
			filters += max(float64(pending)-progress, 0)
		}
		return filters
	}
	total, done := left(), make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() {
		show, hide := newProgress(con.Err, "Baking filters")
		defer hide()
		for tick := time.Tick(250 * time.Millisecond); total > 0; {
			select {
			case <-tick:
				show(1 - left()/total)
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		watcher.Wait()
	}
}
