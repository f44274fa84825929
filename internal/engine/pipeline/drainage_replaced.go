package pipeline

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// The drainage's valleys are invented below its coarse grid, so its rivers would cut gorges through real ridges and run on
// levees across real valleys. Under a dem layer that replaces the ground, all that the drainage did is therefore undone.
// Rivers and lakes end in the layer's feather, where their beds rise to the water. These are the layer's weights between
// which they do.
const bedsRise, waterEnds = 0.1, 0.2

// sillStep returns how far before those weights the water ends, in metres. That leaves a sill of a few posts to hold it, even
// where the layer has no feather and lies far below the water.
func (w *World) sillStep(finest float64) float64 {
	const posts = 2.5
	return float64(posts * max(finest, w.Shape().Spacing(w.Shape().MaxLevel())))
}

// nearReplaced reports false only if no such layer changes the ground or the water in a ball.
func (w *World) nearReplaced(ball terrain.Ball, finest float64) bool {
	ball.Radius += float64(2 * w.sillStep(finest))
	return w.Generator.Replaces(ball)
}

// undoDrainage restores the batch's heights from before the drainage, by the weight of such layers, and takes away the
// drainage's other channels among those wanted.
func (e *Evaluator) undoDrainage(wanted batch.Channels) {
	water, distances, sea := e.Scalar(batch.Water), e.Scalar(batch.WaterDistance), e.world.seaLevel()
	weights, step := e.Scalar(batch.Replaced), e.world.sillStep(e.Finest)
	for i := range e.Len() {
		weight := 0.0
		if len(weights) > 0 {
			weight = weights[i]
		}
		nearby := weight
		if weight < waterEnds && len(water) > 0 && water[i] > sea {
			nearby = e.world.Generator.MostReplaced(e.Point(i), step, e.Finest)
		}
		if nearby <= bedsRise {
			continue
		}
		undone := exact.Smoothstep(float64((weight - waterEnds) / (1 - waterEnds)))
		fade := func(channel batch.Channels, by float64) {
			if plane := e.Scalar(channel); len(plane) > 0 {
				plane[i] = float64(plane[i] * (1 - by))
			}
		}
		if wanted&batch.Height != 0 {
			const freeboard = 0.1 // metres
			drawn := math.NaN()   // the water of a geography brush, which stays
			if len(e.undrained.water) > 0 {
				drawn = e.undrained.water[i]
			}
			if len(water) > 0 && water[i] != drawn && water[i] > max(e.Height[i], sea) {
				e.Height[i] = exact.Mix(e.Height[i], water[i]+freeboard, exact.Smoothstep(float64((nearby-bedsRise)/(waterEnds-bedsRise))))
			}
			if e.Height[i] = exact.Mix(e.undrained.heights[i], e.Height[i], 1-undone); nearby >= waterEnds && len(water) > 0 {
				water[i] = drawn
				fade(batch.Discharge, 1)
				fade(batch.Widened, 1)
			}
		}
		for _, channel := range []batch.Channels{batch.Flow, batch.Deposit, batch.HiddenSlope} {
			if wanted&channel != 0 {
				fade(channel, undone)
			}
		}
		if wanted&batch.WaterDistance != 0 && len(distances) > 0 && weight >= waterEnds {
			const coastalSlope = 0.02 // the sea is the only water, and its distance is judged from the height
			distances[i] = max(e.Height[i]-sea, 0) / coastalSlope
		}
	}
}

// KeepsNaturalWater returns a function that reports whether the drainage's rivers and lakes are whole at a point, or nil if
// they are everywhere.
func (w *World) KeepsNaturalWater() func(point terrain.Vec) bool {
	if !w.Generator.HasReplacingLayers() {
		return nil
	}
	return func(point terrain.Vec) bool { return w.Generator.MostReplaced(point, w.sillStep(0), 0) <= bedsRise }
}
