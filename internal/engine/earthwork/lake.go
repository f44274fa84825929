package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// Lake holds a lake's settings.
type Lake struct {
	Depth float64
	// InnerRatio is the share of its half-width that has the full depth.
	InnerRatio float64
	// Level is the highest that its water may stand, or nil.
	Level *float64
}

// Outline is the edge of a lake.
type Outline struct {
	// Path is closed, and ends with its first point. Noise moves the true edge by up to Roughness from it.
	Path      []Vertex
	Roughness float64
	// Insets returns the distance of some points inside the true edge, which is negative outside it.
	Insets func(points []terrain.Vec) []float64
}

// Basin is a planned lake. It is immutable.
type Basin struct {
	// shelf is the distance inside the outline at which the basin has its full depth, and sea the planet's level or −Inf.
	level, depth, shelf, sea float64
}

// Shelf returns the distance inside the outline past which the basin is the same everywhere.
func (b *Basin) Shelf() float64 { return b.shelf }

// Plan fills an outline as high as it holds.
func (l Lake) Plan(site *Site, outline Outline) (*Basin, []Warning) {
	c := newCentreline(site, outline.Path, true)
	brim, inner := c.findBrim(outline), c.innerPoints()
	basin := &Basin{level: brim.level, depth: l.Depth, sea: site.Sea}
	var warnings []Warning
	if l.Level != nil {
		basin.level = min(brim.level, *l.Level)
		over := fault{*l.Level - brim.level, brim.spill}
		warnings = over.appendWarning(warnings, 2*lakeFreeboard, "water_level", "the lake's outline does not hold its water level, so it stands %.1f m lower")
	}
	halfWidth, middle, inside := 0.0, c.stations[0].Point, inner[:0]
	for k, inset := range outline.Insets(inner) {
		if inset > halfWidth {
			halfWidth, middle = inset, inner[k]
		}
		if inset > 0 {
			inside = append(inside, inner[k])
		}
	}
	basin.shelf = max(float64((1-l.InnerRatio)*halfWidth), min(2*postSpacing(site.Shape), halfWidth/2), 1e-6)
	if l.Depth == 0 {
		dry := fault{math.Inf(1), middle}
		for _, ground := range site.Read(inside) {
			dry.size = min(dry.size, ground.Height-basin.level)
		}
		if len(inside) > 0 {
			warnings = dry.appendWarning(warnings, 0, "depth", "the lake holds no water: it digs nothing, and its lowest ground is %.1f m above its level")
		}
	}
	return basin, warnings
}

// innerPoints returns candidates for the inside of a closed line: on chords between its stations, which find the middle
// of a round lake, and just beside it, which find that of a narrow one.
func (c *centreline) innerPoints() (points []terrain.Vec) {
	const spokes, steps = 48, 16
	n := len(c.stations) - 1
	for spoke := range spokes {
		i := spoke * n / spokes
		from, opposite := c.stations[i].Point, c.stations[(i+n/2)%n].Point
		near := min(c.along[n]/(2*math.Pi), MaxSpan(c.site.Shape))
		for step := 1.0; step < steps; step++ {
			chord, _ := c.site.Shape.Drop(from.Add(opposite.Sub(from).Scale(step / steps)))
			near *= 0.7
			points = append(points, chord, moved(c.site.Shape, from, c.right[i], near), moved(c.site.Shape, from, c.right[i], -near))
		}
	}
	return points
}

// Apply digs the basin and fills it. insets has each point's distance inside the outline. Nothing changes outside that.
func (b *Basin) Apply(block *Block, shape *terrain.Shape, insets []float64) {
	lowest, _ := shape.HeightLimits()
	bed := max(b.level-b.depth, lowest)
	for i := block.From; i < block.To; i++ {
		inset, strength := insets[i-block.From], block.strength(i)
		if inset <= 0 || strength == 0 {
			continue
		}
		ground, water := SampleOf(&block.Ground, i, b.sea), b.level
		if b.depth > 0 {
			w := float64(exact.Smoothstep(inset/b.shelf) * strength)
			block.Height[i] = max(min(ground.Height, exact.Mix(ground.Height, bed, w)), ground.underRoad())
			if ground.Water > b.level { // a stream that runs in goes down with its bed
				water = max(exact.Mix(ground.Water, bed, w), b.level)
			}
		} else {
			water = max(ground.Water, b.level)
		}
		switch {
		case water > b.level:
			block.ScalarPlane(batch.Water)[i] = water
		case water > b.sea:
			setWater(&block.Ground, i, water)
		case ground.Water > b.sea:
			setWater(&block.Ground, i, math.NaN())
		}
	}
}

// Encode writes the basin's record in the cache.
func (b *Basin) Encode(w *serialization.Writer) {
	w.F64(b.level, b.depth, b.shelf)
	encodeSea(w, b.sea)
}

// DecodeBasin reads what Encode wrote. A fault is left in the reader.
func DecodeBasin(r *serialization.Reader) *Basin {
	return &Basin{r.Finite(), r.NonNegative(), r.Positive(), decodeSea(r)}
}

func encodeSea(w *serialization.Writer, sea float64) {
	if w.Bool(!math.IsInf(sea, -1)); !math.IsInf(sea, -1) {
		w.F64(sea)
	}
}

func decodeSea(r *serialization.Reader) float64 {
	if r.Bool() {
		return r.Finite()
	}
	return math.Inf(-1)
}
