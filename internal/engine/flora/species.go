package flora

import (
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// species is a built-in mesh. All that is derived from it is made on first use.
type species struct {
	tint  color // of its leaves or stone, unless the rule gives one
	build func(b *builder)

	shapes   [MaxForms][Far + 1]func() *shape
	radius   func() float64
	impostor func() *Impostor
}

var builtIn = map[string]*species{
	"acacia":    newSpecies(color{0.38, 0.46, 0.20}, acacia),
	"birch":     newSpecies(color{0.35, 0.47, 0.20}, birch),
	"boulder":   newSpecies(color{0.50, 0.48, 0.45}, boulder),
	"broadleaf": newSpecies(color{0.29, 0.43, 0.17}, broadleaf),
	"bush":      newSpecies(color{0.29, 0.42, 0.18}, bush),
	"cactus":    newSpecies(color{0.45, 0.52, 0.36}, cactus),
	"conifer":   newSpecies(color{0.21, 0.34, 0.19}, conifer),
	"dry_grass": newSpecies(color{0.70, 0.62, 0.36}, dryGrass),
	"fern":      newSpecies(color{0.30, 0.48, 0.17}, fern),
	"flowers":   newSpecies(color{0.92, 0.90, 0.80}, flowers),
	"grass":     newSpecies(color{0.40, 0.55, 0.22}, grass),
	"kapok":     newSpecies(color{0.26, 0.39, 0.16}, kapok),
	"log":       newSpecies(color{0.37, 0.32, 0.24}, fallenLog),
	"palm":      newSpecies(color{0.32, 0.45, 0.19}, palm),
	"pine":      newSpecies(color{0.25, 0.38, 0.20}, pine),
	"reed":      newSpecies(color{0.48, 0.54, 0.27}, reed),
	"rock":      newSpecies(color{0.50, 0.48, 0.45}, rock),
	"sagebrush": newSpecies(color{0.50, 0.54, 0.42}, sagebrush),
}

func newSpecies(tint color, build func(b *builder)) *species {
	s := &species{tint: tint, build: build}
	for form := range s.shapes {
		for lod := range s.shapes[form] {
			s.shapes[form][lod] = sync.OnceValue(func() *shape {
				b := builder{form: form, lod: LOD(lod), sequence: sequence{seed: exact.Hash(7, uint64(form))}}
				s.build(&b)
				return b.finish()
			})
		}
	}
	s.radius = sync.OnceValue(func() (radius float64) {
		for form := range MaxForms {
			for _, p := range s.shape(form, Near).mesh.Positions {
				radius = max(radius, vector.FromFloat32(p).Len())
			}
		}
		return radius
	})
	s.impostor = sync.OnceValue(s.bakeImpostor)
	return s
}

func (s *species) shape(form int, lod LOD) *shape { return s.shapes[form][lod]() }

func (s *species) tintOf(rule *terrain.Foliage) color {
	if rule.Tint != nil {
		return *rule.Tint
	}
	return s.tint
}
