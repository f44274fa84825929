package camera

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func hillyWorld(kind terrain.ShapeKind, radius float64, outside bool) World {
	p := setting.New[terrain.Planet]()
	p.Shape, p.Radius, p.Outside = kind, radius, outside
	return World{terrain.NewShape(&p), func(point terrain.Vec) float64 { return 40 * math.Sin(point.X/300) * math.Cos(point.Z/200) }}
}

var worlds = map[string]World{
	"sphere": hillyWorld(terrain.Sphere, 6000, false), "earth": hillyWorld(terrain.Sphere, 6371e3, false),
	"ring": hillyWorld(terrain.Ring, 6000, false), "outside": hillyWorld(terrain.Ring, 6000, true), "disc": hillyWorld(terrain.Flat, 6000, false),
}

func TestAnyMovesKeepTheHorizonLevelAndTheEyeAboveGround(t *testing.T) {
	for name, w := range worlds {
		random, s := rand.New(rand.NewPCG(1, 2)), w.Shape
		between := func(limit float64) float64 { return limit * (2*random.Float64() - 1) }
		c := Overview(w, s.Point(terrain.Place{}))
		for step := range 3000 {
			point, _ := s.Drop(c.Eye)
			f := s.FrameAt(point)
			near := f.At(between(50), between(50))
			switch target := s.Lift(near, w.Height(near)); random.IntN(5) {
			case 0:
				c.Look(s, between(90), between(60))
			case 1:
				c.Pan(w, Screen{between(0.3), between(0.3)}, c.Altitude(w))
			case 2:
				c.Orbit(w, target, between(60), between(30))
			case 3:
				c.Zoom(w, target, between(4)+2)
			default:
				c.Fly(w, MoveInput{between(1), between(1), between(1)}, 1, math.Inf(1), 0.2)
			}
			forward, right, _ := c.Axes(s)
			if tilt := right.Dot(upAt(s, c.Eye)); !(math.Abs(tilt) < 1e-6 && math.Abs(forward.Len()-1) < 1e-6) {
				t.Fatalf("%s, step %d: the horizon tilts by %v in %+v", name, step, tilt, c)
			}
			if point, _ = s.Drop(c.Eye); !s.Contains(point) {
				c = Overview(w, s.Point(terrain.Place{}))
			} else if altitude := c.Altitude(w); altitude < MinAltitude-1e-3 {
				t.Fatalf("%s, step %d: the altitude is %v", name, step, altitude)
			}
		}
	}
}

func TestOverviewCentresItsPointFromFarAway(t *testing.T) {
	wide := setting.New[terrain.Planet]()
	wide.Shape, wide.Length = terrain.Ring, 3*wide.Radius
	for _, w := range append(slices.Collect(maps.Values(worlds)), World{terrain.NewShape(&wide), worlds["ring"].Height}) {
		s := w.Shape
		point := s.Point(terrain.Place{10, 20})
		c := Overview(w, point)
		if seen, _ := c.Project(s, s.Lift(point, w.Height(point))); math.Hypot(seen.X, seen.Y) > 1e-6 || c.Altitude(w) < s.Radius()/20 {
			t.Errorf("on a %s the point is seen at %v, from an altitude of %v", s.Kind(), seen, c.Altitude(w))
		}
	}
}

func TestZoomKeepsItsTargetInPlace(t *testing.T) {
	for name, w := range worlds {
		s := w.Shape
		c := At(s, s.Point(terrain.Place{}), s.Radius()/2, 30, -80)
		f := s.Frame(terrain.Place{})
		point := f.At(s.Radius()/20, s.Radius()/15)
		target := s.Lift(point, w.Height(point))
		before, _ := c.Project(s, target)
		for target.Sub(c.Eye).Len() > 5 {
			c.Zoom(w, target, 1)
		}
		if after, _ := c.Project(s, target); math.Hypot(after.X-before.X, after.Y-before.Y) > 1e-3 {
			t.Errorf("%s: the target moved from %v to %v", name, before, after)
		}
	}
}

func TestFlyingOverAPoleKeepsStraightOn(t *testing.T) {
	w := worlds["sphere"]
	c := At(w.Shape, w.Shape.Point(terrain.Place{85, 0}), 500, 0, 0)
	for range 40 {
		c.Fly(w, MoveInput{Forward: 1}, 1, math.Inf(1), 0.1)
	}
	point, _ := w.Shape.Drop(c.Eye)
	if at, heading := w.Shape.Place(point), c.Heading(w.Shape); math.Abs(math.Abs(at[1])-180) > 1e-6 || math.Abs(heading-180) > 1e-6 {
		t.Errorf("past the pole the camera is over %v, heading %v", at, heading)
	}
}

func TestRebaseKeepsTheView(t *testing.T) {
	from, to := worlds["sphere"].Shape, worlds["disc"].Shape
	offset, landmark := terrain.Vec{X: 40e3, Y: -9e3, Z: 5e3}, terrain.Vec{X: 300, Y: 200}
	c := At(from, from.Point(terrain.Place{20, 70}), 9000, 40, -75)
	want, _ := c.Project(from, landmark)
	if got, _ := c.Rebase(from, to, offset).Project(to, landmark.Sub(offset)); math.Hypot(got.X-want.X, got.Y-want.Y) > 1e-9 {
		t.Errorf("a landmark moved from %v to %v", want, got)
	}
}

func TestFramingTurnsToFaceACliff(t *testing.T) {
	s := worlds["disc"].Shape
	east := s.Frame(terrain.Place{}).East
	cliff := World{s, func(point terrain.Vec) float64 { return 30 * math.Tanh(point.Dot(east)/5) }} // it faces west
	for from, want := range map[float64]float64{270: 90, 60: 60} {
		point := s.Point(terrain.Place{})
		if got := At(s, point, 500, from, -30).Framing(cliff, point, 12).Heading(s); math.Abs(got-want) > 0.01 {
			t.Errorf("from a heading of %v it takes %v, want %v", from, got, want)
		}
	}
}
