package material

import (
	"encoding/json"
	"slices"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Rules is a planet's surfaces and tables, compiled. It is immutable.
type Rules struct {
	biomes []biomeRules
	used   []bool // by palette index
	inputs batch.Channels
	apron  float64
}

type biomeRules struct {
	surfaces []surface // the topmost first, and none that another hides everywhere
	table    table     // what lies under them
	// relief and heading are as condition.List.ReadsPosts gives them.
	relief, heading bool
}

type surface struct {
	material uint16
	opacity  float64
	where    *condition.List // nil for everywhere
	// shared is set if another surface has the very same list, which is then evaluated once for both.
	shared bool
}

// Compile returns the rules of settings that pass Check.
func Compile(p *terrain.Planet, shape *terrain.Shape) *Rules {
	r := &Rules{
		biomes: make([]biomeRules, len(p.Biomes)), used: make([]bool, len(builtin.Materials)+len(p.Materials)),
		inputs: batch.Height | batch.BiomeWeights | batch.Painted | batch.Widened,
	}
	lists, users := map[string]*condition.List{}, map[*condition.List]int{}
	compile := func(where []terrain.Condition) *condition.List {
		key, _ := json.Marshal(where) // checked numbers always encode
		if lists[string(key)] == nil {
			lists[string(key)] = condition.Compile(where, p, shape, condition.HardEdges)
		}
		users[lists[string(key)]]++
		return lists[string(key)]
	}
	for i := range p.Biomes {
		settings, b := &p.Biomes[i], &r.biomes[i]
		b.table = table{settings: &settings.Material, parts: partsOf(p, settings), first: uint16(len(r.used)), sea: shapes.SeaLevel(p)}
		r.used = append(r.used, slices.Repeat([]bool{true}, len(b.table.parts))...)
		b.relief = len(settings.Surfaces) == 0
		for _, s := range slices.Backward(settings.Surfaces) {
			own := surface{material: uint16(Index(p, s.Material)), opacity: s.Opacity, where: compile(s.Where)}
			b.surfaces, r.used[own.material] = append(b.surfaces, own), true
			if own.where != nil {
				relief, heading := own.where.ReadsPosts()
				b.relief, b.heading = b.relief || relief, b.heading || heading
				r.inputs, r.apron = r.inputs|own.where.Inputs(), max(r.apron, own.where.SurveyApron())
			} else if coversAll(s) {
				break
			}
		}
	}
	for _, b := range r.biomes {
		for i := range b.surfaces {
			// A survey is made only where its surface shows, which saves more.
			own := &b.surfaces[i]
			own.shared = own.where != nil && users[own.where] > 1 && own.where.SurveyApron() == 0
		}
	}
	return r
}

// Inputs returns the channels that the rules read.
func (r *Rules) Inputs() batch.Channels { return r.inputs }

// Apron returns how far from a point they read the ground in metres, apart from the posts beside it.
func (r *Rules) Apron() float64 { return r.apron }

// Lays reports whether any rule lays an entry of the palette.
func (r *Rules) Lays(index int) bool { return index >= 0 && index < len(r.used) && r.used[index] }

// ReadsPosts is condition.List.ReadsPosts for the rules of some biomes.
func (r *Rules) ReadsPosts(biomes []uint8) (relief, heading bool) {
	for _, biome := range biomes {
		relief, heading = relief || r.biomes[biome].relief, heading || r.biomes[biome].heading
	}
	return relief, heading
}
