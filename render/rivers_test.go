//go:build cgo

package render

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// drainedPlanet returns a hilly 6 km sphere with a sea and drainage, baked. Its ground is red, so only water is not.
func drainedPlanet(t testing.TB) *ground.Planet {
	t.Helper()
	planet := plainPlanet(t, func(p *terrain.Planet) {
		layer := terrain.NewLayer()
		layer.Amplitude, layer.Wavelength, layer.Octaves = 250, 4000, 3
		p.Layers, p.SeaLevel, p.Drainage = []terrain.Layer{layer}, new(-60.0), new(setting.New[terrain.Drainage]())
		p.Drainage.Lakes, p.Drainage.RiverWidth, p.Sky.Clouds = false, 2, 0
		p.Biomes[0].VertexColor = [4]float64{1, 0.15, 0.15, 1}
	})
	if _, err := planet.Exact(t.Context()); err != nil {
		t.Fatal(err)
	}
	return planet
}

// overRiver returns a shot straight down on the widest piece of river whose gradient is in a range, with downstream at
// the top of the picture.
func overRiver(t testing.TB, planet *ground.Planet, gradients interval) (best shot) {
	t.Helper()
	s := planet.Snapshot()
	rivers, err := s.Rivers(t.Context(), ground.RiverQuery{Spacing: 1})
	if err != nil {
		t.Fatal(err)
	}
	widest := 0.0
	for _, river := range rivers {
		for k := 1; k+8 < len(river.Vertices); k++ { // well above its mouth
			from, to := river.Vertices[k-1], river.Vertices[k]
			chord := to.Point.Sub(from.Point)
			gradient := (from.Level - to.Level) / chord.Len()
			if to.Width > widest && to.Level > *s.Settings().SeaLevel+10 && gradients.overlaps(interval{gradient, gradient}) {
				frame := s.Shape().FrameAt(from.Point.Add(chord.Scale(0.5)))
				heading := math.Atan2(chord.Dot(frame.East), chord.Dot(frame.North)) * 180 / math.Pi
				widest, best = to.Width, shot{at: s.Shape().Place(frame.Origin), heading: heading, pitch: -90}
			}
		}
	}
	if widest == 0 {
		t.Fatalf("no river has a gradient in %v", gradients)
	}
	return best
}

func (s shot) from(altitude float64) shot {
	s.altitude = altitude
	return s
}

// connected returns the bounds of the pixels that pass a test, and are joined by such pixels to those near the middle.
func connected(picture *image.RGBA, passes func(rgb) bool) (bounds image.Rectangle) {
	seen := map[image.Point]bool{}
	var queue []image.Point
	for k := range 25 {
		queue = append(queue, picture.Rect.Max.Div(2).Add(image.Pt(k%5-2, k/5-2)))
	}
	for ; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if c := picture.RGBAAt(p.X, p.Y); seen[p] || !p.In(picture.Rect) || !passes(rgb{float64(c.R), float64(c.G), float64(c.B)}) {
			continue
		}
		seen[p], bounds = true, bounds.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		for k := range 9 {
			queue = append(queue, p.Add(image.Pt(k%3-1, k/3-1)))
		}
	}
	return bounds
}

// drift returns by how many pixels the middle of a picture has moved up in a later one.
func drift(before, after *image.RGBA) (pixels int) {
	least := math.Inf(1)
	for shift := -12; shift <= 12; shift++ {
		sum := 0.0
		for k := range 40 * 60 {
			x, y := 60+k%40, 30+k/40
			sum += math.Abs(float64(before.RGBAAt(x, y).R) - float64(after.RGBAAt(x, y-shift).R))
		}
		if sum < least {
			least, pixels = sum, shift
		}
	}
	return pixels
}

func TestRivers(t *testing.T) {
	r, planet := newTestRenderer(t), drainedPlanet(t)
	calm, steep := overRiver(t, planet, interval{0, 0.01}), overRiver(t, planet, interval{0.12, 0.4})
	from := func(s shot, altitude float64) *Scene { return s.from(altitude).of(planet) }

	t.Run("are unbroken at every distance", func(t *testing.T) {
		for _, altitude := range []float64{50, 250, 1000} {
			lit, _ := still(t, r, from(calm, altitude))
			if size := connected(lit, func(c rgb) bool { return c.b > 0.85*c.r }).Size(); max(size.X, size.Y) < 50 {
				t.Errorf("from %g m, the river spans %v pixels", altitude, size)
			}
			if water := count(lit, func(c rgb) bool { return c.b > 0.85*c.r }); water > 160*120*2/3 {
				t.Errorf("from %g m, %d pixels are water", altitude, water)
			}
		}
	})

	// The flow view's ground is grey, and its sea dark.
	isRiver := func(c rgb) bool { return max(c.r, c.g, c.b) > 110 && max(c.r, c.g, c.b)-min(c.r, c.g, c.b) > 40 }
	t.Run("show from orbit and on the far planet", func(t *testing.T) {
		for altitude, far := range map[float64]bool{9000: false, 60000: true} {
			scene := withView(from(calm, altitude), Flow)
			scene.Camera.FOV = 2 * math.Atan(2000/altitude) * 180 / math.Pi
			picture, stats := still(t, r, scene)
			if n := count(picture, isRiver); stats.Planets[0].FarPlanet != far || n < 60 || n > 4000 {
				t.Errorf("from %g m, %d pixels are river: %+v", altitude, n, stats.Planets[0])
			}
		}
	})

	t.Run("have arrows in the flow view", func(t *testing.T) {
		picture, _ := still(t, r, withView(from(calm, 20), Flow))
		if river, arrows := count(picture, isRiver), count(picture, isWhite); river < 1000 || arrows < 10 {
			t.Errorf("%d pixels are river, and %d arrows", river, arrows)
		}
	})

	t.Run("are white where they are steep", func(t *testing.T) {
		isFoam := func(c rgb) bool { return min(c.r, c.g, c.b) > 150 }
		smooth, _ := still(t, r, from(calm, 8))
		rapids, _ := still(t, r, from(steep, 8))
		if few, many := count(smooth, isFoam), count(rapids, isFoam); few > 50 || many < 500 {
			t.Errorf("%d pixels are white on calm water, and %d in rapids", few, many)
		}
	})

	t.Run("flow downstream", func(t *testing.T) {
		for turn, want := range map[float64]int{0: 1, 180: -1} {
			turned := steep
			turned.heading += turn
			scene := from(turned, 8)
			before, _ := still(t, r, scene)
			scene.Options.Time = 0.1
			after, _ := still(t, r, scene)
			if moved := drift(before, after); moved*want < 2 {
				t.Errorf("turned by %g°, the foam moves up by %d pixels", turn, moved)
			}
		}
	})
}
