//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// paletteTexel is a material as palette.glsl reads it.
type paletteTexel struct {
	color uint32 // the square roots of its linear mean, in 10 bits each
	key   uint32
}

// grains gives the kinds of detail their codes in palette.glsl. Any other has that of soil.
var grains = map[terrain.Detail]uint32{terrain.SandDetail: 1, terrain.SnowDetail: 2, terrain.RockDetail: 3}

// mapSet is a set of maps as some materials lay it on the ground.
type mapSet struct {
	source      mapSource
	size        float64 // metres a repeat
	plainTiling bool    // see maps.glsl
	bedrock     bool
}

// mapSetOf returns a material's, and whether it has any maps.
func mapSetOf(m *stream.Material) (mapSet, bool) {
	source := mapSource{m.Builtin, m.Maps, m.NormalDirectX}
	loose := m.Builtin == "scree" // enlarged, it would be a field of giant stones
	return mapSet{source, m.Size, m.OfBiome, m.Detail == terrain.RockDetail && !loose}, m.Used && source.side() > 0
}

// largestRepeat returns the width in metres of the largest scale at which the maps show.
func (s *mapSet) largestRepeat() float64 {
	if s.bedrock {
		return 64 * s.size
	}
	return s.size
}

// mapSetRow is a mapSet as maps.glsl reads it.
type mapSetRow struct {
	camera      [3]uint32
	frequency   float32
	inverseMean [3]float32
	packed      uint32 // the aspect in 256ths, above the layer in 14 bits, above the two flags
}

// palette is the GPU's copy of a planet's materials. Posts hold only indices and weights, so a change of look shows in the
// next frame with no chunk rebuilt.
type palette struct {
	materials []stream.Material
	sets      []mapSet // those in use
	setOf     []int    // for each material, its index in sets, or −1
	maps      mapArray

	texels          []paletteTexel
	rows            []mapSetRow
	table, setTable *gpu.Texture
}

func (p *palette) delete() {
	p.table.Delete()
	p.setTable.Delete()
	p.maps.delete()
}

// setMaterials lists the sets of maps that some materials use, and makes room for them.
func (p *palette) setMaterials(materials []stream.Material) {
	materials = materials[:min(len(materials), maxPaletteIndex)]
	if sameSlice(materials, p.materials) {
		return
	}
	p.materials, p.sets, p.setOf = materials, nil, make([]int, len(materials))
	var sources []mapSource
	for i := range materials {
		set, hasMaps := mapSetOf(&materials[i])
		if p.setOf[i] = slices.Index(p.sets, set); p.setOf[i] >= 0 || !hasMaps {
			continue
		}
		if !slices.Contains(sources, set.source) {
			if len(sources) == maxMapSources {
				continue
			}
			sources = append(sources, set.source)
		}
		p.setOf[i], p.sets = len(p.sets), append(p.sets, set)
	}
	p.maps.setSources(sources)
}

func sameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// missingMaps lists the sources that are not loaded and that some chunks may show, the nearest first. A pixel spans
// pixelSlope radians.
func (p *palette) missingMaps(chunks []stream.Draw, meshes *meshStore, pixelSlope float64) (missing []mapSource) {
	const fewestPixels = 2 // across a repeat; maps.glsl shows the maps from three
	if p.maps.complete() {
		return nil
	}
	for i := range chunks {
		for _, material := range meshes.byHandle[chunks[i].Buffer].cover.materials {
			if int(material) >= len(p.setOf) || p.setOf[material] < 0 {
				continue
			}
			set := &p.sets[p.setOf[material]]
			if set.largestRepeat() > fewestPixels*pixelSlope*chunks[i].Distance && p.maps.slots[set.source].maps == nil &&
				!slices.Contains(missing, set.source) {
				missing = append(missing, set.source)
			}
		}
	}
	return missing
}

