package main

// #include "bridge.h"
import "C"

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// frameWriter converts the frames of one streamer.
type frameWriter struct {
	memory arena             // of the last frame
	far    *stream.FarPlanet // that the caller has
	rules  map[*terrain.Foliage]C.int32_t
	models map[modelKey][2]C.pv_model // near and far
}

// modelKey tells the meshes of foliage rules and props apart.
type modelKey struct {
	rule  C.int32_t
	model *terrain.Model
	mesh  string
}

func newFrameWriter(s *ground.Snapshot) frameWriter {
	w := frameWriter{rules: map[*terrain.Foliage]C.int32_t{}, models: map[modelKey][2]C.pv_model{}}
	for k, name := range s.FoliageRules() {
		w.rules[&s.Settings().Biomes[name.Biome].Foliage[name.Index]] = C.int32_t(k)
	}
	return w
}

func (w *frameWriter) close() {
	w.memory.free()
	for _, pair := range w.models {
		pv_model_close(pair[0])
		pv_model_close(pair[1])
	}
}

// write frees the last frame, and returns the next with the uploads since.
func (w *frameWriter) write(f *stream.Frame, u *uploads) *C.pv_frame {
	w.memory.free()
	p, out := &f.Planets[0], &allocateIn[C.pv_frame](&w.memory, 1)[0]
	*out = C.pv_frame{
		draw_far_planet: C.bool(p.Stats.FarPlanet), far_sink: C.double(p.Sink), nearest: C.double(p.Near), farthest: C.double(p.Far),
		triangles: C.uint64_t(p.Stats.Triangles), bytes: C.uint64_t(f.Bytes), pending: C.uint32_t(f.Pending),
		complete: C.bool(f.Complete), animating: C.bool(f.Animating),
	}
	u.moveTo(out, &w.memory)
	if p.FarPlanet != nil && p.FarPlanet != w.far {
		out.far_planet, w.far = w.farUpload(p.FarPlanet, p.Palette), p.FarPlanet
	}

	chunks := allocateIn[C.pv_draw](&w.memory, len(p.Chunks))
	for k := range chunks {
		d := &p.Chunks[k]
		chunks[k] = C.pv_draw{
			buffer: C.pv_buffer(d.Buffer), chunk: cChunk(d.Chunk), origin: cVec(d.Origin), bounds: cBall(d.Bounds), distance: C.double(d.Distance),
			index_count: C.uint32_t(d.IndexCount), ground_index_count: C.uint32_t(d.GroundIndexCount),
			morph: C.float(d.Morph), morph_scale: C.float(d.MorphScale), skirt: C.float(d.Skirt), hidden: C.bool(d.Hidden),
			river_spacing: C.float(d.RiverSpacing), normal_map: C.pv_buffer(d.NormalMap.Buffer),
			normal_map_weight: C.float(d.NormalMap.Weight), keep_normals: C.bool(d.NormalMap.InParent),
		}
	}
	returnList(chunks, &out.chunks, &out.chunk_count)

	instances := allocateIn[C.pv_instance_draw](&w.memory, len(p.Foliage))[:0]
	for k := range p.Foliage {
		d, rule := &p.Foliage[k], C.int32_t(-1)
		if !d.Props {
			rule = w.rules[d.Rule]
		}
		if models := w.modelsOf(d.Rule, rule); models[0].id != 0 {
			instances = append(instances, C.pv_instance_draw{
				buffer: C.pv_buffer(d.Buffer), count: C.uint32_t(d.Count), rule: rule, model: models[0], far_model: models[1],
				origin: cVec(d.Origin), bounds: cBall(d.Bounds), distance: C.double(d.Distance), _range: C.double(d.Range),
				fade: C.float(d.Fade), hidden: C.bool(d.Hidden), grove: C.pv_grove{size: C.double(d.Grove.Size), start: C.double(d.Grove.Start)},
			})
		}
	}
	returnList(instances, &out.instances, &out.instance_count)
	return out
}

// modelsOf opens a rule's near and far models once. Their ids are 0 if the cache was compiled without its mesh.
func (w *frameWriter) modelsOf(rule *terrain.Foliage, index C.int32_t) [2]C.pv_model {
	key := modelKey{index, rule.Model, rule.Mesh}
	models, opened := w.models[key]
	if !opened {
		if near := flora.Model(rule, flora.Near); near != nil {
			models[0].id, models[1].id = modelHandles.add(near), modelHandles.add(flora.Model(rule, flora.Far))
		}
		w.models[key] = models
	}
	return models
}

// farUpload has the patches that the caller's far planet lacks.
func (w *frameWriter) farUpload(far *stream.FarPlanet, palette []stream.Material) *C.pv_far_upload {
	out := &allocateIn[C.pv_far_upload](&w.memory, 1)[0]
	out.width, out.height, out.river_spacing = C.uint32_t(far.Width), C.uint32_t(far.Height), C.float(far.RiverSpacing)
	copyInto(&w.memory, far.Ribbons, &out.ribbons, &out.ribbon_count)
	copyInto(&w.memory, far.Mesh.Vertices, &out.vertices, &out.vertex_count)
	copyInto(&w.memory, far.Mesh.Indices, &out.indices, &out.index_count)
	resized := w.far == nil || w.far.Width != far.Width || w.far.Height != far.Height
	patches := allocateIn[C.pv_far_patch](&w.memory, len(far.Patches))[:0]
	for k, p := range far.Patches {
		if resized || w.far.Patches[k] != p {
			texels := allocateIn[C.pv_far_texel](&w.memory, p.Size*p.Size)
			fillFarTexels(texels, p, palette)
			patches = append(patches, C.pv_far_patch{x: C.uint32_t(p.X), y: C.uint32_t(p.Y), size: C.uint32_t(p.Size), texels: &texels[0]})
		}
	}
	returnList(patches, &out.patches, &out.patch_count)
	return out
}

func fillFarTexels(texels []C.pv_far_texel, p *stream.FarPatch, palette []stream.Material) {
	var albedo [4]uint8
	for k := range texels {
		t := &texels[k]
		if k == 0 || p.Cover[k] != p.Cover[k-1] {
			albedo = meanAlbedo(&p.Cover[k], palette)
		}
		t.height = C.float(p.Heights[k])
		if p.WaterDepth != nil {
			t.water_depth = C.float(p.WaterDepth[k])
		}
		assign(&t.normal, p.Normals[k])
		assign(&t.albedo, albedo)
		assign(&t.color, p.Colors[k])
		for i, pair := range &p.Paint[k] {
			t.biomes[i], t.biome_weights[i] = C.uint8_t(pair.Biome), C.uint8_t(pair.Weight)
		}
	}
}

// srgbCodes is srgb.EncodeByte at even steps of linear light, since an atlas has up to a million and a half texels.
var srgbCodes = func() (codes [4096]uint8) {
	for k := range codes {
		codes[k] = srgb.EncodeByte(float64(k) / float64(len(codes)-1))
	}
	return codes
}()

func meanAlbedo(cover *ground.Cover, palette []stream.Material) [4]uint8 {
	var sum [3]float64
	for _, pair := range cover {
		for i, mean := range &palette[pair.Material].Mean {
			sum[i] += mean * float64(pair.Weight)
		}
	}
	code := func(sum float64) uint8 {
		return srgbCodes[min(int(sum*float64(len(srgbCodes)-1)/255+0.5), len(srgbCodes)-1)]
	}
	return [4]uint8{code(sum[0]), code(sum[1]), code(sum[2]), 255}
}
