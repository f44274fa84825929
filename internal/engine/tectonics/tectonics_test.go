package tectonics

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/base/facegrid"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func config(radius float64, change func(p *terrain.Planet)) *Config {
	p := new(terrain.NewPlanet())
	p.Radius, p.Tectonics = radius, new(terrain.NewTectonics())
	if change != nil {
		change(p)
	}
	return NewConfig(p, terrain.NewShape(p))
}

func baked(t *testing.T, c *Config) *Crust {
	t.Helper()
	crust, err := Bake(t.Context(), c, nil, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return crust
}

func heightsAt(c *Crust, points []terrain.Vec, finest float64) []float64 {
	var b batch.Batch
	b.Reset(len(points), finest)
	b.Clear(len(points))
	for i, p := range points {
		b.SetPoint(i, p)
	}
	c.Apply(&b, new(Scratch))
	return b.Height
}

func spreadPoints(c *Config, n int) []terrain.Vec {
	points := make([]terrain.Vec, n)
	for i := range points {
		points[i] = c.shape.Spread(i, n)
	}
	return points
}

func shareBetween(heights []float64, low, high float64) float64 {
	count := 0
	for _, h := range heights {
		if low < h && h <= high {
			count++
		}
	}
	return float64(count) / float64(len(heights))
}

func TestTheLandHasItsShareForAnySettings(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for k, land := range []float64{0, 0, 1e-9, 0.02, 0.15, 0.3, 0.5, 0.7, 0.9, 0.97, 1, 1} {
		c := config([]float64{10, 1000, 9000}[k%3], func(p *terrain.Planet) {
			p.Seed, p.SeaLevel = int64(k), new(float64(k%4)-1)
			p.Tectonics.Land, p.Tectonics.Plates = land, []int{1, 2, 12, 40, 100}[k%5]
			if k%2 == 1 {
				p.Tectonics.MountainHeight, p.Tectonics.OceanDepth = new([]float64{0, 3, 1e5}[r.IntN(3)]), new([]float64{0.1, 50, 1e5}[r.IntN(3)])
			}
		})
		heights := heightsAt(baked(t, c), spreadPoints(c, 50000), 0)
		tolerance := 0.03
		if land == 0 || land == 1 {
			tolerance = 0
		}
		above, below := shareBetween(heights, c.scale.Datum, 1e7), shareBetween(heights, -1e7, c.scale.Datum)
		if math.Abs(above-land) > tolerance || math.Abs(above+below-1) > 1e-9 {
			t.Errorf("planet %d has %v above the sea and %v below, for land = %v", k, above, below, land)
		}
	}
}

func TestEarthSizedPlanetsHaveEarthsHypsometryAndPreviewsLikeThem(t *testing.T) {
	for seed := range int64(2) {
		c := config(shapes.EarthRadius, func(p *terrain.Planet) { p.Seed = 40 + seed })
		crust, points := baked(t, c), spreadPoints(c, 40000)
		heights := heightsAt(crust, points, 0)
		land := shareBetween(heights, 0, 1e5)
		if low := shareBetween(heights, 0, 200) / land; low < 0.22 || low > 0.31 {
			t.Errorf("seed %d: %v of the land is under 200 m", seed, low)
		}
		if shelf := shareBetween(heights, -200, 0) / (1 - land); shelf < 0.05 || shelf > 0.09 {
			t.Errorf("seed %d: %v of the sea is shallower than 200 m", seed, shelf)
		}
		if highest, deep := slices.Max(heights), shareBetween(heights, -5500, -2500)/(1-land); highest < 5000 || highest > 7500 || deep < 0.7 {
			t.Errorf("seed %d: the highest ground is at %v m, and %v of the sea is open ocean", seed, highest, deep)
		}
		preview, coarse, alike := heightsAt(baked(t, c.Preview()), points, 0), heightsAt(crust, points, 50e3), 0
		var drift float64
		for i, h := range heights {
			if drift += (coarse[i] - h) / float64(len(heights)); (h > 0) == (preview[i] > 0) {
				alike++
			}
		}
		if alike < len(points)*95/100 || math.Abs(drift) > 10 {
			t.Errorf("seed %d: %d of %d points keep their side of the coast in the preview, and without detail the mean moves %v m", seed, alike, len(points), drift)
		}
	}
}

func TestRunsOfPointsGiveTheBitsOfSinglePoints(t *testing.T) {
	c := config(shapes.EarthRadius, nil).Preview()
	crust, r := baked(t, c), rand.New(rand.NewPCG(3, 4))
	centres := append(spreadPoints(c, 12), terrain.Vec{X: 1, Y: 1, Z: -1}.Unit().Scale(shapes.EarthRadius), terrain.Vec{X: -1, Z: 1}.Unit().Scale(shapes.EarthRadius))
	for _, centre := range centres {
		for _, step := range []float64{2, 3e3, 9e4} {
			frame, points := c.shape.FrameAt(centre), make([]terrain.Vec, 515+r.IntN(40))
			for i := range points {
				points[i] = frame.At(float64(i%65-32)*step, float64(i/65-4)*step*8)
			}
			points[7] = points[7].Scale(-1) // which has the same coordinates, on the opposite face
			var b batch.Batch
			var alone Scratch
			for i, got := range heightsAt(crust, points, 0) {
				b.Reset(1, 0)
				b.Clear(1)
				b.SetPoint(0, points[i])
				if crust.Apply(&b, &alone); got != b.Height[0] {
					t.Fatalf("%v is at %v m in a batch, and %v alone", points[i], got, b.Height[0])
				}
			}
		}
	}
}

// A plane through the planet has no curvature of its own, so any that the spline shows comes from the grid.
func TestTheSplineHasNoStepOrCreaseAtTheCubesEdges(t *testing.T) {
	c := config(1000, nil).Preview()
	tilt, cells := terrain.Vec{X: 0.3, Y: -0.5, Z: 0.8}, make([]node, c.grid.Len())
	for i := range cells {
		cell := c.grid.Cell(i)
		cells[i].level = float32(c.grid.Point(cell.Face, float64(cell.X)+0.5, float64(cell.Y)+0.5).Dot(tilt))
	}
	crust, r := newCrust(c, cells), rand.New(rand.NewPCG(5, 6))
	for k := range 20000 {
		// Within a cell or so of an edge, and one time in four of a corner.
		u, v := 1+0.1*r.NormFloat64()*r.Float64(), 2*r.Float64()-1
		if k%4 == 0 {
			v = math.Copysign(1+0.05*r.NormFloat64(), v)
		}
		var p terrain.Vec
		p.X, p.Y, p.Z = facegrid.Cube[k%6].Project(1, u, v, 1000)
		sin, cos := math.Sincos(r.Float64() * 7)
		frame := c.shape.FrameAt(p)
		q := frame.At(0.5*cos, 0.5*sin)
		if slope, want := (crust.at(q).level-crust.at(p).level)/0.5, q.Sub(p).Dot(tilt)/0.5; math.Abs(slope-want) > 0.1 {
			t.Fatalf("the slope at %v is %v, want %v", p, slope, want)
		}
	}
}

func TestBordersChangeSmoothlyAndIgnoreHowPointsAreGrouped(t *testing.T) {
	for _, pieces := range []int{3, 12, 90} {
		m := newMosaic(&random{seed: 7}, pieces, 2, 4/float64(pieces))
		sum := func(l *locator, p terrain.Vec) (total float64) {
			l.locate(p)
			for _, b := range l.findBorders(0.1) {
				total += b.weight * math.Sin(float64(7*b.a+b.b)+3*b.across)
			}
			return total + l.blend(m.weights, 1)
		}
		all, few, last := locator{mosaic: m}, locator{mosaic: m}, 0.0
		all.cover(terrain.Ball{Radius: 2})
		for i := range 40000 {
			sin, cos := math.Sincos(float64(i) * 2e-4)
			p := terrain.Vec{X: cos, Y: 0.4 * sin, Z: sin}.Unit()
			if i%200 == 0 {
				few.cover(terrain.Ball{Center: p, Radius: 0.05})
			}
			got := sum(&few, p)
			if want := sum(&all, p); got != want || i > 0 && math.Abs(got-last) > 0.03 {
				t.Fatalf("with %d pieces, step %d gives %v after %v, and %v from all the pieces", pieces, i, got, last, want)
			}
			last = got
		}
	}
}

func TestSpreadFindsTheDistancesThatRelaxationDoes(t *testing.T) {
	g, r := newGraph(config(shapes.EarthRadius, nil).Preview()), rand.New(rand.NewPCG(7, 8))
	got := slices.Repeat([]float32{unreached}, g.Len())
	for range 3000 {
		got[r.IntN(len(got))] = 0 // not to be crossed
	}
	for range 20 {
		got[r.IntN(len(got))] = 1 + 900*r.Float32()
	}
	want := slices.Clone(got)
	order := g.spread(got, func(value float32, _, _ int, km float32) float32 { return value + km })
	for changed := true; changed; {
		changed = false
		for cell, value := range want {
			var next [neighbours]int
			for k, km := range g.around(cell, &next) {
				if value > 0 && value+km < want[next[k]] {
					want[next[k]], changed = value+km, true
				}
			}
		}
	}
	if !slices.Equal(got, want) || !slices.IsSortedFunc(order, func(a, b int32) int { return int(math.Float32bits(got[a])) - int(math.Float32bits(got[b])) }) {
		t.Error("the distances differ, or are out of order")
	}
	for cell := range g.Len() {
		var next [neighbours]int
		centre := func(cell int) terrain.Vec {
			c := g.Cell(cell)
			return g.Point(c.Face, float64(c.X)+0.5, float64(c.Y)+0.5)
		}
		for k, km := range g.around(cell, &next) {
			if chord := centre(cell).Sub(centre(next[k])).Len() / 1000; g.inner[g.onFace(cell)] && math.Abs(float64(km)-chord) > 0.01 {
				t.Fatalf("step %d from cell %d is %v km, want %v", k, cell, km, chord)
			}
		}
	}
}

func TestACrustSurvivesEncodingAndDamageIsRefusedOrHarmless(t *testing.T) {
	c := config(6000, nil).Preview()
	crust, r := baked(t, c), rand.New(rand.NewPCG(9, 10))
	var w serialization.Writer
	crust.Encode(&w)
	if got := Decode(serialization.NewReader(w.Bytes), c); got == nil || !slices.Equal(got.nodes, crust.nodes) {
		t.Fatal("the nodes changed")
	}
	if Decode(serialization.NewReader(w.Bytes), config(6000, nil)) != nil || Decode(serialization.NewReader(w.Bytes[:len(w.Bytes)-1]), c) != nil {
		t.Error("another grid's crust, or part of one, was taken")
	}
	points := spreadPoints(c, 500)
	for range 200 {
		damaged := slices.Clone(w.Bytes)
		damaged[r.IntN(len(damaged))] = byte(r.Uint32())
		reader := serialization.NewReader(damaged)
		got := Decode(reader, c)
		if (got == nil) != (reader.Err() != nil) || got != nil && shareBetween(heightsAt(got, points, 0), -1e15, 1e15) != 1 {
			t.Fatalf("damage gave heights that are not numbers, or no crust and the error %v", reader.Err())
		}
	}
}

func TestABakeStopsAtAnyStep(t *testing.T) {
	c := config(6000, nil).Preview()
	for steps := range 6 {
		ctx, cancel := context.WithCancel(t.Context())
		drawing := func(points []terrain.Vec, drawn []float64) {
			for i, p := range points {
				drawn[i] = p.Y / 6000
			}
		}
		left := steps
		_, err := Bake(ctx, c, drawing, func(float64) {
			if left--; left < 0 {
				cancel()
			}
		})
		if cancel(); !errors.Is(err, context.Canceled) {
			t.Errorf("after %d steps it gave %v", steps+1, err)
		}
	}
}
