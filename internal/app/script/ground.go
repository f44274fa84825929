package script

import (
	"errors"
	"math"
	"reflect"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

func groundFunctions() []Function {
	return []Function{
		function("sample(at)", "The ground at a place: its height, hole, biome (the heaviest), paint, color, ground_class, water, discharge and climate.", sample),
		function("sample_materials(at)", "The materials at a place: a dict of up to four names and their weights out of 255, heaviest first.", sampleMaterials),
		function("rivers(at = None, radius = None, min_discharge = None)", "The natural rivers within a radius of a place, or anywhere, greatest first.", rivers),
		function("lakes()", "The natural lakes: each has its level, and places under its water.", lakes),
		function("distance(a, b)", "The metres from one place to another, over the smooth surface.", distance),
		function("bearing(a, b)", "The heading from one place to another, in degrees clockwise from north.", bearing),
		function("between(a, b, t)", "The place a share t of the shortest way from a to b.", between),
		function("travel(at, heading, metres)", "The place that one reaches by going straight on from another.", travel),
		function("begin()", "Opens a bulk edit, in which sample sees none of the edits. Bulk edits nest.", begin),
		function("commit()", "Lets sample see the edits so far, without ending the bulk edit.", commit),
		function("end()", "Closes a bulk edit.", end),
	}
}

func (c call) place() *place { return &place{shape: c.planet.Shape()} }

// ground returns the planet with the script's edits so far, or in a bulk edit as it was before that. Given
// some points, it is exact only there.
func (r *run) ground(points ...terrain.Vec) (*ground.Snapshot, error) {
	if r.bulkDepth == 0 {
		if _, err := r.planet.Compile(); err != nil {
			return nil, err
		}
	}
	if pending, _ := r.planet.Ground().Baking(); pending > 0 && r.Bake != nil {
		return r.Bake(r.ctx, r.planet.Ground(), points)
	}
	if points != nil {
		return r.planet.Ground().ExactAt(r.ctx, points, r.planet.Shape().MaxLevel())
	}
	return r.planet.Ground().Exact(r.ctx)
}

func sample(c call) (starlark.Value, error) {
	at := c.place()
	if err := c.unpack("at", at); err != nil {
		return nil, err
	}
	snapshot, err := c.ground(at.point())
	if err != nil {
		return nil, err
	}
	s, biomes := snapshot.Sample(at.at), snapshot.Settings().Biomes
	paint := new(starlark.Dict)
	for _, share := range s.Paint[:s.Paint.Pairs()] {
		_ = paint.SetKey(starlark.String(biomes[share.Biome].Name), starlark.MakeInt(int(share.Weight))) // a string is always a valid key
	}
	var water starlark.Value = starlark.None
	if s.HasWater {
		water = starlark.Float(s.Water)
	}
	color := [4]int{int(s.Color[0]), int(s.Color[1]), int(s.Color[2]), int(s.Color[3])}
	return starlarkstruct.FromStringDict(starlark.String("sample"), starlark.StringDict{
		"height": starlark.Float(s.Height), "hole": starlark.Bool(s.Hole), "biome": starlark.String(biomes[s.Paint[0].Biome].Name),
		"paint": paint, "color": toStarlark(reflect.ValueOf(color)), "ground_class": starlark.MakeInt(int(s.Class)), "water": water,
		"discharge": starlark.Float(s.Discharge), "climate": climateValue(snapshot.Climates([]terrain.Vec{at.point()}, []float64{s.Height})),
	}), nil
}

func sampleMaterials(c call) (starlark.Value, error) {
	at := c.place()
	if err := c.unpack("at", at); err != nil {
		return nil, err
	}
	snapshot, err := c.ground(at.point())
	if err != nil {
		return nil, err
	}
	var cover [1]ground.Cover
	snapshot.SampleCover([]terrain.Vec{at.point()}, 0, snapshot.Shape().MaxLevel(), make([]ground.Sample, 1), cover[:])
	weights, palette := new(starlark.Dict), snapshot.Palette()
	for _, share := range cover[0][:cover[0].Pairs()] {
		_ = weights.SetKey(starlark.String(palette[share.Material].Name), starlark.MakeInt(int(share.Weight))) // a string is always a valid key
	}
	return weights, nil
}

// climateValue returns the first of some climates, or None.
func climateValue(climates []ground.Climate) starlark.Value {
	if climates == nil {
		return starlark.None
	}
	c := climates[0]
	return starlarkstruct.FromStringDict(starlark.String("climate"), starlark.StringDict{
		"temperature": starlark.Float(c.Temperature), "rain": starlark.Float(c.Rain), "koppen": starlark.String(c.Koppen),
	})
}

func distance(c call) (starlark.Value, error) {
	a, b := c.place(), c.place()
	if err := c.unpack("a", a, "b", b); err != nil {
		return nil, err
	}
	return starlark.Float(a.shape.Distance(a.point(), b.point())), nil
}

func bearing(c call) (starlark.Value, error) {
	a, b := c.place(), c.place()
	if err := c.unpack("a", a, "b", b); err != nil {
		return nil, err
	}
	frame := a.shape.Frame(a.at)
	return starlark.Float(math.Mod(exact.Atan2(frame.Offset(b.point()))/exact.Degree+360, 360)), nil
}

func between(c call) (starlark.Value, error) {
	a, b := c.place(), c.place()
	var t number
	if err := c.unpack("a", a, "b", b, "t", &t); err != nil {
		return nil, err
	}
	return placeValue(a.shape.Place(a.shape.Between(a.point(), b.point(), float64(t)))), nil
}

func travel(c call) (starlark.Value, error) {
	at := c.place()
	var heading, metres number
	if err := c.unpack("at", at, "heading", &heading, "metres", &metres); err != nil {
		return nil, err
	}
	frame := at.shape.Frame(at.at)
	east, north := exact.SinCosDegrees(float64(heading))
	return placeValue(at.shape.Place(frame.At(float64(east*float64(metres)), float64(north*float64(metres))))), nil
}

func begin(c call) (starlark.Value, error) {
	if c.bulkDepth++; c.bulkDepth == 1 {
		return commit(c)
	}
	return starlark.None, c.unpack()
}

func commit(c call) (starlark.Value, error) {
	for _, p := range c.doc.Planets() {
		if _, err := p.Compile(); err != nil {
			return nil, err
		}
	}
	return starlark.None, c.unpack()
}

func end(c call) (starlark.Value, error) {
	if c.bulkDepth--; c.bulkDepth < 0 {
		return nil, errors.New("no bulk edit has begun")
	}
	return starlark.None, c.unpack()
}
