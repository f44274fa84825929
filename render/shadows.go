//go:build cgo

package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// cascade is one map of the cascaded shadow maps: an orthographic view from the sun of the cube round a bounding
// sphere. It is fixed in the world's space, so one that is a few frames old is still usable.
type cascade struct {
	world          *world
	ball           terrain.Ball
	sun            terrain.Vec
	contentVersion uint64 // the scenePass's when it was rendered
}

// shadowMaps holds the cascades of the nearest world, side by side in one depth texture, the finest first.
type shadowMaps struct {
	target     *gpu.Target
	cascades   []cascade
	draftFrame int // cycles from frame to frame, to pick the cascade that a draft renders
	strength   float64
	slots      int // the cascades that the texture has room for
}

// shadowStrength returns 0..1. It fades the shadows out before the far planet, which casts none, takes over, and inside
// a ring as the lighting departs from the true sun's (see sunAt in atmosphere.glsl).
func (p *qualityPreset) shadowStrength(w *world) float64 {
	if w.curvature < 0 {
		return smoothRamp(1, 0.5, w.atmosphere.spaceBlend) * w.Sink
	}
	return smoothRamp(p.shadowDistance, 0.75*p.shadowDistance, w.cameraPos.Len()/w.boundingRadius()) * w.Sink
}

// shadowRange returns the distance in metres within which geometry outside the frustum is listed as a shadow caster.
func shadowRange(q *qualityPreset) float64 { return 2 * q.stream.FoliageRange }

// farCascadeReach is how many times as far the far cascade reaches as the one before: about 100 km from the ground.
const farCascadeReach = 16

// fitCascades splits the view logarithmically, from the nearest ground to the farthest, and fits a bounding sphere to
// each split.
func (f *frame) fitCascades(w *world) []cascade {
	count := f.quality.cascades
	first := 3*w.Near + 240/float64(count*count)
	last := max(min(w.Far, 12*w.Near+1500*float64(count)), first)
	whole := w.bounds(0)
	whole.Center = terrain.Vec{}
	var ends []float64
	for i := range count {
		ends = append(ends, first*math.Pow(last/first, float64(i)/float64(count-1)))
	}
	if f.quality.farCascade && w.Far > last && 0.66*last < whole.Radius {
		ends = append(ends, min(1.2*w.Far, farCascadeReach*last))
	}
	list := make([]cascade, len(ends))
	for i, end := range ends {
		// Radii are quantised and centres snapped to texels, so that shadow edges do not shimmer as the camera moves.
		radius := math.Exp2(math.Ceil(4*math.Log2(0.66*end)) / 4)
		ball := terrain.Ball{Center: w.cameraPos.Add(f.camera.forward.Scale(0.7 * radius)), Radius: radius}
		if radius > whole.Radius {
			ball = whole
		}
		texel, center := 2*ball.Radius/float64(f.quality.shadowSize), terrain.Vec{}
		right, up := orthonormalBasis(w.atmosphere.sun)
		for _, axis := range []terrain.Vec{right, up, w.atmosphere.sun} {
			center = center.Add(axis.Scale(texel * math.Round(ball.Center.Dot(axis)/texel)))
		}
		list[i] = cascade{w, terrain.Ball{Center: center, Radius: ball.Radius}, w.atmosphere.sun, f.contentVersion}
	}
	return list
}

// renderCascades renders the stale cascades, and reports whether any remains stale. Drafts spread the cost: every
// second one renders a single cascade, in rotation. Other moving frames render the finest and one of the rest.
func (f *frame) renderCascades(w *world) (stale bool) {
	s, size, wanted := &f.shadows, f.quality.shadowSize, f.fitCascades(w)
	slots := f.quality.cascades
	if f.quality.farCascade {
		slots++
	}
	if len(s.cascades) != len(wanted) || s.slots != slots {
		s.cascades, s.slots = make([]cascade, len(wanted)), slots
	}
	moving := f.draft || f.options.Moving && !f.offline
	all := !moving || s.cascades[0].world != w
	s.draftFrame = (s.draftFrame + 1) % (2 * len(wanted))
	s.target.Use(size*slots, size)
	defer gpu.With(gl.DEPTH_TEST, gl.DEPTH_CLAMP, gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL)()
	gl.DepthFunc(gl.LESS)
	gl.PolygonOffset(1.5, 2)
	for i := range wanted {
		due := s.draftFrame == 2*i
		if !f.draft {
			due = i == 0 || i == 1+s.draftFrame%(len(wanted)-1)
		}
		if s.cascades[i] == wanted[i] || !all && !due {
			continue
		}
		s.cascades[i] = wanted[i]
		gl.Viewport(int32(i*size), 0, int32(size), int32(size))
		gpu.Scissor(image.Rect(i*size, 0, (i+1)*size, size))
		gl.Clear(gl.DEPTH_BUFFER_BIT)
		f.drawCasters(w, &wanted[i])
	}
	return !slices.Equal(s.cascades, wanted)
}

