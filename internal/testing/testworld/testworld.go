// Package testworld makes planets and brushes for tests: plain ones whose ground is known, and seeded random ones that
// use every setting in the awkward places.
package testworld

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Shapes names each form of world that Level and Varied make.
var Shapes = []string{"sphere", "ring", "outside", "flat"}

// Level returns a world of one of the Shapes whose ground is at one height everywhere. Its second biome, Desert, lies
// 40 m higher and is not natural.
func Level(shape string, height float64) *terrain.Planet {
	p := terrain.NewPlanet()
	p.Shape, p.Length = terrain.ShapeKind(shape), 4000
	if shape == "outside" {
		p.Shape, p.Outside = terrain.Ring, true
	}
	desert := terrain.NewBiome()
	desert.Name, desert.Natural, desert.BaseHeight, desert.GroundClass = "Desert", false, height+40, 7
	p.Biomes[0].BaseHeight = height
	p.Biomes = append(p.Biomes, desert)
	return &p
}

// Varied returns a world of one of the Shapes with continents, a sea and six unlike biomes.
func Varied(shape string) *terrain.Planet {
	p := Level(shape, 0)
	p.SeaLevel, p.Biomes = new(0.0), nil
	p.Continents = &terrain.Continents{Wavelength: 5000, Threshold: 0.2, Blend: 0.2, OceanDepth: 150}
	for i, name := range []string{"Plains", "Desert", "Forest", "Peaks", "Ice", "Marsh"} {
		share := float64(i) / 5
		b, relief := terrain.NewBiome(), terrain.NewLayer()
		relief.Amplitude, relief.Wavelength, relief.Octaves = 20+200*share, 900+300*float64(i), 4
		b.Name, b.BaseHeight, b.GroundClass, b.Layers = name, 10+100*share, 10+i, []terrain.Layer{relief}
		b.Climate = terrain.Climate{Temperature: 0.2 + 0.3*float64(i%3), Moisture: 0.35 + 0.3*float64(i/3)}
		b.VertexColor = [4]float64{share, 1 - share, 0.5, 1}
		p.Biomes = append(p.Biomes, b)
	}
	return p
}

// Stamp returns a default stamp at a place, modified by change.
func Stamp(at terrain.Place, change func(b *brushes.Brush)) *brushes.Brush {
	b := brushes.New()
	b.At = &at
	change(&b)
	return &b
}

// Spline returns a default straight spline through some places, modified by change.
func Spline(places []terrain.Place, change func(b *brushes.Brush)) *brushes.Brush {
	b := brushes.New()
	b.Curve = "straight"
	for _, at := range places {
		b.Path = append(b.Path, brushes.NewPathPoint(at))
	}
	change(&b)
	return &b
}

// InFileOrder gives brushes their serials, and returns them.
func InFileOrder(list ...*brushes.Brush) []*brushes.Brush {
	for i, b := range list {
		b.Serial = uint64(i)
	}
	return list
}

// Landmarks returns a world's edge cases: poles, cube edges and corners, seams and rims.
func Landmarks(p *terrain.Planet) []terrain.Place {
	switch p.Shape {
	case terrain.Ring:
		return []terrain.Place{{0, 0}, {0, 180}, {0, -180}, {p.Length / 2, 90}, {-p.Length / 2, 180}}
	case terrain.Flat:
		return []terrain.Place{{0, 0}, {p.Radius, 0}, {0, -p.Radius}, {p.Radius / 2, p.Radius / 2}}
	default:
		const corner = 35.264389682754654
		return []terrain.Place{{90, 0}, {-90, 70}, {0, 45}, {45, 0}, {corner, 45}, {-corner, -135}, {0, 180}, {60, -180}}
	}
}
