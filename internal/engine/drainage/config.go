package drainage

import (
	"fmt"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	// earthRunoff is the discharge of a square metre: 380 mm of rain a year that reaches the rivers.
	earthRunoff = 1.2e-8
	// minPostsPerCell is how many posts a cell of a level must span for that level of the network to be shown.
	minPostsPerCell = 3
	maxNodes        = 7 << 20
)

// Config is a planet's drainage settings, compiled for its shape. It is immutable.
type Config struct {
	terrain.Drainage
	shape *terrain.Shape
	grid  shapes.Grid
	seed  uint64
	// preview leaves out the calibration, which takes a third of a bake and only corrects mean heights, and the care that
	// keeps rivers from touching, which is far finer than a preview shows.
	preview bool
	// sea is the sea level, or −Inf without a sea.
	sea float64
	// finestLevel is the last level of refinement, and postSpacing that of the finest posts.
	finestLevel int
	postSpacing float64
	// runoff is the discharge of a square metre. A small world has more, or it would have only trickles.
	runoff float64
	// minDischarge is the least that makes a stream. A valley with less is dry.
	minDischarge float64
	detail       detailNoise
	// reliefScale multiplies the few thresholds that are heights: 1 on a world of Earth's size, and less on a small one.
	reliefScale float64
}

// NewConfig compiles the settings of a planet that has drainage.
func NewConfig(p *terrain.Planet, shape *terrain.Shape) *Config {
	resolution := DefaultResolution(shape)
	if p.Drainage.Resolution != nil {
		resolution = *p.Drainage.Resolution
	}
	return newConfig(p, shape, resolution)
}

// NewPreviewConfig is NewConfig with a grid that is quick enough to bake during a drag. It returns nil if the real one is.
func NewPreviewConfig(p *terrain.Planet, shape *terrain.Shape) *Config {
	const previewResolution = 112
	if c := newConfig(p, shape, previewResolution); 2*c.Nodes() < NewConfig(p, shape).Nodes() {
		c.preview = true
		return c
	}
	return nil
}

// DefaultResolution grows with the root of the radius, which gives a small world some levels of refinement too. A
// narrow ring gets enough for 12 rows.
func DefaultResolution(shape *terrain.Shape) int {
	resolution := 1.25 * math.Sqrt(shape.Radius())
	if _, height := shapes.Of(shape).FaceSize(); resolution < 12*shapes.CellWidth(shape.Radius(), 1)/height {
		resolution = 12 * shapes.CellWidth(shape.Radius(), 1) / height
	}
	return 16 * int(exact.Clamp(math.Round(resolution/16), 1, 32))
}

func newConfig(p *terrain.Planet, shape *terrain.Shape, resolution int) *Config {
	const drainageStream = 16 // of the planet's seed
	// A cell must have room for a channel and its banks.
	resolution = min(resolution, max(int(shapes.CellWidth(shape.Radius(), 1)/(6*shape.Spacing(shape.MaxLevel()))), 16))
	c := &Config{
		Drainage: *p.Drainage, shape: shape, grid: shapes.Of(shape).Grid(resolution),
		sea:  float64(float32(shapes.SeaLevel(p))), // as beds are stored
		seed: exact.Hash(exact.Hash(0, uint64(p.Seed)), drainageStream), postSpacing: shape.Spacing(shape.MaxLevel()),
	}
	if p.Drainage.Seed != nil {
		c.seed = exact.Hash(0, uint64(*p.Drainage.Seed))
	}
	size := min(math.Sqrt(shape.Area()/(4*math.Pi))/shapes.EarthRadius, 1) // a sphere's radius, as a fraction of Earth's
	c.reliefScale = math.Sqrt(math.Sqrt(size))
	c.runoff = earthRunoff / math.Sqrt(size)
	finestCell := max(110*c.reliefScale*math.Sqrt(c.reliefScale), 2*minPostsPerCell*c.postSpacing)
	for c.cellWidth(c.finestLevel+1) >= finestCell {
		c.finestLevel++
	}
	c.setMinDischarge()
	c.detail = c.newDetailNoise()
	return c
}

