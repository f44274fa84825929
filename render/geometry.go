//go:build cgo

package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

const (
	nearestDistance = 0.055 // metres from the camera; what is nearer may be cut off
	// widestDepths is the greatest ratio of far to near for which a depth buffer tells nearby surfaces apart.
	widestDepths = 2e4
)

// depthSlices covers some intervals with as few as it can that each suit one depth buffer, the farthest first. The
// farthest is made widest: few chunks then lie across a border, where they are drawn twice.
func depthSlices(needed []interval) (list []interval) {
	const overlap = 1.002
	slices.SortFunc(needed, func(a, b interval) int { return cmp.Compare(b.high, a.high) })
	for _, in := range needed {
		for in.low < in.high {
			if len(list) == 0 || in.high <= list[len(list)-1].high/widestDepths {
				list = append(list, interval{in.high, in.high})
			}
			last := &list[len(list)-1]
			last.low = min(last.low, max(in.low, last.high/widestDepths))
			in.high = last.high / widestDepths
		}
	}
	for i := range list {
		list[i].high *= overlap
	}
	return list
}

// depthsOf returns the depths that a ball in a world's space spans.
func (f *frame) depthsOf(w *world, b terrain.Ball) interval {
	depth := b.Center.Sub(w.eye).Dot(f.lens.forward)
	return interval{depth - b.Radius, depth + b.Radius}
}

// depthsNeeded returns the depths of all that shows of a world.
func (f *frame) depthsNeeded(w *world) interval {
	in := interval{0.9 * w.Near * f.lens.leastDepth(), 1.01 * w.Far}
	if f.options.Frozen || w.dissolving() { // which Near and Far do not allow for
		reach := 1.1 * w.ball(0).Radius
		in = interval{(w.eye.Len() - reach) * f.lens.leastDepth(), w.eye.Len() + reach}
	}
	in.low = max(in.low, nearestDistance*f.lens.leastDepth())
	return in
}

// geometrySteps leave in f.surfaces what each pixel shows.
func (f *frame) geometrySteps() (steps []step) {
	var needed []interval
	for _, w := range f.worlds {
		needed = append(needed, f.depthsNeeded(w))
	}
	for i, depths := range depthSlices(needed) {
		for _, share := range f.parts() {
			steps = append(steps, func() {
				if i == 0 && share.index == 0 {
					f.startGeometry()
				}
				f.drawSlice(depths, share)
			})
		}
	}
	if len(steps) == 0 { // all is nearer than the nearest depth
		return []step{f.startGeometry}
	}
	return steps
}

func (f *frame) startGeometry() {
	for _, w := range f.worlds {
		if w.showsFarPlanet() {
			f.coatFarPlanet(w)
		}
		if w.behindHills = nil; f.software {
			w.behindHills = f.skyline.hiddenBlocks(w, f.meshes)
		}
	}
	f.surfaces.Use(f.lens.size.X, f.lens.size.Y)
	gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])
}

