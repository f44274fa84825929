package pipeline

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
)

// A coarse level's posts are too far apart to show the fine ground's slope. Surfaces and brushes both add an estimate of
// what they lack: the layers' finer detail, which follows how sharply the posts bend, and the drainage's finer valleys.

// coarsePosts is posts so many metres apart, which is the finest spacing doubled so many times.
type coarsePosts struct {
	spacing   float64
	doublings int
}

// levelPosts returns the posts of the level that the batch is evaluated for. It reports false for the finest, and for a
// survey at a spacing of its own.
func (e *Evaluator) levelPosts() (posts coarsePosts, ok bool) {
	shape := e.world.Shape()
	for level := shape.MaxLevel() - 1; level >= 0 && shape.Spacing(level) <= e.Finest; level-- {
		posts = coarsePosts{shape.Spacing(level), shape.MaxLevel() - level}
	}
	return posts, e.Finest > 0 && posts.spacing == e.Finest
}

// hiddenVariation returns a condition.Relief's Variation. It is wider than real slopes vary, because the typical one is
// itself a guess from three posts, and was fitted to the presets' shares of steep ground.
func (e *Evaluator) hiddenVariation() float64 {
	const usual, smoothHillsides = 0.6, 0.48
	if network, _ := e.world.Drainage(); network != nil {
		return exact.Mix(usual, smoothHillsides, network.HillsideSmoothness())
	}
	return usual
}

// hiddenByLayers writes the two terms of procedural.HiddenSlope for the points from an index on, by their biomes' weights.
func (e *Evaluator) hiddenByLayers(perBending, everywhere []float64, from int, posts coarsePosts) {
	n := len(perBending)
	clear(perBending)
	clear(everywhere)
	for k, biome := range e.Biomes {
		if weights := e.Weights[k][from:][:n]; condition.AnyPositive(weights) {
			hidden := e.world.hiddenSlopes.Of(biome, posts.doublings)
			kernel.AddScaled(n, perBending, weights, hidden.PerBending)
			kernel.AddScaled(n, everywhere, weights, hidden.Everywhere)
		}
	}
}

// hiddenByDrainage writes the square of the hidden slope of drained ground, for the points from an index on.
func (e *Evaluator) hiddenByDrainage(dst, bending []float64, from int, posts coarsePosts) {
	// These are procedural.HiddenSlope's PerBending, over the square of the spacing. Among valleys it is less, since their
	// own estimate stands for the ground's detail too.
	const oneDoubling, moreDoublings, amongValleys = 0.12, 0.46, 0.17
	gain, slopes, square := moreDoublings, e.Scalar(batch.HiddenSlope), float64(posts.spacing*posts.spacing)
	if posts.doublings == 1 {
		gain = oneDoubling
	}
	if e.estimate == 0 && len(slopes) == 0 {
		clear(dst)
		kernel.AddScaled(len(dst), dst, bending, gain*square)
		return
	}
	network, _ := e.world.Drainage()
	for i := range dst {
		var slope float64
		own := gain
		if e.estimate != 0 {
			slope = network.EstimateHiddenSlope(e.Point(from + i))
		} else if slope = slopes[from+i]; slope > 0 && gain > amongValleys {
			own = amongValleys
		}
		dst[i] = float64(slope*slope) + float64(own*square*bending[i])
	}
}

// estimatesForBrushes returns the posts from which surface brushes estimate their slopes, if they do. Under the climate
// layout without drainage there are no biomes yet to say how rough the base is.
func (e *Evaluator) estimatesForBrushes() (posts coarsePosts, ok bool) {
	network, _ := e.world.Drainage()
	posts, ok = e.levelPosts()
	return posts, ok && e.estimate == 0 && (network != nil || !e.world.hasClimateBiomes())
}

// keepHiddenByLayers is for the stage that adds the layers, since paint changes the weights but not the relief.
func (e *Evaluator) keepHiddenByLayers() {
	if network, _ := e.world.Drainage(); e.wanted&batch.HiddenPerBending == 0 || network != nil {
		return
	}
	if posts, ok := e.estimatesForBrushes(); ok {
		e.hiddenByLayers(e.ScalarPlane(batch.HiddenPerBending), e.ScalarPlane(batch.HiddenEverywhere), 0, posts)
	}
}

// hiddenUnderBrush writes the square of the hidden slope for the points from an index on, during the surface brushes.
func (e *Evaluator) hiddenUnderBrush(dst, bending []float64, from int, posts coarsePosts) {
	if network, _ := e.world.Drainage(); network != nil {
		e.hiddenByDrainage(dst, bending, from, posts)
		return
	}
	copy(dst, e.ScalarPlane(batch.HiddenEverywhere)[from:])
	kernel.AddProduct(len(dst), dst, e.ScalarPlane(batch.HiddenPerBending)[from:], bending)
}
