package testworld

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Dice makes random places and brushes for one planet. The same seed gives the same ones.
type Dice struct {
	*rand.Rand
	planet *terrain.Planet
	shape  *terrain.Shape
	masks  []*field.Field
	serial uint64
}

// NewDice returns dice for a planet.
func NewDice(seed uint64, planet *terrain.Planet) *Dice {
	d := &Dice{Rand: rand.New(rand.NewPCG(seed, 1)), planet: planet, shape: terrain.NewShape(planet)}
	for _, size := range [][2]int{{8, 8}, {16, 5}, {3, 12}} {
		values := make([]float32, size[0]*size[1])
		for i := range values {
			values[i] = d.Float32()
		}
		d.masks = append(d.masks, field.New(size[0], size[1], values))
	}
	return d
}

// Between returns a number spread evenly over low..high.
func (d *Dice) Between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// Size returns a number whose logarithm is spread evenly, so that small ones are as common as large.
func (d *Dice) Size(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d *Dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// Near returns a place within a distance of another.
func (d *Dice) Near(at terrain.Place, distance float64) terrain.Place {
	frame := d.shape.Frame(at)
	sin, cos := math.Sincos(d.Between(0, 2*math.Pi))
	distance *= d.Float64()
	return d.shape.Place(frame.At(distance*sin, distance*cos))
}

// Place returns a place on or near one of the Landmarks, or else anywhere.
func (d *Dice) Place() terrain.Place {
	landmarks := Landmarks(d.planet)
	switch at := landmarks[d.IntN(len(landmarks))]; d.IntN(10) {
	case 0:
		return at
	case 1, 2, 3, 4:
		return d.Near(at, d.Size(1, 1500))
	}
	return d.shape.Place(d.shape.Scatter(d.Float64(), d.Float64()))
}

// Mask returns one of a few small, noisy images.
func (d *Dice) Mask() *field.Field { return d.masks[d.IntN(len(d.masks))] }

// Brush returns a stamp or a straight spline with any effects but a filter, from a metre wide to wider than the world.
func (d *Dice) Brush() *brushes.Brush {
	b := brushes.New()
	d.serial++
	b.Serial, b.Priority, b.Enabled = d.serial, float64(d.IntN(5)), !d.oneIn(20)
	if !d.oneIn(4) {
		b.ID = fmt.Sprintf("%x", d.Uint64())
	}
	d.footprint(&b)
	d.effects(&b)
	return &b
}

// Filter returns a small, quick filter of any kind.
func (d *Dice) Filter() *brushes.Brush {
	b := d.Brush()
	b.Operation = []brushes.Operation{brushes.Smooth, brushes.Thermal, brushes.Hydraulic}[d.IntN(3)]
	b.AffectHeight, b.Radius, b.Border = true, d.Size(20, 300), 0
	b.Filter.Iterations, b.Filter.DropletsPerIteration, b.Filter.TalusAngle = new(2), 200, 3
	b.Filter.Spacing = new(b.Radius / 10)
	for i := range b.Path {
		b.Path[i].At = d.Near(b.Path[0].At, 3*b.Radius)
	}
	return b
}

func (d *Dice) footprint(b *brushes.Brush) {
	b.Radius, b.InnerRatio, b.Opacity = d.Size(0.5, 600), min(d.Between(0, 1.1), 1), min(d.Between(0.1, 1.3), 1)
	if d.oneIn(3) {
		b.Border = b.Radius * d.Float64()
	}
	if d.oneIn(2) {
		b.Falloff = "linear"
	}
	if d.oneIn(8) {
		b.LevelsFromMax = 1 + d.IntN(3)
	}
	switch kind := d.IntN(100); {
	case kind == 0:
		b.At, b.Radius, b.Opacity = new(d.Place()), d.planet.Radius*d.Between(0.5, 3.5), b.Opacity/10
	case kind < 25:
		d.path(b)
	case kind < 50:
		b.At, b.Texture, b.Mask = new(d.Place()), "mask.png", d.Mask()
		b.TextureRotation, b.TextureScale = d.Between(-400, 400), d.Size(0.5, 2)
		b.TextureFlip, b.TextureMasksBiome = d.oneIn(3), !d.oneIn(3)
	default:
		b.At = new(d.Place())
	}
}

func (d *Dice) path(b *brushes.Brush) {
	at, stride := d.Place(), d.Size(5, 1500)
	for range 1 + d.IntN(5) {
		p := brushes.NewPathPoint(at)
		p.Width, p.Strength, p.Height = d.Size(0.5, 2), d.Between(0.2, 1.2), new(d.Between(-50, 200))
		b.Path, at = append(b.Path, p), d.Near(at, stride)
	}
	b.Curve, b.FlattenToPath = "straight", d.oneIn(2)
	b.Closed = len(b.Path) > 2 && d.oneIn(2)
	b.Filled = b.Closed && d.oneIn(2)
	if d.oneIn(3) {
		b.EndFalloff = d.Size(1, stride)
	}
}

func (d *Dice) effects(b *brushes.Brush) {
	operations := []brushes.Operation{
		brushes.Add, brushes.Add, brushes.Subtract, brushes.Multiply, brushes.Flatten, brushes.Cutout, brushes.Fill, brushes.Land, brushes.Sea,
	}
	b.Operation, b.AffectHeight = operations[d.IntN(len(operations))], !d.oneIn(8)
	b.HeightDelta, b.HeightMultiplier, b.FlattenHeight = d.Between(-80, 80), d.Between(-0.5, 1.5), d.Between(-100, 200)
	b.FlattenPlane, b.CutoutThreshold = b.At != nil && b.Radius < 1000 && d.oneIn(2), d.Float64()
	if d.oneIn(10) {
		b.WaterLevel = new(d.Between(0, 200))
	}
	if d.oneIn(3) {
		b.Biome, b.BiomeStrength, b.CellThreshold = d.planet.Biomes[d.IntN(len(d.planet.Biomes))].Name, d.Float64(), d.Float64()
		if d.oneIn(3) {
			b.BiomeApplication = "generation"
		} else if d.oneIn(2) {
			b.BiomeMode = "add"
		}
	}
	for _, channel := range []**brushes.Channel{&b.Color.R, &b.Color.G, &b.Color.B, &b.Color.A} {
		if d.oneIn(6) {
			*channel = &brushes.Channel{Value: d.Float64(), Invert: d.oneIn(2)}
		}
	}
}
