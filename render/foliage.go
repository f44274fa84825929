//go:build cgo

package render

import (
	"math"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// leafSizes is the width in metres of a spray of leaves, on the meshes whose crowns are lumps.
var leafSizes = map[string]float64{setting.Builtin + "broadleaf": 0.4, setting.Builtin + "bush": 0.14, setting.Builtin + "conifer": 0.25}

type plantVertex struct {
	position [4]float32 // w is the share of the sky that the rest of the plant leaves open
	normal   [3]float32
	color    coatColor // a is 255 on leaves
}

// plantModel is a terrain.Model in buffers.
type plantModel struct {
	vertices, indices *gpu.Buffer
	reach             float64 // from its origin
	idle              int     // frames since it was drawn
}

// plants holds the models of foliage.
type plants struct {
	layout *gpu.Layout
	models map[*terrain.Model]*plantModel
	picked *gpu.Buffer
	lists  [2][]stream.Instance // scratch, by flora.LOD
}

func newPlants() *plants {
	var v plantVertex
	var i stream.Instance
	return &plants{
		models: map[*terrain.Model]*plantModel{}, picked: gpu.NewBuffer(nil),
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

// age frees the models that have not been drawn for so many frames.
func (p *plants) age(most int) {
	for key, m := range p.models {
		if m.idle++; m.idle > most {
			m.vertices.Delete()
			m.indices.Delete()
			delete(p.models, key)
		}
	}
}

func (p *plants) delete() {
	p.age(0)
	p.picked.Delete()
	p.layout.Delete()
}

func (p *plants) model(source *terrain.Model) *plantModel {
	m := p.models[source]
	if m == nil {
		m = newPlantModel(source)
		p.models[source] = m
	}
	m.idle = 0
	return m
}

func newPlantModel(source *terrain.Model) *plantModel {
	m := &plantModel{indices: gpu.NewBuffer(gpu.Bytes(source.Indices))}
	width, height := 1e-6, 1e-6
	for _, at := range source.Positions {
		p := vector.FromFloat32(at)
		m.reach, width, height = max(m.reach, p.Len()), max(width, math.Hypot(p.X, p.Z)), max(height, p.Y)
	}
	vertices := make([]plantVertex, len(source.Positions))
	for k, at := range source.Positions {
		p := vector.FromFloat32(at)
		open := exact.Mix(0.45, 1, min(math.Hypot(math.Hypot(p.X, p.Z)/width*0.7, max(p.Y, 0)/height), 1))
		vertices[k] = plantVertex{
			position: [4]float32{at[0], at[1], at[2], float32(open)}, normal: source.Normals[k],
			color: coatColorOf(linearBytes(source.Colors[k]), float64(source.Colors[k][3])),
		}
	}
	m.vertices = gpu.NewBuffer(gpu.Bytes(vertices))
	return m
}

// drawFoliage draws, with a program of foliage.vert, the plants of the wanted batches that reach into a volume.
func (f *frame) drawFoliage(p *gpu.Program, w *world, within volume, wanted func(*stream.FoliageDraw) bool) {
	defer gpu.Switch(gl.CULL_FACE, gl.IsEnabled(gl.CULL_FACE))
	for i := range w.Foliage {
		d := &w.Foliage[i]
		ball := terrain.Ball{Center: d.Bounds.Center.Sub(w.eye), Radius: d.Bounds.Radius}
		coarse := flora.Model(d.Rule, flora.Far)
		if coarse == nil || !wanted(d) || !within.touches(ball) {
			continue
		}
		origin := d.Origin.Sub(w.eye)
		p.Float("uBatch", origin.X, origin.Y, origin.Z, float64(d.Fade))
		p.Float("uRange", d.Range)
		p.Float("uLeafSize", leafSizes[strings.ToLower(d.Rule.Mesh)])
		gpu.Switch(gl.CULL_FACE, d.Rule.Model == nil) // a studio's leaves may be single sheets

		model, batch := f.plants.model(coarse), f.meshes.held[d.Buffer]
		fineWithin := model.reach * d.Rule.Scale[1] / (f.detailAngle * f.effort.detailPixels)
		if d.Distance > fineWithin && !f.software {
			f.plants.draw(model, batch.vertices, d.Count)
			continue
		}
		for lod, list := range f.plants.pick(batch.instances, origin, model.reach, fineWithin, d.Range, &within) {
			if len(list) > 0 {
				f.plants.picked.Replace(gpu.Bytes(list))
				f.plants.draw(f.plants.model(flora.Model(d.Rule, flora.LOD(lod))), f.plants.picked, len(list))
			}
		}
	}
}

// pick sorts the instances that can show by the mesh that they need. The lists last until the next call.
func (p *plants) pick(all []stream.Instance, origin terrain.Vec, reach, fineWithin, limit float64, within *volume) [2][]stream.Instance {
	p.lists = [2][]stream.Instance{p.lists[0][:0], p.lists[1][:0]}
	for _, instance := range all {
		foot := origin.Add(vector.FromFloat32(instance.Position))
		squared := foot.Dot(foot)
		if squared > limit*limit || within.margin(foot) < -reach*float64(instance.Scale) {
			continue
		}
		lod := flora.Far
		if squared < fineWithin*fineWithin {
			lod = flora.Near
		}
		p.lists[lod] = append(p.lists[lod], instance)
	}
	return p.lists
}

func (p *plants) draw(m *plantModel, instances *gpu.Buffer, count int) {
	p.layout.Use(m.vertices, instances)
	m.indices.BindIndices()
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.indices.Size()/4), gl.UNSIGNED_INT, nil, int32(count))
}
