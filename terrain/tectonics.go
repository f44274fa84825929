package terrain

import "example.com/planetview/internal/base/setting"

// Tectonics shapes a sphere's continents, mountain belts and ocean floors from moving plates.
type Tectonics struct {
	Seed           *int64   `key:"seed" help:"Rerolls the plates and continents alone."`
	Plates         int      `key:"plates" default:"12" range:"1..100" help:"How many plates there are. More give smaller continents and more belts."`
	Land           float64  `key:"land" default:"0.3" range:"0..1" help:"The share of the planet above sea level, before layers and brushes."`
	MountainHeight *float64 `key:"mountain_height" unit:"m" range:"0..1e5" help:"About how high the highest belts stand above the sea. Left out, it suits the radius."`
	OceanDepth     *float64 `key:"ocean_depth" unit:"m" range:"0.1..1e5" help:"About how deep the open ocean is. Left out, it suits the radius."`
}

// NewTectonics returns tectonics with the default settings.
func NewTectonics() Tectonics { return setting.New[Tectonics]() }

// Sea returns the height of the ocean, or nil if there is none. It is SeaLevel, which with tectonics defaults to 0.
func (p *Planet) Sea() *float64 {
	if p.SeaLevel == nil && p.Tectonics != nil {
		return new(0.0)
	}
	return p.SeaLevel
}
