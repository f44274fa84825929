package testworld

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Rand makes random places and brushes for one planet. The same seed gives the same ones.
type Rand struct {
	*rand.Rand
	planet *terrain.Planet
	shape  *terrain.Shape
	masks  []*field.Field
	serial uint64
}

// NewRand returns a seeded generator for a planet.
func NewRand(seed uint64, planet *terrain.Planet) *Rand {
	r := &Rand{Rand: rand.New(rand.NewPCG(seed, 1)), planet: planet, shape: terrain.NewShape(planet)}
	for _, size := range [][2]int{{8, 8}, {16, 5}, {3, 12}} {
		values := make([]float32, size[0]*size[1])
		for i := range values {
			values[i] = r.Float32()
		}
		r.masks = append(r.masks, field.New(size[0], size[1], values))
	}
	return r
}

// Between returns a number spread evenly over low..high.
func (r *Rand) Between(low, high float64) float64 { return low + (high-low)*r.Float64() }

// LogUniform returns a number whose logarithm is spread evenly, so that small ones are as common as large.
func (r *Rand) LogUniform(low, high float64) float64 { return low * math.Pow(high/low, r.Float64()) }

func (r *Rand) oneIn(n int) bool { return r.IntN(n) == 0 }

// Near returns a place within a distance of another.
func (r *Rand) Near(at terrain.Place, distance float64) terrain.Place {
	frame := r.shape.Frame(at)
	sin, cos := math.Sincos(r.Between(0, 2*math.Pi))
	distance *= r.Float64()
	return r.shape.Place(frame.At(distance*sin, distance*cos))
}

// Place returns a place on or near one of the Landmarks, or else anywhere.
func (r *Rand) Place() terrain.Place {
	landmarks := Landmarks(r.planet)
	switch at := landmarks[r.IntN(len(landmarks))]; r.IntN(10) {
	case 0:
		return at
	case 1, 2, 3, 4:
		return r.Near(at, r.LogUniform(1, 1500))
	}
	return r.shape.Place(r.shape.Scatter(r.Float64(), r.Float64()))
}

// Mask returns one of a few small, noisy images.
func (r *Rand) Mask() *field.Field { return r.masks[r.IntN(len(r.masks))] }

// Brush returns a stamp or a straight spline with any effects but a filter, from a metre wide to wider than the world.
func (r *Rand) Brush() *brushes.Brush {
	b := brushes.New()
	r.serial++
	b.Serial, b.Priority, b.Enabled = r.serial, float64(r.IntN(5)), !r.oneIn(20)
	if !r.oneIn(4) {
		b.ID = fmt.Sprintf("%x", r.Uint64())
	}
	r.footprint(&b)
	r.effects(&b)
	return &b
}

// Filter returns a small, quick filter of any kind.
func (r *Rand) Filter() *brushes.Brush {
	b := r.Brush()
	b.Operation = []brushes.Operation{brushes.Smooth, brushes.Thermal, brushes.Hydraulic}[r.IntN(3)]
	b.AffectHeight, b.Radius, b.Border = true, r.LogUniform(20, 300), 0
	b.Filter.Iterations, b.Filter.DropletsPerIteration, b.Filter.TalusAngle = new(2), 200, 3
	b.Filter.Spacing = new(b.Radius / 10)
	for i := range b.Path {
		b.Path[i].At = r.Near(b.Path[0].At, 3*b.Radius)
	}
	return b
}

func (r *Rand) footprint(b *brushes.Brush) {
	b.Radius, b.InnerRatio, b.Opacity = r.LogUniform(0.5, 600), min(r.Between(0, 1.1), 1), min(r.Between(0.1, 1.3), 1)
	if r.oneIn(3) {
		b.Border = b.Radius * r.Float64()
	}
	if r.oneIn(2) {
		b.Falloff = "linear"
	}
	if r.oneIn(8) {
		b.LevelsFromMax = 1 + r.IntN(3)
	}
	switch kind := r.IntN(100); {
	case kind == 0:
		b.At, b.Radius, b.Opacity = new(r.Place()), r.planet.Radius*r.Between(0.5, 3.5), b.Opacity/10
	case kind < 25:
		r.path(b)
	case kind < 50:
		b.At, b.Texture, b.Mask = new(r.Place()), "mask.png", r.Mask()
		b.TextureRotation, b.TextureScale = r.Between(-400, 400), r.LogUniform(0.5, 2)
		b.TextureFlip, b.TextureMasksBiome = r.oneIn(3), !r.oneIn(3)
	default:
		b.At = new(r.Place())
	}
}

func (r *Rand) path(b *brushes.Brush) {
	at, stride := r.Place(), r.LogUniform(5, 1500)
	for range 1 + r.IntN(5) {
		p := brushes.NewPathPoint(at)
		p.Width, p.Strength, p.Height = r.LogUniform(0.5, 2), r.Between(0.2, 1.2), new(r.Between(-50, 200))
		b.Path, at = append(b.Path, p), r.Near(at, stride)
	}
	b.Curve, b.FlattenToPath = "straight", r.oneIn(2)
	b.Closed = len(b.Path) > 2 && r.oneIn(2)
	b.Filled = b.Closed && r.oneIn(2)
	if r.oneIn(3) {
		b.EndFalloff = r.LogUniform(1, stride)
	}
}

func (r *Rand) effects(b *brushes.Brush) {
	operations := []brushes.Operation{
		brushes.Add, brushes.Add, brushes.Subtract, brushes.Multiply, brushes.Flatten, brushes.Cutout, brushes.Fill, brushes.Land, brushes.Sea,
	}
	b.Operation, b.AffectHeight = operations[r.IntN(len(operations))], !r.oneIn(8)
	b.HeightDelta, b.HeightMultiplier, b.FlattenHeight = r.Between(-80, 80), r.Between(-0.5, 1.5), r.Between(-100, 200)
	b.FlattenPlane, b.CutoutThreshold = b.At != nil && b.Radius < 1000 && r.oneIn(2), r.Float64()
	if r.oneIn(10) {
		b.WaterLevel = new(r.Between(0, 200))
	}
	if r.oneIn(3) {
		b.Biome, b.BiomeStrength, b.CellThreshold = r.planet.Biomes[r.IntN(len(r.planet.Biomes))].Name, r.Float64(), r.Float64()
		if r.oneIn(3) {
			b.BiomeApplication = "generation"
		} else if r.oneIn(2) {
			b.BiomeMode = "add"
		}
	}
	for _, channel := range []**brushes.Channel{&b.Color.R, &b.Color.G, &b.Color.B, &b.Color.A} {
		if r.oneIn(6) {
			*channel = &brushes.Channel{Value: r.Float64(), Invert: r.oneIn(2)}
		}
	}
}
