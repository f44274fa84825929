//go:build cgo

package render

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// cascade is one shadow map: a cube of a world's space, seen from the sun. It stays true as the camera moves, so one
// that is a frame or two old still serves.
type cascade struct {
	world   *world
	ball    terrain.Ball
	sun     terrain.Vec
	content uint64 // scenePass.content when it was drawn
}

// shadows is the cascades of the nearest world, side by side in one texture, the finest first.
type shadows struct {
	target   *gpu.Target
	held     []cascade
	turn     int // counts the hasty frames
	strength float64
}

// shadowStrength fades the shadows out before the far planet, which casts none, takes over, and as a ring's light
// parts from the sun's.
func (e *effort) shadowStrength(w *world) float64 {
	if w.curvature < 0 {
		return ease(1, 0.5, w.air.aloof) * w.Sink
	}
	return ease(e.shadowsWithin, 0.75*e.shadowsWithin, w.eye.Len()/w.size()) * w.Sink
}

// shadowRange returns how far out of sight a mountain or tree may stand and still be asked for its shadow.
func shadowRange(e *effort) float64 { return 2 * e.stream.FoliageRange }

// planCascades fits balls round ever longer stretches of the view, from the nearest ground to the farthest.
func (f *frame) planCascades(w *world) []cascade {
	count := f.effort.cascades
	first := 3*w.Near + 240/float64(count*count)
	last := max(min(w.Far, 12*w.Near+1500*float64(count)), first)
	whole := w.ball(0)
	whole.Center = terrain.Vec{}
	list := make([]cascade, count)
	for i := range list {
		end := first * math.Pow(last/first, float64(i)/float64(count-1))
		// Sizes come in steps and centres lie on texels, so that the edges of shadows hold still as the camera moves.
		radius := math.Exp2(math.Ceil(4*math.Log2(0.66*end)) / 4)
		ball := terrain.Ball{Center: w.eye.Add(f.lens.forward.Scale(0.7 * radius)), Radius: radius}
		if radius > whole.Radius {
			ball = whole
		}
		texel, centre := 2*ball.Radius/float64(f.effort.shadowSize), terrain.Vec{}
		right, up := across(w.air.sun)
		for _, axis := range []terrain.Vec{right, up, w.air.sun} {
			centre = centre.Add(axis.Scale(texel * math.Round(ball.Center.Dot(axis)/texel)))
		}
		list[i] = cascade{w, terrain.Ball{Center: centre, Radius: ball.Radius}, w.air.sun, f.content}
	}
	return list
}

// fillShadows draws the cascades that are out of date, and reports whether any is left: hasty frames take turns, and
// every other one draws one.
func (f *frame) fillShadows(w *world) (behind bool) {
	s, size, wanted := &f.shadows, f.effort.shadowSize, f.planCascades(w)
	all := !f.hasty || len(s.held) != len(wanted) || s.held[0].world != w
	if len(s.held) != len(wanted) {
		s.held = make([]cascade, len(wanted))
	}
	s.turn = (s.turn + 1) % (2 * len(wanted))
	s.target.Use(size*len(wanted), size)
	defer gpu.With(gl.DEPTH_TEST, gl.DEPTH_CLAMP, gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL)()
	gl.DepthFunc(gl.LESS)
	gl.PolygonOffset(1.5, 2)
	for i := range wanted {
		if s.held[i] == wanted[i] || !all && s.turn != 2*i {
			continue
		}
		s.held[i] = wanted[i]
		gl.Viewport(int32(i*size), 0, int32(size), int32(size))
		gl.Scissor(int32(i*size), 0, int32(size), int32(size))
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		f.drawCasters(w, &wanted[i])
	}
	return !slices.Equal(s.held, wanted)
}

// matrix maps positions measured from the camera into the cascade's cube, −1..1.
func (c *cascade) matrix() mgl64.Mat4 {
	right, up := across(c.sun)
	centre, scale := c.ball.Center.Sub(c.world.eye), 1/c.ball.Radius
	return axes(right.Scale(scale), up.Scale(scale), c.sun.Scale(-scale)).Mul4(mgl64.Translate3D(-centre.X, -centre.Y, -centre.Z))
}

func (f *frame) drawCasters(w *world, c *cascade) {
	right, up := across(c.sun)
	centre, texel := c.ball.Center.Sub(w.eye), 2*c.ball.Radius/float64(f.effort.shadowSize)
	var within volume
	for i, normal := range []terrain.Vec{right, right.Scale(-1), up, up.Scale(-1)} {
		within[i] = plane{normal, c.ball.Radius - normal.Dot(centre)}
	}
	casts := func(b terrain.Ball) bool { return b.Center.Sub(c.ball.Center).Dot(c.sun)+b.Radius > -c.ball.Radius }

	p := f.use(w, "shadowcaster.vert", "depth.frag")
	p.Matrix("uProjection", c.matrix())
	// The slopes that face away from the sun cast every shadow that the ground does. They are few, and cannot shade
	// themselves by mistake.
	restore := gpu.With(gl.CULL_FACE)
	gl.CullFace(gl.FRONT)
	for i := range w.Chunks {
		d := &w.Chunks[i]
		overhead := w.curvature < 0 && w.Shape.Up(d.Bounds.Center).Unit().Dot(w.up) < 0.85 // a ring does not shade itself
		if casts(d.Bounds) && !overhead && within.touches(terrain.Ball{Center: d.Bounds.Center.Sub(w.eye), Radius: d.Bounds.Radius}) {
			placeChunk(p, w, d)
			if stride := casterStride(d, texel); stride > 1 {
				f.meshes.drawChunk(d, stride)
			} else {
				f.meshes.drawBlocks(d, w.eye, 0, within.touches)
			}
		}
	}
	gl.CullFace(gl.BACK)
	restore()
	if len(w.Foliage) > 0 {
		p = f.use(w, "foliage.vert", "depth.frag")
		p.Matrix("uProjection", c.matrix())
		f.drawFoliage(p, w, within, func(d *stream.FoliageDraw) bool {
			return casts(d.Bounds) && d.Range > 0.2*c.ball.Radius && flora.Reach(d.Rule) > 4*texel
		})
	}
}

// casterStride leaves out the posts of a chunk that lie closer together than a shadow map can tell.
func casterStride(d *stream.Draw, texel float64) int {
	for _, stride := range []int{21, 7, 3} {
		if d.Cells%stride == 0 && d.Cells > stride && float64(stride)*postSpacing(d) < 5*texel {
			return stride
		}
	}
	return 1
}

func (s *shadows) define() string { return fmt.Sprint("CASCADES ", len(s.held)) }

// apply sets the uniforms of the cascades in shadows.glsl.
func (s *shadows) apply(p *gpu.Program) {
	var rows [][4]float32
	for i := range s.held {
		m := s.held[i].matrix()
		for r := range 3 {
			row := m.Row(r)
			rows = append(rows, [4]float32{float32(row[0]), float32(row[1]), float32(row[2]), float32(row[3])})
		}
	}
	p.Vec4s("uCascades", rows)
	p.Texture("uShadows", s.target.Depth)
	p.Float("uShadowTexel", 2/float64(s.target.Height))
	p.Float("uShadowStrength", s.strength)
}