// drawSlice draws a share of all that lies between two depths.
func (f *frame) drawSlice(depths interval, share part) {
	f.surfaces.Use(f.lens.size.X, f.lens.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.CULL_FACE)()
	gl.DepthFunc(gl.LEQUAL)
	if share.index == 0 {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	for _, w := range f.worlds {
		if !f.depthsNeeded(w).overlaps(depths) {
			continue
		}
		if w.showsFarPlanet() {
			restore := gpu.With(gl.SCISSOR_TEST)
			gl.Scissor(box(share.band(f.lens.size)))
			f.drawFarPlanet(w, depths)
			restore()
		}
		if len(w.Foliage) > 0 {
			var defines []string
			if !f.hasty {
				defines = append(defines, "LEAVES")
			}
			p, dealt := f.use(w, "foliage.vert", "foliage.frag", defines...), share.dealer()
			p.Matrix("uProjection", f.lens.projection(depths))
			f.drawFoliage(p, w, f.lens.volume(), func(d *stream.FoliageDraw) bool {
				return !d.Hidden && f.depthsOf(w, d.Bounds).overlaps(depths) && dealt()
			})
		}
		f.drawChunks(w, depths, share)
	}
}

// useMaterials is use for a program that turns posts into coats.
func (f *frame) useMaterials(w *world, vertex, fragment string, defines ...string) *gpu.Program {
	if f.options.View != Lit {
		defines = append(defines, "DATA_VIEW")
		for i, view := range Views() {
			defines = append(defines, fmt.Sprintf("VIEW_%s %d", view, i))
		}
	}
	p := f.use(w, vertex, fragment, defines...)
	w.materials.apply(p)
	p.Int("uView", slices.Index(Views(), f.options.View))
	return p
}

// drawChunks draws a share of a world's chunks. A hasty frame gives each tiny triangle one coat, which is much less to
// set up and to blend.
func (f *frame) drawChunks(w *world, depths interval, share part) {
	const speckPixels = 5
	var blended, specks []*stream.Draw
	dealt, plain := share.dealer(), f.hasty && f.options.View == Lit && w.materials.albedos.texture == nil
	for i := range w.Chunks {
		d := &w.Chunks[i]
		bounds := terrain.Ball{Center: d.Bounds.Center, Radius: d.Bounds.Radius + float64(d.Skirt)}
		switch {
		case d.Hidden || !f.depthsOf(w, bounds).overlaps(depths) || !dealt():
		case plain && postSpacing(d) < speckPixels*f.lens.pixel*d.Distance:
			specks = append(specks, d)
		default:
			blended = append(blended, d)
		}
	}
	f.drawGround(w, depths, blended)
	f.drawGround(w, depths, specks, "FLAT_MATERIAL")
}

// postSpacing returns about how many metres lie between a chunk's posts.
func postSpacing(d *stream.Draw) float64 { return math.Sqrt2 * d.Bounds.Radius / float64(d.Cells) }

func (f *frame) drawGround(w *world, depths interval, chunks []*stream.Draw, defines ...string) {
	if len(chunks) == 0 {
		return
	}
	if w.materials.albedos.texture != nil && f.options.View == Lit {
		defines = append(defines, fmt.Sprint("ALBEDO_IMAGES ", mostAlbedos))
	}
	if w.dissolving() {
		defines = append(defines, "DISSOLVING")
	}
	p := f.useMaterials(w, "ground.vert", "ground.frag", defines...)
	p.Float("uDissolve", 0, w.Sink)
	w.materials.albedos.apply(p, w.eye)
	p.Matrix("uProjection", f.lens.projection(depths))

	place := func(d *stream.Draw) {
		placeChunk(p, w, d)
		p.Int("uCells", d.Cells)
	}
	under := f.undersideOf(w)
	if !under.area.Empty() {
		// A ray through a cutout may pass under all the chunks there are. A backdrop keeps the sky from showing there.
		restore := gpu.With(gl.SCISSOR_TEST)
		gl.Scissor(box(under.area))
		p.Bool("uBackdrop", true)
		gl.DepthRange(1, 1)
		for _, d := range chunks {
			if hasHoles(*d) && w.insideRim(d.Bounds) {
				place(d)
				f.meshes.drawWithoutHoles(d, 1)
			}
		}
		gl.DepthRange(0, 1)
		p.Bool("uBackdrop", false)
		restore()
	}
	defer gl.Enable(gl.CULL_FACE)
	view := f.lens.volume()
	inSight := func(b terrain.Ball) bool {
		depth := b.Center.Dot(f.lens.forward)
		return view.touches(b) && depths.overlaps(interval{depth - b.Radius, depth + b.Radius})
	}
	for _, d := range chunks {
		// The underside hides what lies beyond the hill.
		throughHole := under.mayShow(&f.lens, terrain.Ball{Center: d.Bounds.Center.Sub(w.eye), Radius: d.Bounds.Radius + float64(d.Skirt)})
		gpu.Switch(gl.CULL_FACE, !throughHole)
		place(d)
		hidden := w.behindHills[d.Buffer]
		if throughHole {
			hidden = 0
		}
		f.meshes.drawBlocks(d, w.eye, hidden, inSight)
	}
}

// placeChunk sets the uniforms of chunk.glsl, but for the projection.
func placeChunk(p *gpu.Program, w *world, d *stream.Draw) {
	setVec(p, "uOrigin", d.Origin.Sub(w.eye))
	p.Float("uChunk", float64(d.Morph), float64(d.Morph*d.MorphScale), float64(d.Skirt), float64(d.Chunk.Level))
}

// drawLakes leaves in f.lakes the distance to a world's lakes and rivers.
func (f *frame) drawLakes(w *world) {
	f.lakes.Use(f.lens.size.X, f.lens.size.Y)
	gl.ClearBufferfv(gl.COLOR, 0, &(&[4]float32{1e30})[0])
	defer gpu.With(gl.BLEND, gl.DEPTH_CLAMP)()
	gl.BlendEquation(gl.MIN)
	defer gl.BlendEquation(gl.FUNC_ADD)
	p := f.use(w, "lake.vert", "lake.frag")
	p.Matrix("uProjection", f.lens.projection(f.depthsNeeded(w)))
	for i := range w.Chunks {
		if d := &w.Chunks[i]; !d.Hidden && d.WaterIndexCount > 0 {
			placeChunk(p, w, d)
			f.meshes.drawWater(d)
		}
	}
}
