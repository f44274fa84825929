package main

import (
	"context"

	"example.com/planetview/ground"
)

// bake runs the planets' filters.
func bake(ctx context.Context, _ *console, _ bool, planets ...*ground.Planet) error {
	for _, p := range planets {
		if _, err := p.Exact(ctx); err != nil {
			return err
		}
	}
	return nil
}
