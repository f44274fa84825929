// Package drainagecheck finds the brushes that do not get on with a planet's drainage. `planetview check` and the
// editor's inspector both show its warnings, and the editor's tools take their choice of stage from it.
//
// stage.go judges a brush by its settings. The rest judge a surface brush by the ground: survey.go picks the places to
// look at, within a budget, and faults.go looks there for a dam, and for water that stands in the air.
//
// Lengths are metres.
package drainagecheck

import (
	"cmp"
	"context"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// Warning is a problem of one brush.
type Warning struct {
	terrain.Problem
	Brush *brushes.Brush
	// At is the place that the message names, or nil.
	At *terrain.Place
}

// Brushes returns the warnings for some of a snapshot's brushes. They are compared with its rivers and lakes unless the
// snapshot is Approximate. That takes at most some seconds however many and large they are: the largest go first, a
// very large one is only spot-checked, and skipped counts those that were left out. It fails only when ctx ends.
func Brushes(ctx context.Context, snapshot *ground.Snapshot, list []*brushes.Brush) (warnings []Warning, skipped int, err error) {
	return check(ctx, snapshot, list, totalBudget)
}

func check(ctx context.Context, snapshot *ground.Snapshot, list []*brushes.Brush, budget int) (warnings []Warning, skipped int, err error) {
	var suspects []suspect
	compare := snapshot.Settings().Drainage != nil && !snapshot.Approximate()
	for _, b := range list {
		warnings = append(warnings, StageWarnings(b, snapshot)...)
		if compare && MayDisturbWater(b) {
			if p, err := brush.Compile(b, snapshot.Settings(), snapshot.Shape()); err == nil && p != nil {
				suspects = append(suspects, suspect{b, p.Touches, brush.Bounds(b, snapshot.Shape())})
			}
		}
	}
	if suspects == nil {
		return warnings, 0, nil
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return cmp.Compare(b.bounds.Radius, a.bounds.Radius) })
	s := newSurvey(ctx, snapshot)
	for i, b := range suspects {
		left := budget - s.spent
		if left <= 0 {
			return warnings, len(suspects) - i, nil
		}
		// The large brushes at the head of a long list must leave something for the rest.
		warnings = append(warnings, s.examine(b, min(brushBudget, max(left/(len(suspects)-i), minBrushBudget)))...)
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
	}
	return warnings, 0, nil
}

// MayDisturbWater reports whether a brush changes height or water on top of the drainage.
func MayDisturbWater(b *brushes.Brush) bool {
	return b.Enabled && b.Stage != brushes.Geography && (movesGround(b) || b.WaterLevel != nil)
}

// suspect is a brush that MayDisturbWater.
type suspect struct {
	*brushes.Brush
	// touches reports false only when it has no influence in a ball.
	touches func(terrain.Ball) bool
	bounds  terrain.Ball
}
