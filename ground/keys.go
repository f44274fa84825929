package ground

import (
	"encoding/json"
	"hash/maphash"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/compiled"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

var keySeed = maphash.MakeSeed()

// groundKey hashes the settings on which posts depend, and none that only change their look.
func groundKey(p *terrain.Planet) uint64 {
	var h maphash.Hash
	h.SetSeed(keySeed)
	hashImages := func(layers []terrain.Layer) {
		for i := range layers {
			if image := layers[i].Image; image != nil {
				maphash.WriteComparable(&h, image.Hash())
				maphash.WriteComparable(&h, image.Approximate)
				_ = json.NewEncoder(&h).Encode(image.Placement) // checked numbers always encode
			}
		}
	}
	shaping := *p
	shaping.Name, shaping.Position, shaping.Sky, shaping.TextureClamp = "", [3]float64{}, terrain.Sky{}, 0
	shaping.Biomes = slices.Clone(p.Biomes)
	hashImages(p.Layers)
	for i := range shaping.Biomes {
		b := &shaping.Biomes[i]
		b.Name, b.Material, b.Water.Color, b.Foliage = "", terrain.Material{}, [3]float64{}, nil
		hashImages(b.Layers)
	}
	_ = json.NewEncoder(&h).Encode(&shaping)
	return h.Sum64()
}

// foliageKey hashes the settings on which foliage depends, beyond the posts.
func foliageKey(p *terrain.Planet) uint64 {
	var h maphash.Hash
	h.SetSeed(keySeed)
	for i := range p.Biomes {
		_ = json.NewEncoder(&h).Encode(p.Biomes[i].Foliage)
		for k := range p.Biomes[i].Foliage {
			maphash.WriteComparable(&h, p.Biomes[i].Foliage[k].Model)
		}
	}
	return h.Sum64()
}

func (s *Snapshot) setGenerator(g *procedural.Generator) {
	_, _, cells := g.Cells()
	compiled.Of(s).Generator, s.baseKey = g, exact.Hash(s.settingsKey, maphash.Bytes(keySeed, cells))
}
