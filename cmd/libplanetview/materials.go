package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/planetview/assets"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// details is in the order of PV_DETAIL_NONE and the rest.
var details = []terrain.Detail{terrain.NoDetail, terrain.SoilDetail, terrain.RockDetail, terrain.SandDetail, terrain.SnowDetail}

//export pv_materials
func pv_materials(snapshot C.pv_snapshot, materials **C.pv_material, count *C.size_t, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, cmp.Or(notNull("materials", materials), notNull("count", count)), func(s *ground.Snapshot) error {
		palette, textBytes := s.Palette(), 0
		for _, m := range palette {
			textBytes += len(m.Name) + 1
		}
		list, text := allocateWithParts[C.pv_material, C.char](len(palette), textBytes)
		for i, m := range palette {
			copy(viewAs[byte](&text[0], len(m.Name)), m.Name)
			list[i] = C.pv_material{
				name: &text[0], size: C.double(m.Size), roughness: C.double(m.Roughness), detail: C.int32_t(slices.Index(details, m.Detail)),
				used: C.bool(s.MaterialUsed(i)),
			}
			copy(viewAs[float64](&list[i].mean, 3), m.Mean[:])
			copy(viewAs[float64](&list[i].tint, 3), m.Tint[:])
			for kind, own := range m.Maps.All() {
				list[i].has_map[kind] = C.bool(*own != nil || m.Builtin != "")
			}
			text = text[len(m.Name)+1:]
		}
		returnList(list, materials, count)
		return nil
	})
}

//export pv_material_map
func pv_material_map(snapshot C.pv_snapshot, material C.size_t, kind C.int32_t, texture **C.pv_texture, report *C.pv_error) C.pv_status {
	return snapshots.use(snapshot.id, report, notNull("texture", texture), func(s *ground.Snapshot) error {
		palette := s.Palette()
		if uint64(material) >= uint64(len(palette)) {
			return fmt.Errorf("material %d is out of range: the palette has %d", material, len(palette))
		}
		if kind < 0 || kind >= C.PV_MAP_KINDS {
			return fmt.Errorf("%d is no kind of map", kind)
		}
		m := &palette[material]
		t := *m.Maps.All()[kind]
		if t == nil && m.Builtin != "" {
			b, _ := assets.Material(m.Builtin)
			t = [...]*terrain.Texture{b.Albedo, b.Normal, b.Roughness, b.Occlusion, b.Height}[kind]
		}
		if t == nil {
			return fmt.Errorf("the material %q has no such map", m.Name)
		}
		out, texels := cTexture(t)
		for i := 1; kind == C.PV_NORMAL_MAP && m.NormalDirectX && i < len(texels); i += 4 {
			texels[i] = 255 - texels[i]
		}
		*texture = out
		return nil
	})
}

//export pv_sample_cover
func pv_sample_cover(snapshot C.pv_snapshot, places *C.const_place, count C.size_t, level C.int32_t, covers *C.pv_cover, report *C.pv_error) C.pv_status {
	return evaluatePlaces(snapshot, places, count, level, "covers", covers, report, func(s *ground.Snapshot, points []terrain.Vec, level int, out []C.pv_cover) error {
		s.SampleCover(points, 0, level, make([]ground.Sample, len(points)), viewAs[ground.Cover](&out[0], len(points)))
		return nil
	})
}

//export pv_posts_build_with_cover
func pv_posts_build_with_cover(snapshot C.pv_snapshot, chunk C.pv_chunk, posts *C.pv_posts, report *C.pv_error) C.pv_status {
	return buildPosts(snapshot, chunk, posts, report, (*ground.Snapshot).PostsWithCover)
}

//export pv_posts_cover
func pv_posts_cover(posts C.pv_posts, covers *C.pv_cover, report *C.pv_error) C.pv_status {
	return postsHandles.use(posts.id, report, notNull("covers", covers), func(p *ground.Posts) error {
		if !p.HasCover() {
			return errors.New("the posts have no cover: build them with pv_posts_build_with_cover")
		}
		p.CopyCover(viewAs[ground.Cover](covers, postCount))
		return nil
	})
}
