package erosion

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
)

// Result is a baked filter: a sparse grid of smoothed heights, or of the change that erosion made. It is immutable.
type Result struct {
	Layout
	storesHeights bool // the tiles hold heights above base; otherwise changes in height
	base          float64
	tiles         []*resultTile // nil where the mask does not reach
}

// resultTile is NaN where the filter leaves the ground alone.
type resultTile [TileSide * TileSide]float32

// Bake runs the filter on the ground of a layout. A tile that is wholly outside the mask is nil.
func (f *Filter) Bake(ctx context.Context, settings *brushes.Filter, layout Layout, ground []*TileHeights,
	progress func(done float64),
) (*Result, error) {
	r := &Result{Layout: layout, storesHeights: f.StoresHeights}
	grid := r.gridOf(ground)
	if err := f.Run(ctx, settings, grid, progress); err != nil {
		return nil, err
	}
	r.store(grid, ground)
	return r, nil
}

// Bytes returns the memory that the result holds.
func (r *Result) Bytes() int {
	bytes := 8 * len(r.tiles)
	for _, t := range r.tiles {
		if t != nil {
			bytes += 4 * len(t)
		}
	}
	return bytes
}

// eachRow visits the rows of the tiles that are not nil, with the index of each one's start in the dense grid.
func (r *Result) eachRow(tiles []*TileHeights, visit func(tile, row, at int, heights []float64)) {
	for t, tile := range tiles {
		corner := (t/r.columns*TileSide*r.columns + t%r.columns) * TileSide
		for row := 0; tile != nil && row < TileSide; row++ {
			visit(t, row, corner+row*r.columns*TileSide, tile[row*TileSide:][:TileSide])
		}
	}
}

// gridOf lays the tiles out for a filter, above a base that keeps float32 exact enough on high ground.
func (r *Result) gridOf(tiles []*TileHeights) *Grid {
	g := &Grid{width: r.columns * TileSide, height: r.rows * TileSide, spacing: r.spacing}
	g.heights, g.inside = make([]float32, g.width*g.height), make([]bool, g.width*g.height)
	first := true
	r.eachRow(tiles, func(_, _, at int, heights []float64) {
		for i, h := range heights {
			if math.IsNaN(h) {
				continue
			}
			if first {
				r.base, first = h, false
			}
			g.heights[at+i], g.inside[at+i] = float32(h-r.base), true
		}
	})
	return g
}

// store keeps the filtered grid, continued a little past the mask.
func (r *Result) store(g *Grid, before []*TileHeights) {
	var edge []int
	r.tiles = make([]*resultTile, len(before))
	r.eachRow(before, func(tile, row, at int, heights []float64) {
		for i, h := range heights {
			if math.IsNaN(h) {
				continue
			}
			if !r.storesHeights {
				g.heights[at+i] -= float32(h - r.base)
			}
			if r.ownTile(tile)[row*TileSide+i] = g.heights[at+i]; g.onEdge(at + i) {
				edge = append(edge, at+i)
			}
		}
	})
	for range extrapolatedSamples {
		edge = g.extrapolate(edge)
		for _, at := range edge {
			if !r.storesHeights {
				g.heights[at] = 0
			}
			r.set(at, g.heights[at])
		}
	}
}

var noValue = float32(math.NaN())

func (r *Result) set(at int, value float32) {
	x, y := at%(r.columns*TileSide), at/(r.columns*TileSide)
	r.ownTile(y/TileSide*r.columns + x/TileSide)[y%TileSide*TileSide+x%TileSide] = value
}

var emptyTile = resultTile(slices.Repeat([]float32{noValue}, len(resultTile{})))

// ownTile returns a tile to write to, which it makes if need be.
func (r *Result) ownTile(t int) *resultTile {
	if r.tiles[t] == nil {
		r.tiles[t] = new(emptyTile)
	}
	return r.tiles[t]
}

// sample returns the value at (i, j), which must lie within the layout.
func (r *Result) sample(i, j int) float32 {
	x, y := uint(i), uint(j)
	if tile := r.tiles[y/TileSide*uint(r.columns)+x/TileSide]; tile != nil {
		return tile[y%TileSide*TileSide+x%TileSide]
	}
	return noValue
}

// Change returns the filter's change of height at full strength, for ground of a height at an offset on its frame. All
// are metres. It is NaN outside the mask.
func (r *Result) Change(east, north, height float64) float64 {
	value := r.at(east/r.spacing-float64(r.x*TileSide), north/r.spacing-float64(r.y*TileSide))
	if r.storesHeights {
		return r.base + value - height
	}
	return value
}

// at interpolates bicubically at (x, y), in samples from the first tile's corner. It returns NaN outside the mask.
func (r *Result) at(x, y float64) float64 {
	if !(x >= 1 && y >= 1 && x < float64(r.columns*TileSide-2) && y < float64(r.rows*TileSide-2)) {
		return math.NaN()
	}
	i, j := int(x)-1, int(y)-1
	a, b, c, d := catmullRom(x - float64(i+1))
	row := func(v *[4]float32) float64 {
		return float64(a*float64(v[0])) + float64(b*float64(v[1])) + (float64(c*float64(v[2])) + float64(d*float64(v[3])))
	}
	var rows [4]float64
	tile, column, line := r.tiles[j/TileSide*r.columns+i/TileSide], i%TileSide, j%TileSide
	if tile != nil && column <= TileSide-4 && line <= TileSide-4 {
		for k := range rows {
			rows[k] = row((*[4]float32)(tile[(line+k)*TileSide+column:]))
		}
	} else {
		for k := range rows {
			rows[k] = row(&[4]float32{r.sample(i, j+k), r.sample(i+1, j+k), r.sample(i+2, j+k), r.sample(i+3, j+k)})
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

// Encode writes the result's record in the cache.
func (r *Result) Encode(w *serialization.Writer) {
	w.F64(r.spacing, r.base)
	for _, n := range []int{r.x, r.y, r.columns, r.rows} {
		w.U32(n)
	}
	for _, tile := range r.tiles {
		if w.Bool(tile != nil); tile != nil {
			w.Planes(tile[:])
		}
	}
}

// DecodeResult reads what Encode wrote for a filter on a frame. Faults are left in the reader.
func DecodeResult(in *serialization.Reader, f *Filter, frame shapes.Frame) *Result {
	spacing, base := in.Positive(), in.Finite()
	r := &Result{storesHeights: f.StoresHeights, base: base}
	r.Layout = Layout{frame, spacing, int(int32(in.U32())), int(int32(in.U32())), in.U32(), in.U32()}
	if in.Require(r.columns > 0 && r.rows <= in.Left()/r.columns, "a filter claims more tiles than the file holds"); in.Err() != nil {
		return nil
	}
	r.tiles = make([]*resultTile, r.Tiles())
	for t := range r.tiles {
		if !in.Bool() {
			continue
		}
		if values := in.Planes(len(resultTile{}), true); values != nil {
			r.tiles[t] = (*resultTile)(values)
		}
	}
	return r
}
