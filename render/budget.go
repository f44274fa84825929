//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// litPixelBudget returns the fraction of a viewport's pixels that a software renderer may light in one frame on low.
// The target is a frame that costs at most 2.5 times its triangles flat-shaded. The cost model is linear in pixels and
// triangles, with weights fitted to BenchmarkLowFrame.
func litPixelBudget(scene *Scene, streamed *stream.Frame) float64 {
	const perPixel, perTriangle, skyCost = 0.056, 0.44, 0.4
	size := scene.Viewport.Size()
	pixels, view := float64(size.X*size.Y), newCamera(scene.Camera, size)
	var triangles, covered float64
	for i := range streamed.Planets {
		p := &streamed.Planets[i]
		center := vector.Of(p.Settings.Position).Sub(view.position)
		area := view.screenBounds(terrain.Ball{Center: center, Radius: shapes.Of(p.Shape).BoundingRadius()})
		triangles, covered = triangles+float64(p.Stats.Triangles), covered+float64(area.Dx()*area.Dy())
	}
	return (perPixel + perTriangle*triangles/pixels) / (skyCost + (1-skyCost)*min(covered/pixels, 1))
}

// draftScale returns the resolution scale of a draft (dynamic resolution): at most 1/2, in steps of 1/32.
func draftScale(scene *Scene, streamed *stream.Frame) float64 {
	const steps, maxScale = 32, 0.5
	if scene.Options.View != Lit { // nothing is lit, and fine lines must stay legible
		return maxScale
	}
	return min(math.Round(steps*math.Sqrt(litPixelBudget(scene, streamed)))/steps, maxScale)
}

// partCount returns how many frames each costly pass of a progressive image is spread over. Such a frame runs only one
// pass, and so can afford more pixels than a draft.
func partCount(scene *Scene, streamed *stream.Frame) int {
	const gain, minParts = 2.2, 2
	return max(int(math.Ceil(1/(gain*litPixelBudget(scene, streamed)))), minParts)
}
