package stream

import (
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

func TestNoViewOfAPresetDrawsOverHalfAMillionTrianglesOnLow(t *testing.T) {
	if testing.Short() {
		t.Skip("streams every preset")
	}
	for _, preset := range assets.PresetNames() {
		t.Run(preset, func(t *testing.T) {
			document, err := project.New(preset, project.Options{})
			if err != nil {
				t.Fatal(err)
			}
			defer document.Close()
			r := newHarness(t, Config{Workers: 256}, document.Scene().Planets...)
			radius, most := r.scene[0].Snapshot().Shape().Radius(), 0
			for _, from := range []struct{ altitude, pitch, fov float64 }{{2, 0, 120}, {0.9 * radius, -90, 75}, {0.05 * radius, -20, 5}} {
				v := viewFrom(r.scene[0], terrain.Place{35.26, 45}, from.altitude, 45, from.pitch)
				v.FOV, v.Width, v.Height, v.Quality, v.NoFoliage = from.fov, 7680, 4320, Low, true
				r.runUntilIdle(v, 256, func(f *Frame) {
					triangles := 0
					for _, p := range f.Planets {
						triangles += p.Stats.Triangles
					}
					most = max(most, triangles)
				})
			}
			if most > 500_000 || most < 300_000 {
				t.Errorf("the most triangles in a frame are %d", most)
			}
		})
	}
}