// update brings the tables up to date for a view from a position in the planet's space. It reports whether the materials'
// table changed.
func (p *palette) update(view View, snapshot *ground.Snapshot, cameraPos terrain.Vec) (changed bool) {
	rows := []mapSetRow{{frequency: noMapsFrequency}}
	for i := range p.sets {
		rows = append(rows, p.sets[i].row(p.maps.slots[p.sets[i].source], cameraPos))
	}
	if !slices.Equal(rows, p.rows) {
		p.setTable.Delete()
		p.rows, p.setTable = rows, gpu.NewTexture(gpu.RGBA32UI, gpu.Nearest, 2, len(rows), gpu.Bytes(rows))
	}

	texels := []paletteTexel{{color: packRoots([3]float64{1, 1, 1}), key: roughnessCode(0.9)}}
	flat := map[string]thematic.Color{}
	if view == Materials {
		for _, entry := range thematic.MaterialsLegend(snapshot).Entries {
			flat[entry.Label] = entry.Color
		}
	}
	for i := range p.materials {
		if view == Materials {
			texels = append(texels, paletteTexel{color: pack10(flat[p.materials[i].Name])})
		} else {
			texels = append(texels, paletteTexel{packRoots(p.materials[i].Mean), p.keyOf(i)})
		}
	}
	if slices.Equal(texels, p.texels) {
		return false
	}
	p.table.Delete()
	p.texels, p.table = texels, gpu.NewTexture(gpu.RG32UI, gpu.Nearest, len(texels), 1, gpu.Bytes(texels))
	return true
}

// keyOf packs all that a pixel needs of a material but its colour. palette.glsl lists the fields.
func (p *palette) keyOf(index int) uint32 {
	m := &p.materials[index]
	key := grains[m.Detail]<<29 | roughnessCode(m.Roughness)
	if m.Detail == terrain.NoDetail {
		key |= 1 << 28
	}
	if p.setOf[index] < 0 {
		return key
	}
	key |= uint32(p.setOf[index]+1) << 17
	if maps := p.maps.slots[p.sets[p.setOf[index]].source].maps; maps != nil {
		relief := maps.relief
		if m.Detail == terrain.SandDetail || m.Detail == terrain.SnowDetail { // they lie level between what stands out
			relief *= 0.35
		}
		key |= uint32(15*relief+0.5) << 6
	}
	return key
}

func roughnessCode(roughness float64) uint32 { return uint32(63*min(max(roughness, 0), 1) + 0.5) }

func packRoots(linear [3]float64) uint32 {
	return pack10([3]float64{math.Sqrt(linear[0]), math.Sqrt(linear[1]), math.Sqrt(linear[2])})
}

func pack10(c [3]float64) (packed uint32) {
	for i, x := range c {
		packed |= uint32(1023*min(x, 1)+0.5) << (10 * i)
	}
	return packed
}

// noMapsFrequency makes the repeats of maps that are not there too small to show.
const noMapsFrequency = 1e9

func (s *mapSet) row(slot *mapSlot, cameraPos terrain.Vec) mapSetRow {
	if slot.maps == nil {
		return mapSetRow{frequency: noMapsFrequency}
	}
	row := mapSetRow{frequency: float32(1 / s.size)}
	for i, x := range [...]float64{cameraPos.X, cameraPos.Y, cameraPos.Z} {
		row.camera[i] = uint32(int64(math.Round(math.Mod(x*float64(row.frequency), 1<<18) * (1 << 14))))
		row.inverseMean[i] = 1 / max(slot.maps.meanAlbedo[i], 1e-4)
	}
	row.packed = uint32(min(max(256*slot.maps.aspect+0.5, 1), math.MaxUint16))<<16 | uint32(slot.layer)<<2
	if s.plainTiling {
		row.packed |= 1
	}
	if s.bedrock {
		row.packed |= 2
	}
	return row
}

// apply sets the uniforms of palette.glsl and maps.glsl.
func (p *palette) apply(program *gpu.Program) {
	program.Texture("uPalette", p.table)
	program.Int("uLastMaterial", len(p.texels)-1)
	if len(p.sets) > 0 {
		program.Texture("uMapSets", p.setTable)
		program.Texture("uMaps", p.maps.texture)
	}
}
