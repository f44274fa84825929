package main

import (
	"context"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/terrain"
)

// bake bakes the planets' stages and filters and shows the progress. Unless forced, it refuses work that would
// take very long.
func bake(ctx context.Context, con *console, force bool, planets ...*ground.Planet) error {
	if err := export.CheckBaking(planets); err != nil && !force {
		return err
	}
	defer showBaking(con, planets...)()
	for _, p := range planets {
		if _, err := p.Exact(ctx); err != nil {
			return err
		}
	}
	return nil
}

// bakeAt is bake for only what samples of a level at some points need. It returns the ground to sample.
func bakeAt(ctx context.Context, con *console, force bool, p *ground.Planet, points []terrain.Vec, level int) (*ground.Snapshot, error) {
	if pending, _ := p.Baking(); pending > 0 {
		// Finding what the points need takes a while, and matters only if baking everything would be too much.
		if seconds, bytes := p.Snapshot().BakeCost(); !force && export.CheckWork(seconds, bytes, 0) != nil {
			seconds, bytes = p.Snapshot().BakeCostAt(points, level)
			if err := export.CheckWork(seconds, bytes, 0); err != nil {
				return nil, err
			}
		}
		defer showBaking(con, p)()
	}
	return p.ExactAt(ctx, points, level)
}

// showBaking shows the progress of the planets' bakes until it is stopped.
func showBaking(con *console, planets ...*ground.Planet) (stop func()) {
	show, hide := newProgress(con.Err, func() string { return "Baking " + export.BakingTitle(planets...) })
	stopWatching := export.WatchBaking(planets, show)
	return func() { stopWatching(); hide() }
}