func (c *Config) setMinDischarge() {
	// The smallest stream drains 5 km² on Earth. On a small world it is smaller, as the finest valleys are.
	side := max(2200*c.reliefScale*math.Sqrt(c.reliefScale)/math.Sqrt(c.RiverDensity), 2*c.cellWidth(c.finestLevel))
	c.minDischarge = c.runoff * side * side
}

// Check says why the world cannot be drained, if it cannot.
func (c *Config) Check() error {
	if c.Nodes() > maxNodes {
		return fmt.Errorf("drainage: its grid would have %d cells, and the limit is %d: the ring is too long for its radius", c.Nodes(), maxNodes)
	}
	return nil
}

// BakeHash covers the settings that Bake reads. The others only change refinement.
func (c *Config) BakeHash() uint64 {
	hash := exact.Hash(exact.Hash(c.seed, uint64(c.grid.Columns)), math.Float64bits(c.Erosion))
	return exact.Hash(exact.Hash(hash, uint64(kernel.Flag(c.Lakes))), math.Float64bits(c.sea))
}

// Nodes returns the number of cells in the coarse grid.
func (c *Config) Nodes() int { return c.grid.Len() }

// CellWidth returns the width of the coarse grid's cells.
func (c *Config) CellWidth() float64 { return c.grid.CellWidth }

// meanSpacing is the spacing at which the base is read for its mean.
func (c *Config) meanSpacing() float64 { return 0.5 * c.grid.CellWidth }

// AveragedCells returns the grid over whose cells a BaseReader should average the detail that it leaves out, or nil for a preview.
func (c *Config) AveragedCells() *shapes.Grid {
	if c.preview {
		return nil
	}
	return &c.grid
}

func (c *Config) cellWidth(level int) float64 { return c.grid.CellWidth / float64(int(1)<<level) }

// levelFor returns the level of the network that posts so far apart show. A spacing of 0 means the finest posts.
func (c *Config) levelFor(spacing float64) int {
	level := c.finestLevel
	for level > 0 && c.cellWidth(level) < minPostsPerCell*spacing {
		level--
	}
	return level
}

// halfWidth is hydraulic geometry: a channel's width grows with the root of its discharge. The narrowest is 2.5 posts
// wide, so that it is unbroken on the finest level. A dry valley has 0.
func (c *Config) halfWidth(discharge float64) float64 {
	if discharge < c.minDischarge {
		return 0
	}
	natural := min(2.5*c.RiverWidth*math.Sqrt(discharge), 0.2*c.grid.CellWidth)
	return exact.Hypot(natural, min(1.25*c.postSpacing, 0.1*c.cellWidth(c.finestLevel)))
}

// floorHalfWidth returns the half-width of a valley's flat floor: wide for a great river in gentle land, and no more than
// the channel in a gorge. variation is in −1..1.
func (c *Config) floorHalfWidth(halfWidth, sideSlope, gradient, variation float64) float64 {
	// In metres: 60 h^¾ for a stream of half-width h in level land, and more for a great river.
	plain := 60 * math.Sqrt(halfWidth*math.Sqrt(halfWidth)*(1+halfWidth/40)) * (0.5 + float64(0.4*(1+variation)*(1+variation)*(1+variation))) / (1 + float64(22*sideSlope*c.reliefScale) + float64(60*gradient))
	return halfWidth + min(plain*math.Sqrt(c.reliefScale), 0.2*c.grid.CellWidth)
}

// nodePoint returns the jittered node of a cell of a level, and the cell's hash.
func (c *Config) nodePoint(cell shapes.Cell, level int) (terrain.Vec, uint64) {
	const jitter = 0.4 // cells either way
	hash := exact.Hash(exact.Hash(c.seed+uint64(level<<3|cell.Face), uint64(cell.X)), uint64(cell.Y))
	scale := 1 / float64(int(1)<<level)
	x, y := float64(cell.X)+0.5+float64(jitter*signed(hash, 0)), float64(cell.Y)+0.5+float64(jitter*signed(hash, 1))
	return c.grid.Point(cell.Face, x*scale, y*scale), hash
}

// signed returns the k-th of the four numbers in −1..1 that a hash holds.
func signed(hash uint64, k int) float64 { return float64(float64(int16(hash>>(16*k))) / 32768) }
