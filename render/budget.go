//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// litShare returns the share of a viewport's pixels that a software renderer may light in one frame on low. Such a
// frame should cost no more than 2.5 times its triangles flat-shaded, which grows with both the pixels and the
// triangles. The weights are fitted to BenchmarkLowFrame.
func litShare(scene *Scene, streamed *stream.Frame) float64 {
	const perPixel, perTriangle, skyCost = 0.056, 0.44, 0.4
	size := scene.Viewport.Size()
	pixels, view := float64(size.X*size.Y), newLens(scene.Camera, size)
	var triangles, covered float64
	for i := range streamed.Planets {
		p := &streamed.Planets[i]
		area := view.bounds(terrain.Ball{Center: vector.Of(p.Settings.Position).Sub(view.position), Radius: shapes.Of(p.Shape).BoundingRadius()})
		triangles, covered = triangles+float64(p.Stats.Triangles), covered+float64(area.Dx()*area.Dy())
	}
	return (perPixel + perTriangle*triangles/pixels) / (skyCost + (1-skyCost)*min(covered/pixels, 1))
}

// draftScale returns the share of the viewport's width at which a moving picture is drawn. It changes in steps too
// small to notice.
func draftScale(scene *Scene, streamed *stream.Frame) float64 {
	const steps, most = 32, 0.5
	if scene.Options.View != Lit { // nothing is lit, and fine lines must stay legible
		return most
	}
	return min(math.Round(steps*math.Sqrt(litShare(scene, streamed)))/steps, most)
}

// partCount returns how many frames each costly pass of a full picture is spread over. Such a frame does one pass, and
// so has time for more pixels than a draft has.
func partCount(scene *Scene, streamed *stream.Frame) int {
	const gain, least = 2.2, 2
	return max(int(math.Ceil(1/(gain*litShare(scene, streamed)))), least)
}
