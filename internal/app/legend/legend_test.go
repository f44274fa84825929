package legend

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
)

func TestALegendShowsEveryColourAndFitsAnyRoom(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Biomes = slices.Repeat(settings.Biomes, 20)
	for _, theme := range thematic.Themes() {
		l := theme.Legend(&settings)
		img, painted := Paint(l, 1, image.Pt(280, 200)), map[color.NRGBA]bool{}
		for pixel := range slices.Chunk(img.Pix, 4) {
			painted[color.NRGBA{pixel[0], pixel[1], pixel[2], pixel[3]}] = true
		}
		for i, e := range l.Entries {
			if !painted[color.NRGBA{uint8(255*e.Color[0] + 0.5), uint8(255*e.Color[1] + 0.5), uint8(255*e.Color[2] + 0.5), 255}] {
				t.Errorf("%s lacks entry %d", theme, i)
			}
		}
		for _, room := range []image.Point{{1, 1}, {30, 500}, {500, 30}} {
			if r := Paint(l, 2, room).Rect; r.Empty() || !r.In(image.Rectangle{Max: room}) {
				t.Errorf("%s is %v in a room of %v", theme, r, room)
			}
		}
	}
}
