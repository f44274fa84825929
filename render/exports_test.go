//go:build cgo

package render

import (
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// meanOfMap returns the mean red, green and blue of an exported map, with each byte put through decode.
func meanOfMap(t *testing.T, path string, decode func(uint8) float64) (mean [3]float64) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	for k := range size.X * size.Y {
		r, g, b, _ := picture.At(k%size.X, k/size.X).RGBA()
		for c, value := range [3]uint32{r, g, b} {
			mean[c] += decode(uint8(value>>8)) / float64(size.X*size.Y)
		}
	}
	return mean
}

// The lit picture is judged, so that the blend of each pixel counts too. Its rock is red, its grass green and its snow blue.
func TestThePictureAndTheExportsAgreeOnRockAndSnow(t *testing.T) {
	const side, fov = 160, 20.0
	r := newTestRenderer(t)
	hills := func(rock, grass, snow [3]float64, surfaces bool) func(*terrain.Planet) {
		return func(p *terrain.Planet) {
			relief, b := terrain.NewLayer(), &p.Biomes[0]
			relief.Amplitude, relief.Wavelength, relief.Octaves = 30, 160, 5
			p.Shape, p.Radius, p.Sky.Air, p.Layers = terrain.Flat, 1000, 0, []terrain.Layer{relief}
			b.Material.Rock, b.Material.Color, b.Material.Snow, b.Material.RockSlope, b.Material.SnowLine = rock, grass, snow, 28, new(5.0)
			if !surfaces {
				return
			}
			for k, m := range [][2]string{{"Plains/ground", "grass"}, {"Plains/snow", "snow"}, {"Plains/rock", "granite"}} {
				own := terrain.NewGroundMaterial()
				own.Name, own.Base, own.MeanColor = m[0], "builtin:"+m[1], new([][3]float64{grass, snow, rock}[k])
				p.Materials, b.Surfaces = append(p.Materials, own), append(b.Surfaces, terrain.Surface{Material: m[0], Opacity: 1})
			}
			b.Surfaces[1].Where = []terrain.Condition{{By: terrain.ByHeight, Range: [2]float64{8, 1e3}, Fade: 6}}
			b.Surfaces[2].Where = []terrain.Condition{{By: terrain.BySlope, Range: [2]float64{30, 90}, Fade: 6}}
		}
	}
	for _, c := range []struct {
		extent   float64
		surfaces bool
	}{{120, true}, {900, false}, {900, true}} {
		planet := plainPlanet(t, hills([3]float64{0.5, 0, 0}, [3]float64{0, 0.5, 0}, [3]float64{0, 0, 0.5}, c.surfaces))
		o := export.MapOptions{Job: export.Job{Output: t.TempDir()}, Extent: c.extent, Size: 96, NoFoliage: true}
		if _, err := export.Maps(t.Context(), planet, nil, o); err != nil {
			t.Fatal(err)
		}
		scene := shot{altitude: c.extent/2/math.Tan(fov/2*math.Pi/180) - planet.Snapshot().Sample(terrain.Place{}).Height, pitch: -90, hour: 12}.of(planet)
		scene.Viewport, scene.Camera.FOV, scene.Options.Sun = image.Rect(0, 0, side, side), fov, terrain.Vec{Y: 1}
		picture, _ := still(t, r, scene)
		var shown [3]float64
		for k := 0; k < len(picture.Pix); k += 4 {
			light := [3]float64{srgb.DecodeByte(picture.Pix[k]), srgb.DecodeByte(picture.Pix[k+1]), srgb.DecodeByte(picture.Pix[k+2])}
			grey := min(light[0], light[1], light[2]) // the sheen
			for channel, value := range light {
				shown[channel] += (value - grey) / max(light[0]+light[1]+light[2]-3*grey, 1e-9) / (side * side)
			}
		}
		albedo := meanOfMap(t, filepath.Join(o.Output, "albedo.png"), srgb.DecodeByte)
		for channel, name := range []string{"rock", "ground", "snow"} {
			share := meanOfMap(t, filepath.Join(o.Output, "material_Plains_"+name+".png"), func(b uint8) float64 { return float64(b) / 255 })[0]
			inAlbedo := albedo[channel] / srgb.Decode(0.5)
			if math.Abs(shown[channel]-share) > 0.03 || math.Abs(inAlbedo-share) > 0.005 || share < 0.05 {
				t.Errorf("%+v: %s is %.3f of the picture, %.3f of its map and %.3f of the albedo", c, name, shown[channel], share, inAlbedo)
			}
		}
	}
}
