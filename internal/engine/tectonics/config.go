package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// The planet that the model describes, in metres.
const (
	earthRadius         = 6371e3
	earthMountainHeight = 6000
	earthOceanDepth     = 4000
)

// Cells along a face's edge: of a large planet's grid, and of a preview's.
const fullResolution, previewResolution = 256, 56

// Each use of the seed hashes it with its own number.
const (
	plateStream = iota
	motionStream
	terraneStream
	hotspotStream
	surveyStream
	drawnStream
	detailStream
	isletStream
)

// Config is a planet's tectonics, compiled for its shape. It is immutable.
type Config struct {
	shape *terrain.Shape
	grid  shapes.Grid
	seed  uint64
	land  float64
	// km is the length of the model's kilometre on the unit sphere. It is longer on a small world, which so has fewer
	// and broader landforms.
	km float64
	// smallness runs from 0 on a large planet to 1 on a toy world.
	smallness float64
	// These are real metres. lowlandHeight and shelfHeight stand to lowlands and shelves as mountainHeight does to belts.
	sea, mountainHeight, oceanDepth, lowlandHeight, shelfHeight float64

	plates *plates
	detail *detail
}

// NewConfig compiles the settings of a sphere that has tectonics.
func NewConfig(p *terrain.Planet, shape *terrain.Shape) *Config {
	const tectonicsStream = 17 // of the planet's seed
	t, radius := p.Tectonics, shape.Radius()
	c := &Config{
		shape: shape, land: t.Land, sea: *p.Sea(), seed: exact.Hash(exact.Hash(0, uint64(p.Seed)), tectonicsStream),
		mountainHeight: DefaultMountainHeight(radius), oceanDepth: DefaultOceanDepth(radius),
		smallness: exact.Clamp(exact.Log2(2e6/radius)/8, 0, 1),
	}
	if t.Seed != nil {
		c.seed = exact.Hash(0, uint64(*t.Seed))
	}
	usual := c.mountainHeight
	if t.MountainHeight != nil {
		c.mountainHeight = *t.MountainHeight
	}
	if t.OceanDepth != nil {
		c.oceanDepth = *t.OceanDepth
	}
	c.lowlandHeight = exact.Clamp(c.mountainHeight, 0.1*usual, usual)
	c.shelfHeight = min(usual, 6*c.oceanDepth)
	c.km = c.breadth() * 1000 / earthRadius
	c.grid = shapes.Of(shape).Grid(8 * int(math.Round(fullResolution/8/c.breadth())))
	c.plates, c.detail = newPlates(c, t.Plates), newDetail(c)
	return c
}

// Preview returns the same planet on a grid that is quick enough to bake during a drag.
func (c *Config) Preview() *Config {
	preview := *c
	preview.grid = shapes.Of(c.shape).Grid(previewResolution)
	return &preview
}

// DefaultMountainHeight returns the mountain_height that suits a radius. A small world's is a greater share of it.
func DefaultMountainHeight(radius float64) float64 {
	size := radius / earthRadius
	return min(earthMountainHeight*min(exact.Pow(size, 0.45), exact.Pow(size, 0.25)), 0.05*radius)
}

// DefaultOceanDepth returns the ocean_depth that suits a radius.
func DefaultOceanDepth(radius float64) float64 {
	return DefaultMountainHeight(radius) * earthOceanDepth / earthMountainHeight
}

// BakeHash covers the settings that Bake reads, but for the shape.
func (c *Config) BakeHash() uint64 {
	hash := exact.Hash(c.seed, uint64(len(c.plates.list)))
	for _, value := range [...]float64{c.land, c.sea, c.mountainHeight, c.oceanDepth} {
		hash = exact.Hash(hash, math.Float64bits(value))
	}
	return hash
}

// BakeCost estimates the seconds that Bake takes on one core, and the bytes of its result.
func (c *Config) BakeCost() (seconds, bytes float64) {
	return 1e-6 * float64(c.grid.Len()), float64(c.nodeCount() * bytesPerNode)
}

// CellWidth returns that of the grid, in metres.
func (c *Config) CellWidth() float64 { return c.grid.CellWidth }

// breadth is how many times broader the landforms are, for the planet's size, than Earth's.
func (c *Config) breadth() float64 { return 1 + float64(1.3*c.smallness) }

// metres returns the real length of so many of the model's kilometres.
func (c *Config) metres(km float64) float64 { return km * c.km * c.shape.Radius() }

// random returns the generator of one use of the seed.
func (c *Config) random(stream uint64) *random { return &random{seed: exact.Hash(c.seed, stream)} }
