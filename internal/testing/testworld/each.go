package testworld

import (
	"testing"

	"example.com/planetview/terrain"
)

// EachShape runs a test on the varied planet of every shape.
func EachShape(t *testing.T, test func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *Rand)) {
	for _, name := range Shapes {
		p := Varied(name)
		t.Run(name, func(t *testing.T) { test(t, p, terrain.NewShape(p), NewRand(1, p)) })
	}
}
