//go:build interop

package interop

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const region = " --at 20,30 --extent 480"

// reader returns the channels of each pixel of an image as stored, row by row.
type reader func(t *testing.T, path string) [][]float64

func readWithGDAL(t *testing.T, path string) (pixels [][]float64) {
	bands := decode[struct{ Bands []struct{} }](t, []byte(run(t, "", "gdalinfo", "-json", path))).Bands
	for band := range bands {
		lines := run(t, "", "gdal_translate", "-q", "-b", fmt.Sprint(band+1), "-of", "XYZ", path, "/vsistdout/")
		for i, line := range slices.Collect(strings.Lines(lines)) {
			if band == 0 {
				pixels = append(pixels, nil)
			}
			pixels[i] = append(pixels[i], numbers(t, line)[2])
		}
	}
	return pixels
}

func readWithOIIO(t *testing.T, path string) (pixels [][]float64) {
	for line := range strings.Lines(run(t, "", "oiiotool", "--no-autopremult", "--dumpdata", path)) {
		if _, values, found := strings.Cut(line, "): "); found {
			stored, _, _ := strings.Cut(values, "(")
			pixels = append(pixels, numbers(t, stored))
		}
	}
	return pixels
}

// placesByGDAL asks GDAL where the centre of each pixel of a GeoTIFF lies.
func placesByGDAL(t *testing.T, path string) (places []place) {
	size := decode[struct{ Size [2]int }](t, []byte(run(t, "", "gdalinfo", "-json", path))).Size
	var centres strings.Builder
	for i := range size[0] * size[1] {
		fmt.Fprintf(&centres, "%d.5 %d.5\n", i%size[0], i/size[0])
	}
	for line := range strings.Lines(run(t, centres.String(), "gdaltransform", "-t_srs", fmt.Sprint("+proj=longlat +R=", radius), path)) {
		at := numbers(t, line)
		places = append(places, place{at[1], at[0]})
	}
	return places
}

// checkPixels compares an image with what the samples say that each pixel holds.
func checkPixels(t *testing.T, name string, pixels [][]float64, ground []sample, tolerance float64, want func(sample) []float64) {
	t.Helper()
	if len(pixels) != len(ground) || len(pixels) == 0 {
		t.Fatalf("%s has %d pixels, for %d samples", name, len(pixels), len(ground))
	}
	for i, s := range ground {
		if !slices.EqualFunc(pixels[i], want(s), func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
			t.Fatalf("pixel %d of %s is %v, want %v", i, name, pixels[i], want(s))
		}
	}
}

// rounding allows for a place that differs in its last digits, and so rounds to the next millimetre.
const rounding = 0.0011

func metres(s sample) []float64 { return []float64{s.Height} }

func TestGDALPlacesEveryGeoTIFFWhereItWasSampled(t *testing.T) {
	for _, arguments := range []string{
		"--size 96", "--projection cubemap --size 24", "--size 65 --tiles 2x2" + region, "--size 33 --at -90,45 --extent 500",
	} {
		files, _ := filepath.Glob(filepath.Dir(export(t, "geotiff/out.tif", "heightmap "+arguments)) + "/*.tif")
		for _, path := range files {
			ground := samples(t, 3, placesByGDAL(t, path))
			checkPixels(t, path, readWithGDAL(t, path), ground, rounding, metres)
			checkPixels(t, path, readWithOIIO(t, path), ground, rounding, metres)
		}
		t.Logf("%s: %d files agree", arguments, len(files))
	}
}

func groundOfRegion(t *testing.T, size int) []sample {
	return samples(t, 3, placesByGDAL(t, export(t, "places/out.tif", fmt.Sprint("heightmap --size ", size, region))))
}

func TestEnginesHeightmapsEqualSample(t *testing.T) {
	path := export(t, "unreal/out.png", "heightmap --engine unreal --size 127"+region)
	m := decode[struct {
		Low  float64 `json:"min_height"`
		High float64 `json:"max_height"`
	}](t, readFile(t, out+"unreal/out.json"))
	perMetre, ground := 65535/(m.High-m.Low), groundOfRegion(t, 127)
	for _, read := range []reader{readWithGDAL, readWithOIIO} {
		checkPixels(t, path, read(t, path), ground, 0.5+rounding*perMetre, func(s sample) []float64 { return []float64{(s.Height - m.Low) * perMetre} })
	}
	path = export(t, "exr/out.exr", "heightmap --size 127"+region)
	checkPixels(t, path, readWithOIIO(t, path), ground, rounding, metres)
	path = export(t, "godot/out.exr", "heightmap --engine godot --size 256"+region)
	checkPixels(t, path, readWithOIIO(t, path), groundOfRegion(t, 256), rounding, func(s sample) []float64 { return slices.Repeat(metres(s), 3) })
}

func TestMapsEqualSample(t *testing.T) {
	dir, ground := export(t, "maps/region", "maps --size 129"+region), groundOfRegion(t, 129)
	mask := func(set bool) []float64 { return []float64{map[bool]float64{true: 255}[set]} }
	weight := func(biome string) func(sample) []float64 {
		return func(s sample) []float64 {
			for _, pair := range s.Paint {
				if pair.Biome == biome {
					return []float64{pair.Weight}
				}
			}
			return []float64{0}
		}
	}
	for name, want := range map[string]func(sample) []float64{
		"weight_Grass.png":    weight("Grass"),
		"weight_Red_sand.png": weight("Red sand"),
		"holes.png":           func(s sample) []float64 { return mask(s.Hole) },
		"water.png":           func(s sample) []float64 { return mask(s.Water != nil) },
		"classes.png":         func(s sample) []float64 { return []float64{s.Class} },
		"colors.png":          func(s sample) []float64 { return s.Color[:] },
	} {
		if !slices.ContainsFunc(ground, func(s sample) bool { return !slices.Equal(want(s), want(ground[0])) }) {
			t.Errorf("%s would be blank", name)
		}
		for _, read := range []reader{readWithGDAL, readWithOIIO} {
			checkPixels(t, name, read(t, filepath.Join(dir, name)), ground, 0, want)
		}
	}
}
