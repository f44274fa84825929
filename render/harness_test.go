//go:build cgo

package render

import (
	"image"
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

var smallPicture = image.Rect(0, 0, 160, 120)

func preset(t testing.TB, name string) []*ground.Planet {
	t.Helper()
	open := project.New
	if name == "terra" { // the tests' views are of the benchmarks' copy, which never changes
		open, name = project.Open, "../internal/app/bench/worlds/terra.toml"
	}
	doc, err := open(name, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range doc.Scene().Planets {
		if _, err := p.Exact(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return doc.Scene().Planets
}

// plainPlanet returns the default planet, a smooth 6 km sphere, after a change to its settings.
func plainPlanet(t testing.TB, change func(*terrain.Planet), list ...*brushes.Brush) *ground.Planet {
	t.Helper()
	settings := terrain.NewPlanet()
	if change != nil {
		change(&settings)
	}
	for i, b := range list {
		b.Serial = uint64(i + 1)
	}
	planet, err := ground.Compile(&settings, list)
	if err != nil {
		t.Fatal(err)
	}
	return planet
}

// stamp returns a brush at 0,0.
func stamp(radius float64, change func(*brushes.Brush)) *brushes.Brush {
	b := brushes.New()
	b.At, b.Radius = &terrain.Place{}, radius
	change(&b)
	return &b
}

// shot is a camera over the first planet, and the hour there.
type shot struct {
	at                       terrain.Place
	altitude, heading, pitch float64
	hour                     float64 // 0 is DefaultHour
}

func (s shot) of(planets ...*ground.Planet) *Scene {
	snapshot := planets[0].Snapshot()
	frame := snapshot.Shape().Frame(s.at)
	sinH, cosH := math.Sincos(s.heading * math.Pi / 180)
	sinP, cosP := math.Sincos(s.pitch * math.Pi / 180)
	level := frame.North.Scale(cosH).Add(frame.East.Scale(sinH))
	scene := &Scene{Planets: planets, Viewport: smallPicture, Options: DefaultOptions(), Camera: Camera{
		Position: snapshot.Shape().Lift(frame.Origin, snapshot.Sample(s.at).Height+s.altitude).Add(vector.Of(snapshot.Settings().Position)),
		Forward:  level.Scale(cosP).Add(frame.Up.Scale(sinP)), Up: frame.Up.Scale(cosP).Sub(level.Scale(sinP)), FOV: 50,
	}}
	if s.hour == 0 {
		s.hour = DefaultHour
	}
	scene.Options.Sun = SunAt(snapshot, s.at, s.hour)
	return scene
}

func still(t testing.TB, r *Renderer, scene *Scene) (picture *image.RGBA, stats Stats) {
	t.Helper()
	var err error
	xtest.Do(func() { picture, stats, err = r.Still(t.Context(), scene) })
	if err != nil {
		t.Fatal(err)
	}
	return picture, stats
}

// drawFrame draws a frame as the editor does.
func drawFrame(r *Renderer, scene *Scene) (picture *image.RGBA, stats Stats) {
	xtest.Do(func() {
		r.Begin(smallPicture.Dx(), smallPicture.Dy(), Color{1, 0, 1, 1})
		stats = r.DrawScene(scene)
		picture = r.ReadPixels(smallPicture)
	})
	return picture, stats
}

type rgb struct{ r, g, b float64 }

func (c rgb) brightness() float64 { return (c.r + c.g + c.b) / 3 }

// around returns the mean colour of the 5 × 5 pixels about one.
func around(picture *image.RGBA, x, y int) (mean rgb) {
	for k := range 25 {
		c := picture.RGBAAt(x+k%5-2, y+k/5-2)
		mean = rgb{mean.r + float64(c.R)/25, mean.g + float64(c.G)/25, mean.b + float64(c.B)/25}
	}
	return mean
}

func middle(picture *image.RGBA) rgb {
	return around(picture, picture.Rect.Dx()/2, picture.Rect.Dy()/2)
}

// difference returns the mean difference of two pictures' channels, out of 255, where a mask is white. The mask may be nil.
func difference(a, b, mask *image.RGBA) float64 {
	var sum, count float64
	for k := range a.Pix {
		if k%4 != 3 && (mask == nil || mask.Pix[k] == 255) {
			sum, count = sum+math.Abs(float64(a.Pix[k])-float64(b.Pix[k])), count+1
		}
	}
	return sum / count
}

// count returns how many pixels pass a test.
func count(picture *image.RGBA, passes func(c rgb) bool) (n int) {
	for k := 0; k < len(picture.Pix); k += 4 {
		if passes(rgb{float64(picture.Pix[k]), float64(picture.Pix[k+1]), float64(picture.Pix[k+2])}) {
			n++
		}
	}
	return n
}
