package script

import (
	"errors"
	"fmt"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/base/exact"
)

const defaultSeed = 1

func randomFunctions() []Function {
	return []Function{
		function("seed(n)", "Starts the random numbers afresh. A script begins with seed(1).", seed),
		function("random()", "A number from 0 up to 1.", random),
		function("uniform(low, high)", "A number from low up to high.", uniform),
		function("randint(low, high)", "A whole number from low to high, both included.", randomInt),
		function("choice(list)", "One element of a list.", choice),
		function("random_place()", "A place on the planet, evenly by area.", randomPlace),
	}
}

func seed(c call) (starlark.Value, error) {
	var n int64
	err := c.unpack("n", &n)
	c.pcg.Seed(uint64(n), 0)
	return starlark.None, err
}

func random(c call) (starlark.Value, error) { return starlark.Float(c.random.Float64()), c.unpack() }

func uniform(c call) (starlark.Value, error) {
	var low, high number
	err := c.unpack("low", &low, "high", &high)
	return starlark.Float(exact.Mix(float64(low), float64(high), c.random.Float64())), err
}

func randomInt(c call) (starlark.Value, error) {
	var low, high int64
	if err := c.unpack("low", &low, "high", &high); err != nil {
		return nil, err
	} else if high < low || high-low+1 <= 0 {
		return nil, fmt.Errorf("cannot choose from %d to %d", low, high)
	}
	return starlark.MakeInt64(low + c.random.Int64N(high-low+1)), nil
}

func choice(c call) (starlark.Value, error) {
	var list starlark.Indexable
	if err := c.unpack("list", &list); err != nil {
		return nil, err
	} else if list.Len() == 0 {
		return nil, errors.New("the list is empty")
	}
	return list.Index(c.random.IntN(list.Len())), nil
}

func randomPlace(c call) (starlark.Value, error) {
	shape := c.planet.Shape()
	return placeValue(shape.Place(shape.Scatter(c.random.Float64(), c.random.Float64()))), c.unpack()
}
