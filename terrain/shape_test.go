package terrain_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func shapeOf(name string, change func(*terrain.Planet)) *terrain.Shape {
	p := testworld.Level(name, 0)
	change(p)
	return terrain.NewShape(p)
}

func TestPositionsFollowTheDocumentedAxes(t *testing.T) {
	for _, c := range []struct {
		shape string
		at    terrain.Place
		want  terrain.Vec // at a height of 10 m
	}{
		{"sphere", terrain.Place{0, 0}, terrain.Vec{Z: 6010}},
		{"sphere", terrain.Place{0, 90}, terrain.Vec{X: 6010}},
		{"sphere", terrain.Place{-90, 33}, terrain.Vec{Y: -6010}},
		{"ring", terrain.Place{50, 0}, terrain.Vec{Y: 50, Z: 5990}},
		{"outside", terrain.Place{50, 90}, terrain.Vec{X: 6010, Y: 50}},
		{"flat", terrain.Place{30, 40}, terrain.Vec{X: 40, Y: 10, Z: -30}},
	} {
		s := shapeOf(c.shape, func(*terrain.Planet) {})
		if got := s.Lift(s.Point(c.at), 10); got.Sub(c.want).Len() > 1e-9 {
			t.Errorf("%s: %v is at %v, want %v", c.shape, c.at, got, c.want)
		}
	}
}

func TestSeenFromAboveEastIsToTheRightOfNorth(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, _ *terrain.Planet, s *terrain.Shape, _ *testworld.Rand) {
		at := terrain.Place{20, 170}
		frame := s.Frame(at)
		north, east := s.Point(terrain.Place{20.0001, 170}).Sub(frame.Origin), s.Point(terrain.Place{20, 170.0001}).Sub(frame.Origin)
		if north.Unit().Dot(frame.North) < 0.999 || east.Unit().Dot(frame.East) < 0.999 || frame.East.Cross(frame.North).Dot(frame.Up) < 0.999 {
			t.Errorf("the frame is %+v", frame)
		}
	})
}

func TestAtAPoleNorthIsAsJustShortOfIt(t *testing.T) {
	s := shapeOf("sphere", func(*terrain.Planet) {})
	for _, latitude := range []float64{90, -90} {
		if s.Frame(terrain.Place{latitude, 70}).North.Dot(s.Frame(terrain.Place{latitude * 0.99999, 70}).North) < 0.99999 {
			t.Errorf("north turns at latitude %v", latitude)
		}
	}
}

func TestCoordinatesRoundTrip(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, _ *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		near := func(what string, a, b terrain.Vec) {
			if !(a.Sub(b).Len() < 1e-7) {
				t.Fatalf("%s: %v came back as %v", what, b, a)
			}
		}
		for range 2000 {
			point, frame := s.Point(rng.Place()), s.Frame(rng.Place())
			near("place", s.Point(s.Place(point)), point)
			dropped, height := s.Drop(s.Lift(point, 123))
			near("height", s.Lift(dropped, height-123), point)
			if distance := s.Distance(frame.Origin, point); distance < 18_000 {
				near("frame", frame.At(frame.Offset(point)), point)
				near("distance", terrain.Vec{X: math.Hypot(frame.Offset(point))}, terrain.Vec{X: distance})
			}
			if c, i, j := s.Locate(point, 2); s.Contains(point) {
				root := c.Parent().Parent()
				if !s.ChunkBall(c).Touches(terrain.Ball{Center: point}) || !slices.Contains(s.Roots(), root) ||
					s.PostPoint(c, int(i+0.5), int(j+0.5)).Sub(point).Len() > s.Spacing(2) {
					t.Fatalf("%v is not at %v, %v of chunk %v", point, i, j, c)
				}
			}
		}
	})
}

func TestTheWarpGivesNineEqualStepsOfTenDegrees(t *testing.T) {
	s := shapeOf("sphere", func(*terrain.Planet) {})
	for x := range uint32(9) {
		c := terrain.ChunkID{Face: 4, X: x, Y: 4}
		west, east := s.Place(s.PostPoint(c, 0, 0))[1], s.Place(s.PostPoint(c, 63, 0))[1]
		if math.Abs(west-(10*float64(x)-45)) > 1e-12 || math.Abs(east-west-10) > 1e-12 {
			t.Errorf("root %d spans %v° to %v°", x, west, east)
		}
	}
	// The same steps on the bare cube, which the warp corrects.
	longitude := func(u float64) float64 { return s.Place(terrain.Vec{X: u, Z: 1})[1] }
	span := func(from, to float64) float64 { return math.Round(10*(longitude(to)-longitude(from))) / 10 }
	if middle, edge := span(-1.0/9, 1.0/9), span(7.0/9, 1); middle != 12.7 || edge != 7.1 {
		t.Errorf("unwarped cells span %v° and %v°", middle, edge)
	}
}

func TestRootCountsAndDefaultLevels(t *testing.T) {
	for radius, want := range map[float64][2]int{10: {6, 0}, 6000: {486, 4}, 50_000: {6144, 5}, 6_371_000: {6144, 12}} {
		s := shapeOf("sphere", func(p *terrain.Planet) { p.Radius = radius })
		if got := [2]int{len(s.Roots()), s.MaxLevel()}; got != want {
			t.Errorf("radius %v gives roots and levels %v, want %v", radius, got, want)
		}
	}
	for _, name := range testworld.Shapes {
		for _, size := range [][2]float64{{10, 1}, {10, 4e7}, {2e7, 1}, {2e7, 4e7}, {43_000, 30_000}} {
			s := shapeOf(name, func(p *terrain.Planet) { p.Radius, p.Length = size[0], size[1] })
			if n := len(s.Roots()); n < 1 || n > 6144 || s.Spacing(s.MaxLevel()) > 2 {
				t.Errorf("%s %v has %d roots and posts %v m apart", name, size, n, s.Spacing(s.MaxLevel()))
			}
		}
	}
}

func TestAChildRepeatsItsParentsPosts(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, _ *testworld.Rand) {
		for _, at := range testworld.Landmarks(p) {
			c, _, _ := s.Locate(s.Point(at), 1)
			for j := range terrain.ChunkPosts / 2 {
				for i := range terrain.ChunkPosts / 2 {
					if s.PostPoint(c.Children()[0], 2*i, 2*j) != s.PostPoint(c, i, j) {
						t.Fatalf("post %d, %d of chunk %v has two places", i, j, c)
					}
				}
			}
		}
	})
}
