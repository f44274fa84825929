package shapes_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func eachGrid(t *testing.T, test func(t *testing.T, g *shapes.Grid, p *terrain.Planet, s *terrain.Shape)) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, _ *testworld.Rand) {
		for _, resolution := range []int{16, 21} {
			test(t, new(shapes.Of(s).Grid(resolution)), p, s)
		}
	})
}

func middleOf(g *shapes.Grid, c shapes.Cell, level int) terrain.Vec {
	return g.Point(c.Face, math.Ldexp(float64(c.X)+0.5, -level), math.Ldexp(float64(c.Y)+0.5, -level))
}

func TestAGridNumbersItsCellsAndLocatesTheirMiddles(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *shapes.Grid, _ *terrain.Planet, _ *terrain.Shape) {
		for index := range g.Len() {
			c := g.Cell(index)
			face, x, y := g.Locate(middleOf(g, c, 0))
			if g.Index(c) != index || face != c.Face || math.Hypot(x-0.5-float64(c.X), y-0.5-float64(c.Y)) > 1e-9 {
				t.Fatalf("cell %d is %v, whose index is %d and whose middle lies at %d, %v, %v", index, c, g.Index(c), face, x, y)
			}
		}
	})
}

func TestAGridCoversItsWorldAndRunsOnPastARim(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *shapes.Grid, p *terrain.Planet, s *terrain.Shape) {
		rng, places, margin := testworld.NewRand(1, p), testworld.Landmarks(p), -1e-9
		if shapes.Of(s).HasRim() {
			margin += shapes.GridMargin
		}
		for range 500 {
			places = append(places, s.Place(s.Scatter(rng.Float64(), rng.Float64())))
		}
		for _, at := range places {
			face, x, y := g.Locate(s.Point(at))
			if min(x, float64(g.Columns)-x) < -1e-9 || min(y, float64(g.Rows)-y) < margin || g.Point(face, x, y).Sub(s.Point(at)).Len() > 1e-6 {
				t.Fatalf("%v lies at %d, %v, %v of %d × %d cells, which is at %v", at, face, x, y, g.Columns, g.Rows, s.Place(g.Point(face, x, y)))
			}
		}
	})
}

func TestAGridsCellsHaveTheWidthAndAreaThatItSays(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *shapes.Grid, _ *terrain.Planet, s *terrain.Shape) {
		total := 0.0
		for index := range g.Len() {
			c := g.Cell(index)
			at := func(x, y float64) terrain.Vec { return g.Point(c.Face, float64(c.X)+x, float64(c.Y)+y) }
			across, along := at(1, 0.5).Sub(at(0, 0.5)), at(0.5, 1).Sub(at(0.5, 0))
			// The area is signed, since a tile's bounds count on y running a quarter turn anticlockwise from x.
			if area := across.Cross(along).Dot(s.Up(at(0.5, 0.5))); math.Abs(area/g.CellArea(c)-1) > 0.01 ||
				min(across.Len(), along.Len()) < 0.69*g.CellWidth || max(across.Len(), along.Len()) > 1.04*g.CellWidth {
				t.Fatalf("cell %v is %v × %v m and %v m², want about %v m and %v m²", c, across.Len(), along.Len(), area, g.CellWidth, g.CellArea(c))
			}
			total += g.CellArea(c)
		}
		if !shapes.Of(s).HasRim() && math.Abs(total/s.Area()-1) > 0.002 {
			t.Errorf("the cells cover %v m², want %v", total, s.Area())
		}
	})
}

func TestWrappingLeadsToTheCellThatIsReallyThere(t *testing.T) {
	eachGrid(t, func(t *testing.T, g *shapes.Grid, _ *terrain.Planet, s *terrain.Shape) {
		const margin = 3
		geometry := shapes.Of(s)
		for level := range 3 {
			columns, rows, width := g.Columns<<level, g.Rows<<level, math.Ldexp(g.CellWidth, -level)
			for face := range g.Faces {
				for y := -margin; y < rows+margin; y++ {
					for x := -margin; x < columns+margin; x++ {
						inside := shapes.Cell{Face: face, X: min(max(x, 0), columns-1), Y: min(max(y, 0), rows-1)}
						exists := x == inside.X || y == inside.Y
						if geometry.HasRim() {
							exists = y == inside.Y && (x == inside.X || geometry.Wraps())
						}
						got, ok := g.Wrap(shapes.Cell{Face: face, X: x, Y: y}, level)
						if ok != exists {
							t.Fatalf("on level %d, whether cell %d, %d of face %d exists is %v", level, x, y, face, ok)
						}
						cells, distance := math.Hypot(float64(x-inside.X), float64(y-inside.Y)), middleOf(g, got, level).Sub(middleOf(g, inside, level)).Len()/width
						if again, _ := g.Wrap(got, level); ok && (again != got || distance < 0.69*cells || distance > 1.04*cells) {
							t.Fatalf("on level %d, cell %d, %d of face %d is %v, which lies %v cells from %v", level, x, y, face, got, distance, inside)
						}
					}
				}
			}
		}
	})
}