// matrix maps camera-relative positions to the cascade's clip space.
func (c *cascade) matrix() mgl64.Mat4 {
	right, up := orthonormalBasis(c.sun)
	center, scale := c.ball.Center.Sub(c.world.cameraPos), 1/c.ball.Radius
	basis := basisMatrix(right.Scale(scale), up.Scale(scale), c.sun.Scale(-scale))
	return basis.Mul4(mgl64.Translate3D(-center.X, -center.Y, -center.Z))
}

// drawCasters draws the depth of a world's chunks and foliage into a cascade.
func (f *frame) drawCasters(w *world, c *cascade) {
	right, up := orthonormalBasis(c.sun)
	center, texel := c.ball.Center.Sub(w.cameraPos), 2*c.ball.Radius/float64(f.quality.shadowSize)
	var within frustum
	for i, normal := range []terrain.Vec{right, right.Scale(-1), up, up.Scale(-1)} {
		within[i] = plane{normal, c.ball.Radius - normal.Dot(center)}
	}
	casts := func(b terrain.Ball) bool { return b.Center.Sub(c.ball.Center).Dot(c.sun)+b.Radius > -c.ball.Radius }

	p := f.use(w, "shadowcaster.vert", "depth.frag")
	p.Matrix("uProjection", c.matrix())
	// Only back faces are drawn. They cast the same shadows, are fewer, and cause no shadow acne.
	restore := gpu.With(gl.CULL_FACE)
	gl.CullFace(gl.FRONT)
	for i := range w.Chunks {
		d := &w.Chunks[i]
		overhead := w.curvature < 0 && w.Shape.Up(d.Bounds.Center).Unit().Dot(w.up) < 0.85 // a ring does not shade itself
		bounds := terrain.Ball{Center: d.Bounds.Center.Sub(w.cameraPos), Radius: d.Bounds.Radius}
		if casts(d.Bounds) && !overhead && within.intersects(bounds) {
			placed := f.placeChunk(p, w, d)
			switch stride := casterStride(d, texel); {
			case hasHoles(*d) && w.insideRim(d.Bounds): // no sunlight passes through a cave
				f.meshes.drawWithoutHoles(placed, stride)
			case stride > 1:
				f.meshes.drawChunk(placed, stride)
			default:
				f.meshes.drawBlocks(placed, w.cameraPos, 0, &within, terrain.Vec{}, interval{})
			}
		}
	}
	gl.CullFace(gl.BACK)
	restore()
	f.drawFoliage(foliagePass{c.matrix(), within, c.sun, texel}, w, func(d *stream.FoliageDraw) bool {
		return casts(d.Bounds) && d.Range > 0.2*c.ball.Radius && flora.Reach(d.Rule) > f.quality.smallestCaster*texel
	})
}

// casterStride returns the step between a chunk's posts for a shadow map whose texels are texel metres wide: the
// coarsest that keeps triangles under 5 texels.
func casterStride(d *stream.Draw, texel float64) int {
	for _, stride := range []int{21, 7, 3} {
		if d.Cells%stride == 0 && d.Cells > stride && float64(stride)*postSpacing(d) < 5*texel {
			return stride
		}
	}
	return 1
}

func (s *shadowMaps) define() string { return fmt.Sprint("CASCADES ", s.slots) }

// apply sets the uniforms of the cascades in shadows.glsl.
func (s *shadowMaps) apply(p *gpu.Program) {
	var rows [][4]float32
	for i := range s.cascades {
		m := s.cascades[i].matrix()
		for r := range 3 {
			row := m.Row(r)
			rows = append(rows, [4]float32{float32(row[0]), float32(row[1]), float32(row[2]), float32(row[3])})
		}
	}
	p.Vec4s("uCascades", rows)
	p.Int("uLastCascade", len(s.cascades)-1)
	p.Texture("uShadows", s.target.Depth)
	p.Float("uShadowTexel", 2/float64(s.target.Height))
	p.Float("uShadowStrength", s.strength)
}
