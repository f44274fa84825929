//go:build cgo

package render

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// leafSizes is the scale in metres of the procedural leaf detail (foliage.frag), for the meshes that have it.
var leafSizes = map[string]float64{
	setting.Builtin + "broadleaf": 0.4, setting.Builtin + "bush": 0.14, setting.Builtin + "conifer": 0.25,
}

type foliageVertex struct {
	position [4]float32 // w is the ambient occlusion by the rest of the plant
	normal   [3]float32
	color    sqrtColor // a is 255 on leaves; in a model with parts, the alpha
}

// foliageModel is the GPU copy of a terrain.Model.
type foliageModel struct {
	vertices   *gpu.Buffer
	indices    []*gpu.Buffer // of each part, or of the whole
	tangents   *gpu.Buffer   // nil without a normal map
	texCoords  []*gpu.Buffer
	radius     float64 // of its bounding sphere about the origin, in metres
	idleFrames int     // frames since it was drawn
}

// foliageModels caches foliage models on the GPU, and draws their instances.
type foliageModels struct {
	layout, partsLayout *gpu.Layout
	textures            modelTextures
	models              map[*terrain.Model]*foliageModel
	culled              *gpu.Buffer                      // the instances that cullInstances kept, refilled for each draw call
	lists               [flora.Far + 1][]stream.Instance // scratch, by flora.LOD
}

func newFoliageModels() *foliageModels {
	var v foliageVertex
	var i stream.Instance
	streams := []gpu.Stream{{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
		{Location: 0, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.position)},
		{Location: 1, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.normal)},
		{Location: 2, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.color)},
	}}, {Stride: unsafe.Sizeof(i), PerInstance: true, Attributes: []gpu.Attribute{
		{Location: 3, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Position)},
		{Location: 4, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Rotation)},
	}}}
	return &foliageModels{
		models: map[*terrain.Model]*foliageModel{}, textures: modelTextures{}, culled: gpu.NewBuffer(nil),
		layout: gpu.NewLayout(streams...), partsLayout: gpu.NewLayout(append(streams, mapStreams()...)...),
	}
}

// evictIdle counts a frame, and frees the models and textures that have not been drawn for more than maxIdleFrames.
func (p *foliageModels) evictIdle(maxIdleFrames int) {
	for key, m := range p.models {
		if m.idleFrames++; m.idleFrames > maxIdleFrames {
			for _, buffer := range append(slices.Concat(m.indices, m.texCoords), m.vertices, m.tangents) {
				buffer.Delete()
			}
			delete(p.models, key)
		}
	}
	p.textures.evictIdle(maxIdleFrames)
}

func (p *foliageModels) delete() {
	p.evictIdle(0)
	p.culled.Delete()
	p.layout.Delete()
	p.partsLayout.Delete()
}

func (p *foliageModels) model(source *terrain.Model) *foliageModel {
	m := p.models[source]
	if m == nil {
		m = newFoliageModel(source)
		p.models[source] = m
	}
	m.idleFrames = 0
	return m
}

func newFoliageModel(source *terrain.Model) *foliageModel {
	m := new(foliageModel)
	for _, part := range source.Parts {
		m.indices = append(m.indices, gpu.NewBuffer(gpu.Bytes(source.Indices[part.FirstIndex:][:part.IndexCount])))
	}
	if len(source.Parts) == 0 {
		m.indices = []*gpu.Buffer{gpu.NewBuffer(gpu.Bytes(source.Indices))}
	}
	width, height := 1e-6, 1e-6
	for _, at := range source.Positions {
		p := vector.FromFloat32(at)
		m.radius, width, height = max(m.radius, p.Len()), max(width, math.Hypot(p.X, p.Z)), max(height, p.Y)
	}
	colors := source.Colors
	if len(source.Parts) > 0 {
		colors = source.Tints
		if source.Tangents != nil {
			m.tangents = gpu.NewBuffer(gpu.Bytes(source.Tangents))
		}
		for _, set := range source.TexCoords {
			m.texCoords = append(m.texCoords, gpu.NewBuffer(gpu.Bytes(set)))
		}
	}
	vertices := make([]foliageVertex, len(source.Positions))
	for k, at := range source.Positions {
		p := vector.FromFloat32(at)
		ao := exact.Mix(0.45, 1, min(math.Hypot(math.Hypot(p.X, p.Z)/width*0.7, max(p.Y, 0)/height), 1))
		vertices[k] = foliageVertex{[4]float32{at[0], at[1], at[2], float32(ao)}, source.Normals[k], sqrtColor{255, 255, 255, 255}}
		if colors != nil {
			vertices[k].color = sqrtColorOf(linearBytes(colors[k]), float64(colors[k][3]))
		}
	}
	m.vertices = gpu.NewBuffer(gpu.Bytes(vertices))
	return m
}

