package ground_test

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/internal/format/raster"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// rearrangement moves the pixel at a column and row of a map of some size.
type rearrangement func(x, y, width, height int) (int, int)

func rearranged(f *field.Field, move rearrangement) *field.Field {
	width, height := f.Size()
	values := make([]float32, width*height)
	for i, value := range f.Values() {
		x, y := move(i%width, i/width, width, height)
		values[y*width+x] = value
	}
	return field.New(width, height, values)
}

// observedEarth reads the files that docs/climate.md describes, or skips the test. A pixel of classes is an index in names.
func observedEarth(t *testing.T) (topography, classes *field.Field, names []string) {
	folder := filepath.Join(testworld.ModuleRoot(t), "..", "shared", "corpus", "earth")
	topographyPath := cmp.Or(os.Getenv("EARTH_TOPOGRAPHY"), filepath.Join(folder, "topography.tif"))
	classesPath := cmp.Or(os.Getenv("EARTH_KOPPEN"), filepath.Join(folder, "koppen.tif"))
	if _, err := os.Stat(folder); err != nil && os.Getenv("EARTH_TOPOGRAPHY")+os.Getenv("EARTH_KOPPEN") == "" {
		t.Skip("set EARTH_TOPOGRAPHY and EARTH_KOPPEN to the maps of Earth")
	}
	read := func(path string) *field.Field {
		image, err := raster.Read(path, nil)
		must(t, err)
		m, err := image.Heightmap()
		must(t, err)
		return m.Field
	}
	list, err := os.ReadFile(strings.TrimSuffix(classesPath, filepath.Ext(classesPath)) + ".txt")
	must(t, err)
	return read(topographyPath), read(classesPath), strings.Fields(strings.ReplaceAll(string(list), "As", "Aw"))
}

func TestKoppenClassesAgreeWithEarth(t *testing.T) {
	skipSurveyIfShort(t)
	topography, classes, names := observedEarth(t)
	for _, c := range []struct {
		name       string
		move       rearrangement
		retrograde bool
	}{
		{"as it is", func(x, y, _, _ int) (int, int) { return x, y }, false},
		{"turned 101° east", func(x, y, width, _ int) (int, int) { return (x + width*101/360) % width, y }, false},
		{"north for south", func(x, y, _, height int) (int, int) { return x, height - 1 - y }, false},
		{"east for west", func(x, y, width, _ int) (int, int) { return width - 1 - x, y }, true},
	} {
		settings := mappedEarth(rearranged(topography, c.move))
		settings.Climate.Retrograde = c.retrograde
		s, observed := world(t, settings), rearranged(classes, c.move)
		width, height := observed.Size()
		var points []terrain.Vec
		var wanted []string
		for i, code := range observed.Values() {
			if index := int(math.Round(255 * float64(code))); index > 0 { // a byte is read as a fraction
				at := terrain.Place{90 - 180*(float64(i/width)+0.5)/float64(height), 360*(float64(i%width)+0.5)/float64(width) - 180}
				points, wanted = append(points, s.Shape().Point(at)), append(wanted, names[index])
			}
		}
		samples, climates := climatesOf(s, points)
		var land, main, full, temperate, found float64
		for i, got := range climates {
			if samples[i].HasWater {
				continue
			}
			area := math.Hypot(points[i].X, points[i].Z)
			areaIf := map[bool]float64{true: area}
			land, main, full = land+area, main+areaIf[got.Koppen[0] == wanted[i][0]], full+areaIf[got.Koppen == wanted[i]]
			if wanted[i][0] == 'C' {
				temperate, found = temperate+area, found+areaIf[got.Koppen[0] == 'C']
			}
		}
		scores := []float64{100 * main / land, 100 * found / temperate, 100 * full / land}
		t.Logf("%-16s main classes %.1f%%, temperate found %.1f%%, full classes %.1f%%", c.name, scores[0], scores[1], scores[2])
		if bounds := []float64{75, 50, 45}; !slices.EqualFunc(scores, bounds, func(score, bound float64) bool { return score > bound }) {
			t.Errorf("%s, the scores must pass %v", c.name, bounds)
		}
	}
}
