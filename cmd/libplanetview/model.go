package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

var modelHandles = handleTable[terrain.Model]{kind: "model"}

// openModel gives a handle to the model that find returns, which is nil if its file could not be read.
func openModel(snapshot C.pv_snapshot, model *C.pv_model, report *C.pv_error, find func(*ground.Snapshot) (*terrain.Model, error)) C.pv_status {
	return snapshots.use(snapshot.id, report, notNull("model", model), func(s *ground.Snapshot) error {
		found, err := find(s)
		if err != nil {
			return err
		} else if found == nil {
			return badData{errors.New("the cache was compiled without that mesh")}
		}
		model.id = modelHandles.add(found)
		return nil
	})
}

//export pv_foliage_model
func pv_foliage_model(snapshot C.pv_snapshot, rule C.int32_t, model *C.pv_model, report *C.pv_error) C.pv_status {
	return openModel(snapshot, model, report, func(s *ground.Snapshot) (*terrain.Model, error) {
		rules := s.FoliageRules()
		if rule < 0 || int(rule) >= len(rules) {
			return nil, fmt.Errorf("there is no foliage rule %d: the planet has %d", rule, len(rules))
		}
		return flora.Model(&s.Settings().Biomes[rules[rule].Biome].Foliage[rules[rule].Index], flora.Near), nil
	})
}

//export pv_prop_model
func pv_prop_model(snapshot C.pv_snapshot, prop *C.const_prop, model *C.pv_model, report *C.pv_error) C.pv_status {
	return openModel(snapshot, model, report, func(s *ground.Snapshot) (*terrain.Model, error) {
		const slack = 0.001 // metres
		if err := notNull("prop", prop); err != nil {
			return nil, err
		}
		at, serial := terrain.Place{float64(prop.place.a), float64(prop.place.b)}, uint64(prop.serial)
		if err := s.Shape().CheckPlace(at); err != nil {
			return nil, err
		}
		there, err := s.PropsWithin(terrain.Ball{Center: s.Shape().Point(at), Radius: slack})
		for _, placed := range there {
			if placed.Prop.Serial == serial {
				return placed.Model, nil
			}
		}
		return nil, cmp.Or(err, fmt.Errorf("there is no prop %d at that place", serial))
	})
}

//export pv_model_close
func pv_model_close(model C.pv_model) { modelHandles.remove(model.id) }

//export pv_model_identity
func pv_model_identity(model C.pv_model, identity *C.uint64_t, report *C.pv_error) C.pv_status {
	return modelHandles.use(model.id, report, notNull("identity", identity), func(m *terrain.Model) error {
		*identity = C.uint64_t(reflect.ValueOf(m).Pointer())
		return nil
	})
}

// texturesOf lists a model's textures, each once, in the order in which its parts first use them.
func texturesOf(m *terrain.Model) (textures []*terrain.Texture) {
	for i := range m.Parts {
		for _, use := range m.Parts[i].Material.Maps() {
			if use.Texture != nil && !slices.Contains(textures, use.Texture) {
				textures = append(textures, use.Texture)
			}
		}
	}
	return textures
}

// block hands out the parts of one allocation, each aligned for any of them.
type block struct{ free []byte }

const blockAlignment = 8

// store copies a list into a block, and returns where it is, or nil for an empty one.
func store[Out, T any](b *block, list []T) *Out {
	if len(list) == 0 {
		return nil
	}
	stored := viewAs[T](&b.free[0], len(list))
	copy(stored, list)
	b.free = b.free[blockBytes(list):]
	return (*Out)(unsafe.Pointer(&stored[0]))
}

// blockBytes returns the room that a list takes in a block.
func blockBytes[T any](list []T) int {
	return (len(list)*int(unsafe.Sizeof(*new(T))) + blockAlignment - 1) / blockAlignment * blockAlignment
}

