package script

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

func rivers(c call) (starlark.Value, error) {
	at, radius, minDischarge := c.place(), number(math.NaN()), number(math.NaN())
	at.at[0] = math.NaN()
	if err := c.unpack("at??", at, "radius??", &radius, "min_discharge??", &minDischarge); err != nil {
		return nil, err
	}
	var q ground.RiverQuery
	switch {
	case math.IsNaN(at.at[0]) != math.IsNaN(float64(radius)):
		return nil, errors.New("give both at and radius, or neither")
	case radius <= 0:
		return nil, fmt.Errorf("radius must be above 0, not %g", radius)
	case minDischarge < 0:
		return nil, fmt.Errorf("min_discharge must be 0 or more, not %g", minDischarge)
	case radius > 0:
		q.Bounds = terrain.Ball{Center: at.point(), Radius: float64(radius)}
		q.Contains = func(point terrain.Vec) bool { return at.shape.Distance(q.Bounds.Center, point) <= float64(radius) }
	}
	if minDischarge >= 0 {
		q.MinDischarge = max(float64(minDischarge), math.SmallestNonzeroFloat64) // a query's 0 is the default
	}
	snapshot, err := c.ground()
	if err != nil {
		return nil, err
	}
	found, err := snapshot.Rivers(c.ctx, q)
	if err != nil {
		return nil, err
	}
	list := make([]starlark.Value, len(found))
	for i, r := range found {
		list[i] = riverValue(snapshot.Shape(), i, r)
	}
	return starlark.NewList(list), nil
}

func riverValue(shape *terrain.Shape, index int, r ground.River) starlark.Value {
	path, water := make(starlark.Tuple, len(r.Vertices)), make(starlark.Tuple, len(r.Vertices))
	for k, v := range r.Vertices {
		path[k], water[k] = placeValue(shape.Place(v.Point)), millimetreValue(v.Level)
	}
	var into starlark.Value = starlark.String(r.Mouth)
	if r.Mouth == ground.IntoRiver {
		into = starlark.MakeInt(r.Receiver)
	}
	last := r.Vertices[len(r.Vertices)-1]
	return starlarkstruct.FromStringDict(starlark.String("river"), starlark.StringDict{
		"id": starlark.MakeInt(index), "into": into, "path": path, "water": water,
		"discharge": starlark.Float(last.Discharge), "width": starlark.Float(last.Width), "area": starlark.Float(last.Area / 1e6),
	})
}

func lakes(c call) (starlark.Value, error) {
	if err := c.unpack(); err != nil {
		return nil, err
	}
	snapshot, err := c.ground()
	if err != nil {
		return nil, err
	}
	var list []starlark.Value
	for _, lake := range snapshot.Lakes() {
		places := make(starlark.Tuple, len(lake.Nodes))
		for k, node := range lake.Nodes {
			places[k] = placeValue(snapshot.Shape().Place(node))
		}
		list = append(list, starlarkstruct.FromStringDict(starlark.String("lake"), starlark.StringDict{
			"level": millimetreValue(lake.Level), "places": places,
		}))
	}
	return starlark.NewList(list), nil
}

// millimetreValue rounds a height as samples do.
func millimetreValue(metres float64) starlark.Value {
	return starlark.Float(math.Round(metres*1000)/1000 + 0)
}
