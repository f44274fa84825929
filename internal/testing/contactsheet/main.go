//go:build cgo

// Contactsheet renders a sphere at land places picked at random: a row for each place, and a column for each altitude.
// It prints the flags with which planetview render draws each picture again.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"log"
	"math"
	"math/rand/v2"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/bakecache"
	"example.com/planetview/internal/app/display"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
)

const (
	places = 6
	gutter = 4  // pixels
	fov    = 50 // degrees
)

// columns holds altitudes in metres and pitches in degrees.
var columns = []struct{ altitude, pitch float64 }{{400_000, -40}, {10_000, -20}, {500, -12}, {1.7, 2}}

var (
	seed    = flag.Uint64("seed", 1, "picks the places, headings and hours")
	width   = flag.Int("width", 640, "of one picture, in pixels")
	quality = flag.String("quality", "high", "low, medium or high")
)

func main() {
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: contactsheet [FLAGS] PROJECT OUT.png")
	}
	bakecache.Enable()
	if err := write(context.Background(), flag.Arg(0), flag.Arg(1)); err != nil {
		log.Fatal(err)
	}
}

func write(ctx context.Context, projectPath, output string) error {
	doc, err := project.Open(projectPath, project.Options{})
	if err != nil {
		return err
	}
	planet := doc.Scene().Planets[0]
	snapshot, err := planet.Exact(ctx)
	if err != nil {
		return err
	}
	window, err := display.Open(display.Options{Width: 16, Height: 16, Hidden: true})
	if err != nil {
		return err
	}
	defer window.Close()
	renderer, err := render.New()
	if err != nil {
		return err
	}
	defer renderer.Close()

	size := image.Pt(*width, *width*9/16)
	step := size.Add(image.Pt(gutter, gutter))
	sheet := image.NewRGBA(image.Rect(0, 0, len(columns)*step.X-gutter, places*step.Y-gutter))
	draw.Draw(sheet, sheet.Rect, image.Black, image.Point{}, draw.Src)
	random := rand.New(rand.NewPCG(*seed, 0))
	shown := map[uint8]bool{}
	for row := range places {
		at, err := landPlace(snapshot, random, shown)
		if err != nil {
			return err
		}
		heading, hour := float64(random.IntN(360)), []float64{8, 9, 10, 14, 15, 16}[random.IntN(6)]
		options := render.DefaultOptions()
		options.Quality, options.Sun = render.Quality(*quality), render.SunAt(snapshot, at, hour)
		for column, c := range columns {
			fmt.Printf("--at %g,%g --altitude %g --heading %g --pitch %g --hour %g\n", at[0], at[1], c.altitude, heading, c.pitch, hour)
			picture, _, err := renderer.Still(ctx, &render.Scene{
				Planets: []*ground.Planet{planet}, Camera: cameraAt(snapshot, at, c.altitude, heading, c.pitch),
				Viewport: image.Rectangle{Max: size}, Options: options,
			})
			if err != nil {
				return err
			}
			draw.Draw(sheet, picture.Rect.Add(image.Pt(column*step.X, row*step.Y)), picture, image.Point{}, draw.Src)
		}
	}
	return atomicfile.Write(output, func(w io.Writer) error { return png.Encode(w, sheet) })
}

// landPlace picks dry ground, uniformly by area, to a hundredth of a degree. It passes over the biomes that are
// shown already, while it can find another, and adds its own to them.
func landPlace(s *ground.Snapshot, random *rand.Rand, shown map[uint8]bool) (terrain.Place, error) {
	const tries = 1000
	for try := range tries {
		latitude, longitude := math.Asin(2*random.Float64()-1)/exact.Degree, 360*random.Float64()-180
		at := terrain.Place{math.Round(100*latitude) / 100, math.Round(100*longitude) / 100}
		if sample := s.Sample(at); !sample.HasWater && !sample.Hole && (!shown[sample.Paint[0].Biome] || try > tries/2) {
			shown[sample.Paint[0].Biome] = true
			return at, nil
		}
	}
	return terrain.Place{}, errors.New("the planet has next to no land")
}

func cameraAt(s *ground.Snapshot, at terrain.Place, altitude, heading, pitch float64) render.Camera {
	frame := s.Shape().Frame(at)
	level := frame.North.Scale(math.Cos(heading * exact.Degree)).Add(frame.East.Scale(math.Sin(heading * exact.Degree)))
	sin, cos := math.Sincos(pitch * exact.Degree)
	return render.Camera{
		Position: s.Shape().Lift(frame.Origin, s.Sample(at).Height+altitude), FOV: fov,
		Forward: level.Scale(cos).Add(frame.Up.Scale(sin)), Up: frame.Up.Scale(cos).Sub(level.Scale(sin)),
	}
}