//export pv_model_geometry
func pv_model_geometry(model C.pv_model, geometry **C.pv_geometry, report *C.pv_error) C.pv_status {
	return modelHandles.use(model.id, report, notNull("geometry", geometry), func(m *terrain.Model) error {
		textures, parts, names := texturesOf(m), make([]C.pv_part, len(m.Parts)), make([][]byte, len(m.Parts))
		size := blockBytes(m.Positions) + blockBytes(m.Normals) + blockBytes(m.Colors) + blockBytes(m.Tints) + blockBytes(m.Tangents) +
			blockBytes(m.Indices) + blockBytes(parts)
		for _, set := range m.TexCoords {
			size += blockBytes(set)
		}
		for i := range names {
			names[i] = append([]byte(m.Parts[i].Material.Name), 0)
			size += blockBytes(names[i])
		}
		out, memory := allocateWithParts[C.pv_geometry, byte](1, size)
		b := &block{memory}
		for i := range parts {
			parts[i] = cPart(&m.Parts[i], textures)
			parts[i].name = store[C.char](b, names[i])
		}
		out[0] = C.pv_geometry{
			vertex_count: C.size_t(len(m.Positions)), index_count: C.size_t(len(m.Indices)),
			part_count: C.size_t(len(parts)), texture_count: C.size_t(len(textures)),
			positions: store[C.float](b, m.Positions), normals: store[C.float](b, m.Normals), tangents: store[C.float](b, m.Tangents),
			colors: store[C.uint8_t](b, m.Colors), tints: store[C.uint8_t](b, m.Tints),
			indices: store[C.uint32_t](b, m.Indices), parts: store[C.pv_part](b, parts),
		}
		for k, set := range m.TexCoords {
			out[0].tex_coords[k] = store[C.float](b, set)
		}
		*geometry = &out[0]
		return nil
	})
}

// cPart converts all of a part but its name. The C constants of the alpha and wrap modes have the values of Go's.
func cPart(part *terrain.ModelPart, textures []*terrain.Texture) C.pv_part {
	m := &part.Material
	out := C.pv_part{
		first_index: C.size_t(part.FirstIndex), index_count: C.size_t(part.IndexCount),
		metallic: C.float(m.Metallic), roughness: C.float(m.Roughness),
		normal_scale: C.float(m.NormalScale), occlusion_strength: C.float(m.OcclusionStrength),
		alpha_mode: C.int32_t(m.AlphaMode), alpha_cutoff: C.float(m.AlphaCutoff), double_sided: C.bool(m.DoubleSided), unlit: C.bool(m.Unlit),
	}
	copy(viewAs[float32](&out.base_color, len(m.BaseColor)), m.BaseColor[:])
	copy(viewAs[float32](&out.emissive, len(m.Emissive)), m.Emissive[:])
	for k, use := range m.Maps() {
		out.maps[k] = C.pv_part_map{
			texture: C.int32_t(slices.Index(textures, use.Texture)), tex_coords: C.int32_t(use.TexCoords),
			wrap_u: C.int32_t(use.WrapU), wrap_v: C.int32_t(use.WrapV), nearest: C.bool(use.Nearest),
		}
	}
	return out
}

//export pv_model_texture
func pv_model_texture(model C.pv_model, index C.size_t, texture **C.pv_texture, report *C.pv_error) C.pv_status {
	return modelHandles.use(model.id, report, notNull("texture", texture), func(m *terrain.Model) error {
		textures := texturesOf(m)
		if uint64(index) >= uint64(len(textures)) {
			return fmt.Errorf("there is no texture %d: the model has %d", index, len(textures))
		}
		*texture, _ = cTexture(textures[index])
		return nil
	})
}

// cTexture copies a texture into memory that one pv_free frees.
func cTexture(t *terrain.Texture) (texture *C.pv_texture, texels []byte) {
	out, texels := allocateWithParts[C.pv_texture, byte](1, len(t.RGBA))
	copy(texels, t.RGBA)
	out[0] = C.pv_texture{width: C.uint32_t(t.Width), height: C.uint32_t(t.Height), rgba: (*C.uint8_t)(&texels[0])}
	return &out[0], texels
}