// drawFoliage draws the wanted batches of meshes without parts that intersect a frustum, with a program whose vertex stage
// is foliage.vert.
func (f *frame) drawFoliage(p *gpu.Program, w *world, within frustum, wanted func(*stream.FoliageDraw) bool) {
	defer gpu.Switch(gl.CULL_FACE, gpu.IsOn(gl.CULL_FACE))
	plain := func(d *stream.FoliageDraw) bool { return !hasParts(d) && wanted(d) }
	f.eachInstanceList(w, within, plain, func(d *stream.FoliageDraw, source *terrain.Model, instances *gpu.Buffer, count int) {
		placeBatch(p, w, d)
		p.Float("uLeafSize", leafSizes[strings.ToLower(d.Rule.Mesh)])
		gpu.Switch(gl.CULL_FACE, d.Rule.Model == nil) // a user's model may have single-sided leaves
		m := f.foliage.model(source)
		f.foliage.layout.Use(m.vertices, instances)
		m.draw(0, count)
	})
}

func hasParts(d *stream.FoliageDraw) bool { return d.Rule.Model != nil && len(d.Rule.Model.Parts) > 0 }

// placeBatch sets the uniforms of instance.glsl.
func placeBatch(p *gpu.Program, w *world, d *stream.FoliageDraw) {
	origin := d.Origin.Sub(w.cameraPos)
	p.Float("uBatch", origin.X, origin.Y, origin.Z, float64(d.Fade))
	p.Float("uRange", d.Range)
	p.Bool("uScattered", !d.Props)
}

// eachInstanceList calls draw for each level of detail of the wanted batches that intersect a frustum. On a GPU a distant
// batch is one list; otherwise its instances are culled and given a level one by one.
func (f *frame) eachInstanceList(w *world, within frustum, wanted func(*stream.FoliageDraw) bool,
	draw func(d *stream.FoliageDraw, source *terrain.Model, instances *gpu.Buffer, count int),
) {
	for i := range w.Foliage {
		d := &w.Foliage[i]
		ball := terrain.Ball{Center: d.Bounds.Center.Sub(w.cameraPos), Radius: d.Bounds.Radius}
		coarse := flora.Model(d.Rule, flora.Far)
		if coarse == nil || !wanted(d) || !within.intersects(ball) {
			continue
		}
		batch, radius := f.meshes.byHandle[d.Buffer], f.foliage.model(coarse).radius
		if hasParts(d) { // its far copy may have lost a mast
			radius = max(radius, flora.Reach(d.Rule)/max(d.Rule.Scale[0], d.Rule.Scale[1]))
		}
		limits := f.lodLimits(d, radius)
		if d.Distance > limits.middle*d.Rule.Scale[1] && !f.software {
			draw(d, coarse, batch.vertices, d.Count)
			continue
		}
		for lod, list := range f.foliage.cullInstances(d, batch.instances, d.Origin.Sub(w.cameraPos), radius, limits, &within) {
			if len(list) > 0 {
				f.foliage.culled.Replace(gpu.Bytes(list))
				draw(d, flora.Model(d.Rule, flora.LOD(lod)), f.foliage.culled, len(list))
			}
		}
	}
}

// lodLimits is the distances, in metres for an instance of scale 1, within which a level of detail is drawn.
type lodLimits struct{ near, middle float64 }

// lodLimits returns those of a batch whose mesh has a radius in metres.
func (f *frame) lodLimits(d *stream.FoliageDraw, radius float64) lodLimits {
	// The far copy of a building, or of anything whose look lies in an opaque texture, passes only as a speck.
	const speckPixels = 8
	at := func(pixels float64) float64 { return radius / (f.fullSizePixelSlope * pixels) }
	limits := lodLimits{at(f.quality.nearLODPixels), at(f.quality.nearLODPixels)}
	if d.Props || hasParts(d) && isTexturedSolid(d.Rule.Model) {
		limits.middle = at(speckPixels)
	}
	if hasParts(d) { // a cell of the middle copy is then a pixel or two wide
		limits.near = at(max(f.quality.nearLODPixels, flora.MiddleCells))
	}
	return limits
}

func isTexturedSolid(m *terrain.Model) bool {
	return slices.ContainsFunc(m.Parts, func(p terrain.ModelPart) bool { return p.Material.BaseColorMap.Texture != nil }) &&
		!slices.ContainsFunc(m.Parts, func(p terrain.ModelPart) bool { return p.Material.AlphaCutoff > 0 })
}

// cullInstances culls a batch's instances by distance and frustum, and groups the rest by flora.LOD. The lists are valid
// until the next call.
func (p *foliageModels) cullInstances(d *stream.FoliageDraw, all []stream.Instance, origin terrain.Vec, radius float64, limits lodLimits, within *frustum) [][]stream.Instance {
	for lod := range p.lists {
		p.lists[lod] = p.lists[lod][:0]
	}
	for _, instance := range all {
		foot, scale := origin.Add(vector.FromFloat32(instance.Position)), float64(instance.Scale)
		squared := foot.Dot(foot)
		if squared > d.Range*d.Range || within.signedDistance(foot) < -radius*scale {
			continue
		}
		if !d.Props {
			scale = d.Rule.Scale[1]
		}
		lod := flora.Far
		if squared /= scale * scale; squared < limits.near*limits.near {
			lod = flora.Near
		} else if squared < limits.middle*limits.middle {
			lod = flora.Middle
		}
		p.lists[lod] = append(p.lists[lod], instance)
	}
	return p.lists[:]
}

// draw draws instances of one of its parts, with the current layout and program.
func (m *foliageModel) draw(part, instances int) {
	m.indices[part].BindIndices()
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.indices[part].Size()/4), gl.UNSIGNED_INT, nil, int32(instances))
}
