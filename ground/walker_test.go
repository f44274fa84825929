package ground_test

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

const walkerFrame = 1.0 / 50

// clearance returns how far a walker's feet are above the triangles of the chunk that is drawn there.
func clearance(t *testing.T, s *ground.Snapshot, w *ground.Walker, built map[terrain.ChunkID]*ground.Posts) float64 {
	t.Helper()
	point, height := s.Shape().Drop(w.Feet())
	at := s.Shape().Place(point)
	c := chunkAt(s, at, 0)
	if built[c] == nil {
		built[c] = s.Posts(c)
	}
	hit, ok := built[c].Raycast(rayDown(s, at, height+50))
	if !ok {
		t.Fatalf("there is no ground under the walker at %v", at)
	}
	return hit.Distance - 50
}

func TestAWalkerCrossesCornersPolesAndSeamsWithoutSinking(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings, relief := testworld.Level(shape, 30), terrain.NewLayer()
		relief.Amplitude, relief.Wavelength, relief.Octaves = 6, 60, 3
		settings.Layers = []terrain.Layer{relief}
		s, built := world(t, settings), map[terrain.ChunkID]*ground.Posts{}
		for _, at := range testworld.Landmarks(settings) {
			frame := s.Shape().Frame(at)
			if !s.Shape().Contains(frame.At(-20, -20)) || !s.Shape().Contains(frame.At(20, 20)) {
				continue
			}
			w, goal, closest := ground.NewWalker(s, s.Shape().Place(frame.At(-12, -9))), frame.At(12, 9), math.Inf(1)
			for range 300 {
				point, _ := s.Shape().Drop(w.Feet())
				closest = min(closest, point.Sub(frame.Origin).Len())
				w.Step(s, ground.WalkInput{Velocity: goal.Sub(point).Unit().Scale(5)}, walkerFrame)
				if gap := clearance(t, s, w, built); math.Abs(gap) > 1e-4 || !w.Grounded() {
					t.Fatalf("near %v its feet are %g m above the ground", at, gap)
				}
			}
			if point, _ := s.Shape().Drop(w.Feet()); closest > 0.1 || point.Sub(goal).Len() > 0.5 {
				t.Errorf("it passed %g m from %v, and ended %g m from its goal", closest, at, point.Sub(goal).Len())
			}
		}
	})
}

func TestAJumpGoesUpByTheShapeAndComesDown(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		s, at := world(t, testworld.Level(shape, 0)), terrain.Place{40, 100}
		w, up := ground.NewWalker(s, at), s.Shape().Frame(at).Up
		start, apex, frames := w.Feet(), 0.0, 1
		if eye := w.Eye().Sub(start); eye.Sub(up.Scale(1.7)).Len() > 1e-9 {
			t.Errorf("its eye is %v from its feet", eye)
		}
		// The key is held, which must not make it fly.
		for w.Step(s, ground.WalkInput{Jump: true}, walkerFrame); !w.Grounded() && frames < 500; frames++ {
			w.Step(s, ground.WalkInput{Jump: true}, walkerFrame)
			apex = max(apex, w.Feet().Sub(start).Dot(up))
		}
		if seconds := float64(frames) * walkerFrame; apex < 1.1 || apex > 1.4 || math.Abs(seconds-1) > 0.1 || w.Feet().Sub(start).Len() > 1e-6 {
			t.Errorf("it rose %g m, and after %g s is %g m from where it was", apex, seconds, w.Feet().Sub(start).Len())
		}
	})
}

func TestAWalkerFallsThroughACutoutAndIsPutBack(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		at := terrain.Place{10, 10}
		s := world(t, testworld.Level(shape, 0), testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius, b.InnerRatio = brushes.Cutout, 4, 1 }))
		frame := s.Shape().Frame(at)
		w, lowest := ground.NewWalker(s, s.Shape().Place(frame.At(-15, 0))), 0.0
		for frames := 0; lowest > -1 || !w.Grounded(); frames++ {
			// It keeps walking, and so passes under the far side of the hole.
			w.Step(s, ground.WalkInput{Velocity: frame.East.Scale(6)}, walkerFrame)
			_, height := s.Shape().Drop(w.Feet())
			if lowest = min(lowest, height); frames > 400 {
				t.Fatalf("it is at a height of %g, and has been down to %g", height, lowest)
			}
		}
		point, height := s.Shape().Drop(w.Feet())
		if east, _ := frame.Offset(point); lowest > -10 || math.Abs(height) > 0.01 || east > -6 || east < -12 {
			t.Errorf("after falling to %g it stands %g m east of the hole, at a height of %g", lowest, east, height)
		}
		if inside := ground.NewWalker(s, at); !inside.Grounded() || inside.Feet().Sub(frame.Origin).Len() > 10 {
			t.Errorf("one that starts in the hole stands at %v", inside.Feet())
		}
	})
}

func TestAWalkerWhoStepsOffTheRimIsPutBack(t *testing.T) {
	s := world(t, testworld.Level("flat", 0))
	w := ground.NewWalker(s, terrain.Place{5990, 0})
	for range 3 {
		w.Step(s, ground.WalkInput{Velocity: s.Shape().Frame(terrain.Place{}).North.Scale(5)}, 1)
	}
	fell := w.Feet().Y < -1
	for range 2 {
		w.Step(s, ground.WalkInput{}, 1)
	}
	if !fell || !w.Grounded() || w.Feet().Len() > 6000 || w.Feet().Len() < 5990 {
		t.Errorf("it is at %v; it fell: %v", w.Feet(), fell)
	}
}

func TestAWalkerClimbsSlopesButNotCliffs(t *testing.T) {
	for height, climbs := range map[float64]bool{10: true, 60: false} {
		s := world(t, testworld.Level("flat", 0), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.Radius, b.Falloff, b.HeightDelta = 40, "linear", height
		}))
		w := ground.NewWalker(s, terrain.Place{0, -45})
		for range 8 {
			w.Step(s, ground.WalkInput{Velocity: terrain.Vec{X: -w.Feet().X, Z: -w.Feet().Z}.Unit().Scale(5)}, 1)
		}
		if got := w.Feet().Y; climbs && math.Abs(got-height) > 1e-6 || !climbs && got > 3 {
			t.Errorf("on a hill of %g m it gets to %g m", height, got)
		}
	}
}

func TestAWalkerFollowsEditsUnderfoot(t *testing.T) {
	planet, at := compile(t, testworld.Level("sphere", 0)), terrain.Place{3, 4}
	w := ground.NewWalker(planet.Snapshot(), at)
	standsAt := func(want float64) {
		t.Helper()
		for range 4 {
			w.Step(planet.Snapshot(), ground.WalkInput{Velocity: terrain.Vec{X: math.NaN()}}, 1)
		}
		if got := w.Feet().Len(); !w.Grounded() || math.Abs(got-want) > 0.01 {
			t.Errorf("it is %g m from the centre, want %g", got, want)
		}
	}
	must(t, planet.Apply(ground.Edit{Kind: ground.Raise, At: at, Radius: 50, Amount: 20}))
	standsAt(6020)
	must(t, planet.Apply(ground.Edit{Kind: ground.Lower, At: at, Radius: 50, Amount: 50}))
	standsAt(5970)
	smaller := testworld.Level("sphere", 0)
	smaller.Radius = 900
	must(t, planet.Recompile(smaller, nil))
	standsAt(900)
}
