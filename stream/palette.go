package stream

import (
	"slices"

	"example.com/planetview/ground"
)

// Material is an entry of PlanetFrame.Palette.
type Material struct {
	ground.Material
	Used bool // a rule or a brush lays it, or did when some mesh was built, so its maps may be worth loading
	// OfBiome is set if a biome's material table describes it. Its albedo image then repeats as it is, with no random offsets.
	OfBiome bool
}

// palette numbers a world's materials. A snapshot's own indices shift when a material is added or removed, and stale meshes
// would then be drawn with the wrong ones. These stay.
type palette struct {
	materials []Material // replaced, never changed
	indices   []uint16   // into materials, for each of the world's snapshot's own; replaced, never changed
	looksOf   *ground.Snapshot
}

// renumber matches a snapshot's materials to the entries by name. An entry that it lacks stays for the stale meshes, until
// the next call.
func (p *palette) renumber(snapshot *ground.Snapshot) {
	byName, taken := map[string]uint16{}, make([]bool, len(p.materials))
	for _, index := range p.indices {
		byName[p.materials[index].Name], taken[index] = index, true
	}
	own, free := snapshot.Palette(), 0
	p.materials, p.indices = slices.Clone(p.materials), make([]uint16, len(own))
	for i := range own {
		index, known := byName[own[i].Name]
		if delete(byName, own[i].Name); !known {
			for free < len(taken) && taken[free] {
				free++
			}
			if free == len(p.materials) {
				p.materials = append(p.materials, Material{})
			}
			index, free = uint16(free), free+1
		}
		p.indices[i] = index
	}
	p.takeLooks(snapshot)
}

// takeLooks copies the materials of a snapshot that has the indices of the world's.
func (p *palette) takeLooks(snapshot *ground.Snapshot) {
	materials := slices.Clone(p.materials)
	for i, m := range snapshot.Palette() {
		materials[p.indices[i]] = Material{m, snapshot.MaterialUsed(i), m.Builtin == "" && snapshot.Settings().MaterialIndex(m.Name) < 0}
	}
	if p.looksOf = snapshot; !slices.Equal(materials, p.materials) {
		p.materials = materials
	}
}

// follow returns the materials, with the looks of a snapshot that the world may not have adopted yet, if its names are the same.
func (p *palette) follow(newest *ground.Snapshot) []Material {
	if newest != p.looksOf && slices.EqualFunc(newest.Palette(), p.indices, func(m ground.Material, index uint16) bool {
		return m.Name == p.materials[index].Name
	}) {
		p.takeLooks(newest)
	}
	return p.materials
}

func (m *Mesh) renumberMaterials(indices []uint16) {
	last := uint16(len(indices) - 1)
	for k := range m.Cover {
		own := &m.Cover[k].Materials
		own[0], own[1], own[2], own[3] = indices[min(own[0], last)], indices[min(own[1], last)], indices[min(own[2], last)], indices[min(own[3], last)]
	}
}

func (p *FarPatch) renumberMaterials(indices []uint16) {
	for k := range p.Cover {
		for i := range p.Cover[k] {
			p.Cover[k][i].Material = indices[p.Cover[k][i].Material]
		}
	}
}
