package primitive

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Outcome is a baked filter: a sparse grid of smoothed heights, or of the change that erosion made. It is immutable.
type Outcome struct {
	input    uint64 // the hash of what it was baked from
	replaces bool   // it holds heights above base, and not changes
	base     float64
	frame    shapes.Frame
	spacing  float64
	tileRange
	tiles []*outcomeTile // row by row, southern first; nil where the mask does not reach
}

// outcomeTile is NaN where the filter has nothing to say.
type outcomeTile [tileSide * tileSide]float32

// Bytes returns the memory that the outcome holds.
func (o *Outcome) Bytes() int {
	bytes := 8 * len(o.tiles)
	for _, t := range o.tiles {
		if t != nil {
			bytes += 4 * len(t)
		}
	}
	return bytes
}

// eachSample visits the samples inside the mask, with their indices in the dense grid.
func (o *Outcome) eachSample(tiles []*tileHeights, visit func(at int, height float64)) {
	for t, tile := range tiles {
		if tile == nil {
			continue
		}
		corner := (t/o.columns*tileSide*o.columns + t%o.columns) * tileSide
		for k, h := range tile {
			if !math.IsNaN(h) {
				visit(corner+k/tileSide*o.columns*tileSide+k%tileSide, h)
			}
		}
	}
}

// gridOf lays the tiles out for a filter, above a base that keeps float32 exact enough on high ground.
func (o *Outcome) gridOf(tiles []*tileHeights) *filterGrid {
	g := &filterGrid{width: o.columns * tileSide, height: o.rows * tileSide, spacing: o.spacing}
	g.heights, g.inside = make([]float32, g.width*g.height), make([]bool, g.width*g.height)
	first := true
	o.eachSample(tiles, func(at int, h float64) {
		if first {
			o.base, first = h, false
		}
		g.heights[at], g.inside[at] = float32(h-o.base), true
	})
	return g
}

// keep stores the filtered grid, continued a little past the mask.
func (o *Outcome) keep(g *filterGrid, before []*tileHeights) {
	var edge []int
	o.tiles = make([]*outcomeTile, len(before))
	o.eachSample(before, func(at int, h float64) {
		if !o.replaces {
			g.heights[at] -= float32(h - o.base)
		}
		o.set(at, g.heights[at])
		if g.onEdge(at) {
			edge = append(edge, at)
		}
	})
	for range gridMargin {
		edge = g.grow(edge)
		for _, at := range edge {
			if !o.replaces {
				g.heights[at] = 0
			}
			o.set(at, g.heights[at])
		}
	}
}

var gap = float32(math.NaN())

func (o *Outcome) set(at int, value float32) {
	x, y := at%(o.columns*tileSide), at/(o.columns*tileSide)
	tile := &o.tiles[y/tileSide*o.columns+x/tileSide]
	if *tile == nil {
		*tile = new(outcomeTile)
		for k := range *tile {
			(*tile)[k] = gap
		}
	}
	(*tile)[y%tileSide*tileSide+x%tileSide] = value
}

// sample takes coordinates within the range of tiles.
func (o *Outcome) sample(i, j int) float32 {
	x, y := uint(i), uint(j)
	if tile := o.tiles[y/tileSide*uint(o.columns)+x/tileSide]; tile != nil {
		return tile[y%tileSide*tileSide+x%tileSide]
	}
	return gap
}

// filter applies the outcome to the block in s.coverage. Where there is none, the height stays.
func (o *Outcome) filter(b *procedural.Batch, from int, strength float64, shape *terrain.Shape, s *Scratch) {
	if o == nil {
		return
	}
	c := &s.coverage
	o.frame.Offsets(b.Points.Slice(from, from+c.n), s.east[:], s.north[:])
	low, high := shape.HeightLimits()
	heights := b.Height[from:][:c.n]
	for i, h := range heights {
		share := float64(strength * c.share(i))
		if share == 0 {
			continue
		}
		value := o.at(s.east[i]/o.spacing-float64(o.x*tileSide), s.north[i]/o.spacing-float64(o.y*tileSide))
		if math.IsNaN(value) {
			continue
		}
		if o.replaces {
			value = o.base + value - h
		}
		heights[i] = exact.Clamp(h+float64(value*share), low, high)
	}
}

// at interpolates so many samples from the first tile's corner, or returns NaN.
func (o *Outcome) at(x, y float64) float64 {
	if !(x >= 1 && y >= 1 && x < float64(o.columns*tileSide-2) && y < float64(o.rows*tileSide-2)) {
		return math.NaN()
	}
	i, j := int(x)-1, int(y)-1
	a, b, c, d := catmullRom(x - float64(i+1))
	row := func(v *[4]float32) float64 {
		return float64(a*float64(v[0])) + float64(b*float64(v[1])) + (float64(c*float64(v[2])) + float64(d*float64(v[3])))
	}
	var rows [4]float64
	tile, column, line := o.tiles[j/tileSide*o.columns+i/tileSide], i%tileSide, j%tileSide
	if tile != nil && column <= tileSide-4 && line <= tileSide-4 {
		for k := range rows {
			rows[k] = row((*[4]float32)(tile[(line+k)*tileSide+column:]))
		}
	} else {
		for k := range rows {
			rows[k] = row(&[4]float32{o.sample(i, j+k), o.sample(i+1, j+k), o.sample(i+2, j+k), o.sample(i+3, j+k)})
		}
	}
	e, f, g, h := catmullRom(y - float64(j+1))
	return float64(e*rows[0]) + float64(f*rows[1]) + (float64(g*rows[2]) + float64(h*rows[3]))
}

// catmullRom weighs four evenly spaced samples for a place t of the way between the middle two.
func catmullRom(t float64) (first, second, third, last float64) {
	bend, eased := float64(0.5*t*(t-1)), float64(t*t*(3-(t+t)))
	first, last = float64(bend*(1-t)), float64(bend*t)
	return first, 1 - eased - last, eased - first, last
}
