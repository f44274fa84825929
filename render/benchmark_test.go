//go:build cgo && linux

package render

import (
	"image"
	"syscall"
	"testing"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/shaders"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// flatShading is appended to fragdistance.glsl, and gives each triangle one shade, by its own normal.
const flatShading = `
out vec4 fragment;
void main() {
    vec3 position = vec3(gl_FragCoord.xy * uPixelToSlope.xy + uPixelToSlope.zw, -1.0) / gl_FragCoord.w;
    fragment = vec4(abs(dot(normalize(cross(dFdx(position), dFdy(position))), vec3(0.48, 0.6, 0.64))));
}`

func flatProgram(b *testing.B, vertex string) *gpu.Program {
	vertexSource, _ := shaders.Source(vertex)
	library, _ := shaders.Source("fragdistance.glsl")
	p, err := gpu.NewProgram(vertexSource, library+flatShading)
	if err != nil {
		b.Error(err)
		return &gpu.Program{}
	}
	return p
}

// drawFlat draws the triangles of a frame's chunks, and nothing else.
func drawFlat(f *frame, chunks *gpu.Program) {
	w := f.worlds[0]
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	defer gpu.With(gl.DEPTH_TEST, gl.CULL_FACE)()
	gl.DepthFunc(gl.LESS)
	use := func(p *gpu.Program) *gpu.Program {
		p.Use()
		f.camera.apply(p)
		w.apply(p)
		p.Matrix("uProjection", f.camera.projection(f.visibleDepthRange(w)))
		return p
	}
	use(chunks)
	for i := range w.Chunks {
		if d := &w.Chunks[i]; !d.Hidden {
			placeChunk(chunks, w, d)
			f.meshes.drawChunk(d, 1)
		}
	}
}

// processorTime counts all of the software renderer's threads, and so does not depend on what else the machine runs.
func processorTime(work func()) time.Duration {
	var before, after syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &before) // fails only for bad arguments
	work()
	gl.Finish()
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &after)
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
}

// BenchmarkLowFrame times a 720p picture on low from a moving camera, beside the same triangles flat-shaded at 720p. A
// software renderer draws the "moving" kind while anything moves, and then the "sharpening" kind over several frames.
// The "whole" kind is that picture in one frame, as a graphics card draws it.
func BenchmarkLowFrame(b *testing.B) {
	for _, view := range []struct {
		name, preset string
		shot
	}{
		{"orbit", "terra", shot{altitude: 10000, pitch: -90}},
		{"coast", "terra", shot{at: terrain.Place{-30, 10}, altitude: 500, heading: 110, pitch: -30}},
		{"seabed", "terra", shot{at: terrain.Place{-30, 10}, altitude: 2, heading: 110, pitch: -5}},
		{"mountains", "terra", shot{at: terrain.Place{5, 0}, altitude: 500, heading: 30, pitch: -20}},
		{"grass", "terra", shot{at: terrain.Place{4.3, 0}, altitude: 2, heading: 42, pitch: -5}},
		{"overhead", "terra", shot{at: terrain.Place{5, 0}, altitude: 300, pitch: -90}},
		{"ring", "ringworld", shot{at: terrain.Place{-500, 20}, altitude: 80, heading: 74, pitch: 5}},
		{"moon", "moon", shot{altitude: 200, pitch: -20}},
	} {
		r, planets := newTestRenderer(b), preset(b, view.preset)
		for _, kind := range []struct {
			name string
			draw drawing
		}{{"moving", drawDraft}, {"sharpening", drawProgressive}, {"whole", drawWhole}} {
			b.Run(view.name+"/"+kind.name, func(b *testing.B) {
				scene := view.of(planets...)
				scene.Viewport = image.Rect(0, 0, 1280, 720)
				xtest.Do(func() { timeFrames(b, r.scene, scene, view.altitude/200, kind.draw) })
			})
		}
	}
}

// costs is what the frames of a picture cost, by their place in a cycle of work.
type costs map[int]time.Duration

// drawing draws one picture.
type drawing func(*scenePass, *Scene, *stream.Frame) costs

func drawDraft(s *scenePass, scene *Scene, streamed *stream.Frame) costs {
	cost := processorTime(func() { s.drawImmediate(scene, streamed, true) })
	return costs{s.shadows.draftFrame: cost} // they take turns to draw a shadow map
}

func drawWhole(s *scenePass, scene *Scene, streamed *stream.Frame) costs {
	return costs{0: processorTime(func() { s.drawImmediate(scene, streamed, false) })}
}

func drawProgressive(s *scenePass, scene *Scene, streamed *stream.Frame) costs {
	frames := costs{}
	for finished := false; !finished; {
		cost := processorTime(func() { finished = s.drawProgressiveStep(scene, streamed) })
		frames[len(frames)] = cost
	}
	return frames
}

// timeFrames draws a picture and a flat one in turn, with the camera moving so many metres between the pairs.
func timeFrames(b *testing.B, s *scenePass, scene *Scene, stride float64, draw drawing) {
	streamed, err := s.streamer.Settle(b.Context(), scene.Planets, streamView(scene))
	if err != nil {
		b.Error(err)
		return
	}
	chunks := flatProgram(b, "shadowcaster.vert")
	defer chunks.Delete()
	flatTarget := gpu.NewTarget(gpu.Nearest, gpu.RGBA8, gpu.Depth)
	defer flatTarget.Delete()

	window := gpu.NewTarget(gpu.Nearest, gpu.RGBA8)
	defer window.Delete()

	var whole, flat time.Duration
	sums, counts, frames := costs{}, map[int]int{}, 0
	for i := range b.N + 1 {
		if i == 1 { // the first compiled the shaders
			whole, flat, sums, counts, frames = 0, 0, costs{}, map[int]int{}, 0
		}
		scene.Camera.Position = scene.Camera.Position.Add(scene.Camera.Forward.Scale(stride))
		s.contentVersion++
		drawn := draw(s, scene, streamed)
		window.Use(scene.Viewport.Dx(), scene.Viewport.Dy())
		showing := processorTime(func() { present(s.cached.target, scene.Viewport, Lit) })
		for k, cost := range drawn {
			cost += showing
			whole += cost
			sums[k] += cost
			counts[k]++
			frames++
		}
		f := s.newFrame(scene, streamed, scene.Viewport.Size())
		flatTarget.Use(f.camera.size.X, f.camera.size.Y)
		flat += processorTime(func() { drawFlat(f, chunks) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(statsOf(streamed).Triangles), "triangles")
	b.ReportMetric(whole.Seconds()*1000/float64(b.N), "cpu-ms/picture")
	b.ReportMetric(flat.Seconds()*1000/float64(b.N), "cpu-ms/flat")
	b.ReportMetric(float64(whole)/float64(flat), "x-flat")
	var costliest time.Duration
	for k, sum := range sums {
		costliest = max(costliest, sum/time.Duration(counts[k]))
	}
	b.ReportMetric(float64(frames)/float64(b.N), "frames")
	b.ReportMetric(float64(costliest)*float64(b.N)/float64(flat), "x-flat-costliest")
}
