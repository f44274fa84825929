//go:build cgo

package render

import (
	"math"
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
	color    sqrtColor // a is 255 on leaves
}

// foliageModel is the GPU copy of a terrain.Model.
type foliageModel struct {
	vertices, indices *gpu.Buffer
	radius            float64 // of its bounding sphere about the origin, in metres
	idleFrames        int     // frames since it was drawn
}

// foliageModels caches foliage models on the GPU, and draws their instances.
type foliageModels struct {
	layout *gpu.Layout
	models map[*terrain.Model]*foliageModel
	culled *gpu.Buffer          // the instances that cullInstances kept, refilled for each draw call
	lists  [2][]stream.Instance // scratch, by flora.LOD
}

func newFoliageModels() *foliageModels {
	var v foliageVertex
	var i stream.Instance
	return &foliageModels{
		models: map[*terrain.Model]*foliageModel{}, culled: gpu.NewBuffer(nil),
		layout: gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
			{Location: 0, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.position)},
			{Location: 1, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.normal)},
			{Location: 2, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.color)},
		}}, gpu.Stream{Stride: unsafe.Sizeof(i), PerInstance: true, Attributes: []gpu.Attribute{
			{Location: 3, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Position)},
			{Location: 4, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Rotation)},
		}}),
	}
}

// evictIdle counts a frame, and frees the models that have not been drawn for more than maxIdleFrames.
func (p *foliageModels) evictIdle(maxIdleFrames int) {
	for key, m := range p.models {
		if m.idleFrames++; m.idleFrames > maxIdleFrames {
			m.vertices.Delete()
			m.indices.Delete()
			delete(p.models, key)
		}
	}
}

func (p *foliageModels) delete() {
	p.evictIdle(0)
	p.culled.Delete()
	p.layout.Delete()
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
	m := &foliageModel{indices: gpu.NewBuffer(gpu.Bytes(source.Indices))}
	width, height := 1e-6, 1e-6
	for _, at := range source.Positions {
		p := vector.FromFloat32(at)
		m.radius, width, height = max(m.radius, p.Len()), max(width, math.Hypot(p.X, p.Z)), max(height, p.Y)
	}
	vertices := make([]foliageVertex, len(source.Positions))
	for k, at := range source.Positions {
		p := vector.FromFloat32(at)
		ao := exact.Mix(0.45, 1, min(math.Hypot(math.Hypot(p.X, p.Z)/width*0.7, max(p.Y, 0)/height), 1))
		vertices[k] = foliageVertex{
			position: [4]float32{at[0], at[1], at[2], float32(ao)}, normal: source.Normals[k],
			color: sqrtColorOf(linearBytes(source.Colors[k]), float64(source.Colors[k][3])),
		}
	}
	m.vertices = gpu.NewBuffer(gpu.Bytes(vertices))
	return m
}

// drawFoliage draws the wanted batches that intersect a frustum, with a program whose vertex stage is foliage.vert. On
// a GPU a distant batch is one instanced draw call; otherwise its instances are culled and given a LOD one by one.
func (f *frame) drawFoliage(p *gpu.Program, w *world, within frustum, wanted func(*stream.FoliageDraw) bool) {
	defer gpu.Switch(gl.CULL_FACE, gl.IsEnabled(gl.CULL_FACE))
	for i := range w.Foliage {
		d := &w.Foliage[i]
		ball := terrain.Ball{Center: d.Bounds.Center.Sub(w.cameraPos), Radius: d.Bounds.Radius}
		coarse := flora.Model(d.Rule, flora.Far)
		if coarse == nil || !wanted(d) || !within.intersects(ball) {
			continue
		}
		origin := d.Origin.Sub(w.cameraPos)
		p.Float("uBatch", origin.X, origin.Y, origin.Z, float64(d.Fade))
		p.Float("uRange", d.Range)
		p.Float("uLeafSize", leafSizes[strings.ToLower(d.Rule.Mesh)])
		gpu.Switch(gl.CULL_FACE, d.Rule.Model == nil) // a user's model may have single-sided leaves

		model, batch := f.foliage.model(coarse), f.meshes.byHandle[d.Buffer]
		nearLODDistance := model.radius * d.Rule.Scale[1] / (f.fullSizePixelSlope * f.quality.nearLODPixels)
		if d.Distance > nearLODDistance && !f.software {
			f.foliage.draw(model, batch.vertices, d.Count)
			continue
		}
		for lod, list := range f.foliage.cullInstances(batch.instances, origin, model.radius, nearLODDistance, d.Range, &within) {
			if len(list) > 0 {
				f.foliage.culled.Replace(gpu.Bytes(list))
				f.foliage.draw(f.foliage.model(flora.Model(d.Rule, flora.LOD(lod))), f.foliage.culled, len(list))
			}
		}
	}
}

// cullInstances culls instances by distance and frustum, and groups the rest by flora.LOD. The lists are valid until
// the next call.
func (p *foliageModels) cullInstances(all []stream.Instance, origin terrain.Vec, radius, nearLODDistance, drawDistance float64, within *frustum) [2][]stream.Instance {
	p.lists = [2][]stream.Instance{p.lists[0][:0], p.lists[1][:0]}
	for _, instance := range all {
		foot := origin.Add(vector.FromFloat32(instance.Position))
		squared := foot.Dot(foot)
		if squared > drawDistance*drawDistance || within.signedDistance(foot) < -radius*float64(instance.Scale) {
			continue
		}
		lod := flora.Far
		if squared < nearLODDistance*nearLODDistance {
			lod = flora.Near
		}
		p.lists[lod] = append(p.lists[lod], instance)
	}
	return p.lists
}

func (p *foliageModels) draw(m *foliageModel, instances *gpu.Buffer, count int) {
	p.layout.Use(m.vertices, instances)
	m.indices.BindIndices()
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.indices.Size()/4), gl.UNSIGNED_INT, nil, int32(count))
}
