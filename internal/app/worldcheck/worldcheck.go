// Package worldcheck is the one list of a brush's warnings, which `planetview check` and the editor's inspector both
// give: those of OfSettings, and then those of OfGround. The editor's tools also take their choice of stage from it.
//
// settings.go judges a brush or a layer by its settings and images, and stage.go by the planet's grids. The rest judge a
// brush by the ground: survey.go picks the places to look at, within a budget; faults.go looks there for a dam, and for
// water that stands in the air; water.go follows the brush's own water, and drawn.go that of the brushes before it.
//
// Lengths are metres.
package worldcheck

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

// OfGround returns the warnings that need a compiled planet, for some of a snapshot's brushes. Unless the snapshot is
// Approximate, the water is surveyed. That takes at most some seconds however many and large they are: the largest go
// first, a very large one is only spot-checked, and skipped counts those that were left out. It fails only when ctx ends.
func OfGround(ctx context.Context, snapshot *ground.Snapshot, list []*brushes.Brush) (warnings []Warning, skipped int, err error) {
	if snapshot.Settings().Drainage == nil {
		return check(ctx, snapshot, list, undrainedBudget)
	}
	return check(ctx, snapshot, list, totalBudget)
}

func check(ctx context.Context, snapshot *ground.Snapshot, list []*brushes.Brush, budget int) (warnings []Warning, skipped int, err error) {
	var suspects []suspect
	exact := !snapshot.Approximate()
	for _, b := range list {
		warnings = append(warnings, gridWarnings(b, snapshot)...)
		for _, w := range snapshot.EarthworkWarnings(b) {
			w.Message = "at " + placeText(w.At) + ", " + w.Message
			warnings = append(warnings, Warning{w.Problem, b, &w.At})
		}
		if exact && NeedsSurvey(b, snapshot) {
			if p, err := brush.Compile(b, snapshot.Settings(), snapshot.Shape()); err == nil && p != nil {
				suspects = append(suspects, suspect{b, p.Touches, brush.Bounds(b, snapshot.Shape()), p.BeforeSurface()})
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

// NeedsBake reports whether some of a brush's warnings are found only on a snapshot that is not Approximate. It leaves out
// those about a river or a lake beneath the brush, since that one needs the bake itself.
func NeedsBake(b *brushes.Brush, planet *terrain.Planet) bool {
	return b.Enabled && (LaysWater(b) || isEarthwork(b) || planet.Drainage != nil && mayDisturbWater(b))
}

func isEarthwork(b *brushes.Brush) bool { return b.AffectHeight && b.Operation.IsEarthwork() }

// NeedsSurvey reports whether OfGround samples the ground for a brush: it lays water, or moves ground on top of the
// drainage or of a drawn river or lake.
func NeedsSurvey(b *brushes.Brush, snapshot *ground.Snapshot) bool {
	switch {
	case !b.Enabled:
		return false
	case LaysWater(b):
		return true
	case !mayDisturbWater(b):
		return false
	case snapshot.Settings().Drainage != nil:
		return true
	}
	rivers, lake := snapshot.DrawnWaterBeneath(b)
	return rivers != nil || lake
}

// mayDisturbWater reports whether a brush moves the ground after the water is in place. A road lets rivers pass beneath it.
func mayDisturbWater(b *brushes.Brush) bool {
	isRoad := b.AffectHeight && b.Operation == brushes.Road
	return b.Stage != brushes.Geography && movesGround(b) && !isRoad
}

// LaysWater reports whether a brush has water of its own.
func LaysWater(b *brushes.Brush) bool {
	if isEarthwork(b) {
		return b.Operation != brushes.Road
	}
	return b.WaterLevel != nil
}

// suspect is a brush that NeedsSurvey.
type suspect struct {
	*brushes.Brush
	// touches reports false only when it has no influence in a ball.
	touches       func(terrain.Ball) bool
	bounds        terrain.Ball
	beforeSurface bool
}
