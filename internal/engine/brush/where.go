package brush

import (
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// where is a brush's conditions. Those on latitude and noise alone are evaluated here. If any reads the ground, the
// pipeline evaluates the list and hands over the factors.
type where struct {
	*condition.List
	settings []terrain.Condition // for the cache and the hash
	planet   *terrain.Planet     // whose seed and biomes they follow
}

// newWhere returns nil for an empty list.
func newWhere(settings []terrain.Condition, planet *terrain.Planet, shape *terrain.Shape) *where {
	if len(settings) == 0 {
		return nil
	}
	return &where{condition.Compile(settings, planet, shape, condition.HardEdges), settings, planet}
}

// encodeContext writes what the conditions take from the planet, for the hash.
func (c *where) encodeContext(w *serialization.Writer) {
	w.U64(uint64(c.planet.Seed))
	for i := range c.settings {
		w.U32(c.planet.BiomeIndex(c.settings[i].Biome) + 1)
	}
}

// GroundConditions returns the primitive's conditions if they read the ground, and otherwise nil. Apply and ApplyClimate
// then take their factors from Scratch.Factors.
func (p *Primitive) GroundConditions() *condition.List {
	if c := p.extras.where; c != nil && c.Inputs() != 0 {
		return c.List
	}
	return nil
}

// TakesShares reports whether, on a coarse level, the primitive's slope and aspect give the share of the fine ground that
// meets them, as a surface's do. A geography brush must be the same whatever bakes from it, and water, holes and
// clearings are all or nothing, so those read the fine ground at each point.
func (p *Primitive) TakesShares() bool {
	list := p.GroundConditions()
	if list == nil || p.geography || p.ChangesClimate() || p.water.present || p.extras.clears || p.writes&^batch.Height != 0 || p.IsEarthwork() {
		return false
	}
	return list.ReadsPostGradient()
}

// eachBlock is the footprint's, with the coverage multiplied by the conditions' factors.
func (p *Primitive) eachBlock(b *batch.Batch, shape *terrain.Shape, s *Scratch, visit func(*block)) {
	if p.extras.where == nil {
		p.footprint.eachBlock(b, shape, s, visit)
		return
	}
	p.footprint.eachBlock(b, shape, s, func(b *block) {
		if p.extras.where.limit(b, s) {
			visit(b)
		}
	})
}

// limit multiplies a block's coverage by the factors, and reports whether any influence is left.
func (c *where) limit(b *block, s *Scratch) bool {
	var factors []float64
	switch {
	case c.Inputs() == 0:
		if s.layer == nil {
			s.layer = new(layer.Scratch)
		}
		factors = s.layerSum[:b.N]
		s.probe.Reset(condition.NoGround(b.shape), b.batch, b.from, b.from+b.N, s.layer)
		c.Factors(&s.probe, factors)
	case s.Factors != nil:
		factors = s.Factors[b.from:][:b.N]
	}
	for i, factor := range factors {
		b.Radial[i] *= factor
	}
	return b.Any()
}

// moment is when a brush first acts, which limits what its conditions can read.
type moment struct {
	beforeHeights, changesClimate, geography bool
}

func momentOf(b *brushes.Brush) moment {
	drawsCoast := b.AffectHeight && (b.Operation == brushes.Land || b.Operation == brushes.Sea)
	return moment{drawsCoast || b.Biome != "" && b.BiomeApplication == "generation", b.ChangesClimate(), b.Stage == brushes.Geography}
}

func (p *Primitive) moment() moment {
	return moment{p.WritesLand() || p.biome.action == biomeGenerate, p.ChangesClimate(), p.geography}
}

// tooEarly says why a measure does not exist yet, or returns "".
func (m moment) tooEarly(by terrain.Measure, planet *terrain.Planet) string {
	var source string
	switch by {
	case terrain.ByLatitude, terrain.ByNoise:
		return ""
	case terrain.ByTemperature, terrain.ByRain:
		source = "the climate"
	case terrain.ByFlow, terrain.ByWater, terrain.ByDeposit:
		source = "the drainage"
	case terrain.ByBiome:
		if planet.BiomeMap.Layout == terrain.ClimateLayout {
			source = `the biomes of layout = "climate"`
		}
	}
	switch {
	case m.beforeHeights:
		return fmt.Sprintf("%s belongs to a later stage: land, sea and generation brushes act before there is any ground, so they can use only latitude and noise", by)
	case source != "" && m.changesClimate:
		return fmt.Sprintf("%s comes with %s, a later stage than this brush's warming and rain_factor: give those a brush of their own", by, source)
	case source != "" && m.geography:
		return fmt.Sprintf(`%s comes with %s, a later stage than a geography brush's: set stage = "surface"`, by, source)
	}
	return ""
}

// checkWhere lists what keeps conditions whose settings are within their ranges from being evaluated at a moment.
func checkWhere(settings []terrain.Condition, m moment, planet *terrain.Planet) (found problems) {
	for i := range settings {
		own := []terrain.Problem{{Key: "by", Message: m.tooEarly(settings[i].By, planet)}}
		if own[0].Message == "" {
			own = settings[i].Check(planet)
		}
		for _, problem := range own {
			found.add(fmt.Sprintf("where[%d].%s", i, problem.Key), "%s", problem.Message)
		}
	}
	return found
}

// Inputs is the channels that some primitives' conditions read, by the stage that evaluates them.
type Inputs struct{ Geography, Climate, Surface batch.Channels }

// Add takes in a primitive's.
func (in *Inputs) Add(p *Primitive) {
	c := p.GroundConditions()
	if c == nil {
		return
	}
	if p.geography {
		in.Geography |= c.Inputs()
	} else {
		in.Surface |= c.Inputs()
	}
	if p.TakesShares() {
		in.Surface |= batch.Hidden
	}
	if p.ChangesClimate() {
		in.Climate |= c.Inputs()
	}
}

// conditionSummary is what follows from the primitives of a set that have GroundConditions.
type conditionSummary struct {
	// all covers every one of them, and shaping those that change the ground's shape or its water.
	all, shaping Inputs
	apron        float64 // the widest
}

// summariseConditions must follow any change to the set.
func (s *Set) summariseConditions() {
	s.conditions = conditionSummary{}
	for _, p := range s.conditioned {
		if s.conditions.all.Add(p); p.Shapes() {
			s.conditions.shaping.Add(p)
		}
		s.conditions.apron = max(s.conditions.apron, p.extras.where.PostApron())
	}
}

// countConditioned adds a primitive that has GroundConditions to their list, or with n below 0 takes it out.
func (s *Set) countConditioned(p *Primitive, n int) {
	if at, found := slices.BinarySearchFunc(s.conditioned, p, comparePrimitives); n > 0 {
		s.conditioned = slices.Insert(s.conditioned, at, p)
	} else if found {
		s.conditioned = slices.Delete(s.conditioned, at, at+1)
	}
}

// Shapes reports whether the primitive has work to do for Shaping.
func (p *Primitive) Shapes() bool {
	return p.writes&^batch.Land != 0 || p.extras.layers != nil && !p.WritesLand() || p.water.present || p.extras.erosion != nil
}

// ConditionInputs returns what the conditions of all the primitives read.
func (s *Set) ConditionInputs() Inputs { return s.conditions.all }

// ShapingInputs returns the channels on which conditions make the heights of the geography or the surface brushes depend.
func (s *Set) ShapingInputs(geography bool) batch.Channels {
	shaping, all := s.conditions.shaping.Surface, s.conditions.all.Surface
	if geography {
		shaping, all = s.conditions.shaping.Geography, s.conditions.all.Geography
	}
	if shaping&batch.BiomeWeights != 0 { // and so on whatever the paint depends on
		return all
	}
	return shaping
}

// heightsFollowPaint reports whether a brush that only paints or floods can change the heights, through a later condition.
func (s *Set) heightsFollowPaint() bool {
	return (s.conditions.shaping.Geography|s.conditions.shaping.Surface)&(batch.BiomeWeights|batch.WaterDistance) != 0
}

// ConditionApron returns how far from a point any primitive's conditions survey the heights, in metres.
func (s *Set) ConditionApron() float64 { return s.conditions.apron }

// ConditionReach returns how far conditions carry a change of the ground into a ball or out of it, in metres. A change
// passes through one survey of the heights and then one search for water, however many brushes are stacked.
func (s *Set) ConditionReach(b terrain.Ball) float64 {
	var shore, survey float64
	for _, p := range s.conditioned {
		if own := p.extras.where.ShoreApron(); own > shore && p.bounds.Touches(widened(b, own+s.conditions.apron)) {
			shore = own
		}
	}
	for _, p := range s.conditioned {
		if own := p.extras.where.PostApron(); own > survey && p.bounds.Touches(widened(b, own+shore)) {
			survey = own
		}
	}
	return shore + survey
}

func widened(b terrain.Ball, metres float64) terrain.Ball {
	b.Radius += metres
	return b
}
