//go:build cgo

package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// foliagePass says what foliage and props are drawn into: the G-buffer, or a shadow map.
type foliagePass struct {
	projection mgl64.Mat4
	within     frustum
	sun        terrain.Vec // of a shadow map
	texel      float64     // the width of a shadow map's, in metres; 0 for the G-buffer
}

func (pass *foliagePass) shadows() bool { return pass.texel > 0 }

// foliageDrawer draws one pass of one world.
type foliageDrawer struct {
	*frame
	foliagePass
	world           *world
	modelPrograms   map[modelVariant]*gpu.Program
	impostorProgram *gpu.Program
}

// batchGroup is the batches of one rule and range.
type batchGroup struct {
	rule    *terrain.Foliage
	reach   float64
	batches []*stream.FoliageDraw
}

// drawFoliage draws the wanted batches of foliage and props. Those of one rule and range are drawn together.
func (f *frame) drawFoliage(pass foliagePass, w *world, wanted func(*stream.FoliageDraw) bool) {
	groups := f.foliage.groups[:0]
	at := 0 // the last batch's group
	for i := range w.Foliage {
		d := &w.Foliage[i]
		if !pass.within.intersects(terrain.Ball{Center: d.Bounds.Center.Sub(w.cameraPos), Radius: d.Bounds.Radius}) || !wanted(d) {
			continue
		}
		fits := func(g batchGroup) bool { return g.rule == d.Rule && g.reach == d.Range }
		if len(groups) == 0 || !fits(groups[at]) {
			at = slices.IndexFunc(groups, fits)
		}
		if at < 0 {
			at, groups = len(groups), slices.Grow(groups, 1)[:len(groups)+1]
			groups[at] = batchGroup{d.Rule, d.Range, groups[at].batches[:0]}
		}
		groups[at].batches = append(groups[at].batches, d)
	}
	f.foliage.groups = groups
	defer gpu.Switch(gl.CULL_FACE, gpu.IsOn(gl.CULL_FACE))
	drawer := foliageDrawer{frame: f, foliagePass: pass, world: w, modelPrograms: map[modelVariant]*gpu.Program{}}
	for _, group := range groups {
		if flora.Forms(group.rule) > 0 {
			drawer.drawGroup(group.batches)
		}
	}
}

// drawGroup draws batches that differ only in their instances. A large, distant one is drawn whole, as impostors. The instances
// of the others are culled and given a level of detail one by one. It overwrites the list.
func (f *foliageDrawer) drawGroup(batches []*stream.FoliageDraw) {
	first, lists := batches[0], &f.foliage.lists
	limits := f.lodLimits(first)
	lists.clear()
	whole := batches[:0]
	for _, d := range batches {
		const fewest = 200 // instances that are worth a draw of their own
		distant := limits.impostors && d.Distance >= limits.middle*d.Rule.Scale[1]
		if d.Grove.Size > 0 || distant && d.Count >= fewest && !f.software {
			whole = append(whole, d)
		} else {
			lists.add(d, f.meshes.byHandle[d.Buffer].instances, d.Origin.Sub(f.world.cameraPos), limits, &f.within)
		}
	}
	for lod := range lists.meshes {
		for form, list := range lists.meshes[lod] {
			if len(list) > 0 {
				f.drawModel(first, flora.Form(first.Rule, form, flora.LOD(lod)), f.upload(list), len(list))
			}
		}
	}
	if len(lists.impostors)+len(whole) > 0 && (!f.shadows() || !isGroundCover(first.Rule)) {
		f.drawImpostors(first, lists.impostors, whole)
	}
}

// upload returns a buffer of some instances, which is valid until the next call. A software renderer gets them front to back.
func (f *foliageDrawer) upload(list []stream.Instance) *gpu.Buffer {
	if f.software && !f.shadows() {
		squared := func(p [3]float32) float32 { return p[0]*p[0] + p[1]*p[1] + p[2]*p[2] }
		slices.SortFunc(list, func(a, b stream.Instance) int { return cmp.Compare(squared(a.Position), squared(b.Position)) })
	}
	f.foliage.culled.Replace(gpu.Bytes(list))
	return f.foliage.culled
}

// lodLimits is the distances, in metres for an instance of scale 1, within which a level of detail is drawn.
type lodLimits struct {
	near, middle float64
	impostors    bool // stand in for the far level
}

func (f *foliageDrawer) lodLimits(d *stream.FoliageDraw) lodLimits {
	at := func(radius, pixels float64) float64 { return radius / (f.fullSizePixelSlope * pixels) }
	if d.Props || d.Rule.Model != nil && glows(d.Rule.Model) {
		// A cell of the middle copy is a pixel or two wide. The far copy of a building passes only as a speck.
		const speckPixels = 8
		radius := flora.Radius(d.Rule)
		return lodLimits{near: at(radius, max(f.quality.impostorPixels, flora.MiddleCells)), middle: at(radius, speckPixels)}
	}
	im := flora.ImpostorOf(d.Rule)
	pixels := f.quality.impostorPixels
	if im.TileSize < 64 { // a small plant, whose thin leaves show that they are magnified
		pixels = min(0.7*pixels, 0.75*float64(im.TileSize))
	}
	if !f.shadows() { // a draft has larger pixels
		pixels *= f.camera.pixelSlope / f.fullSizePixelSlope
	}
	limits := lodLimits{near: at(im.Radius, 2.5*pixels), middle: at(im.Radius, pixels), impostors: true}
	if f.shadows() { // a coarse shadow map cannot show more
		texels := im.Radius * d.Rule.Scale[1] / f.texel
		if texels < 2.5*pixels {
			limits.near = 0
		}
		if texels < pixels {
			limits.middle = 0
		}
	}
	return limits
}

// glows reports whether a model gives light, which an impostor does not.
func glows(m *terrain.Model) bool {
	return slices.ContainsFunc(m.Parts, func(p terrain.ModelPart) bool { return p.Material.Unlit || p.Material.Emissive != [3]float32{} })
}
