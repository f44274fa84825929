package main

import (
	"context"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
)

// bake bakes the planets' drainage and filters and shows the progress. Unless forced, it refuses work that would
// take very long.
func bake(ctx context.Context, con *console, force bool, planets ...*ground.Planet) error {
	if err := export.CheckBaking(planets); err != nil && !force {
		return err
	}
	show, hide := newProgress(con.Err, bakingLabel(planets))
	defer hide()
	defer export.WatchBaking(planets, show)()
	for _, p := range planets {
		if _, err := p.Exact(ctx); err != nil {
			return err
		}
	}
	return nil
}

// bakingLabel names what the planets have pending.
func bakingLabel(planets []*ground.Planet) string {
	var drainage, filters bool
	for _, p := range planets {
		pending, _ := p.Baking()
		if p.Snapshot().DrainagePending() {
			drainage, pending = true, pending-1
		}
		filters = filters || pending > 0
	}
	switch {
	case drainage && filters:
		return "Baking drainage and filters"
	case drainage:
		return "Baking drainage"
	}
	return "Baking filters"
}
