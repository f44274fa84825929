package main

import (
	"context"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
)

// bake bakes the planets' stages and filters and shows the progress. Unless forced, it refuses work that would
// take very long.
func bake(ctx context.Context, con *console, force bool, planets ...*ground.Planet) error {
	if err := export.CheckBaking(planets); err != nil && !force {
		return err
	}
	show, hide := newProgress(con.Err, func() string { return "Baking " + export.BakingTitle(planets...) })
	defer hide()
	defer export.WatchBaking(planets, show)()
	for _, p := range planets {
		if _, err := p.Exact(ctx); err != nil {
			return err
		}
	}
	return nil
}
