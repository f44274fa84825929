//go:build cgo

package render

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// The floor of a wide, shallow pit and the top of a mesa are level and open, so only their topographic position tells them apart.
func TestFromAfarGrassIsDarkerInAValleyThanOnAnUpland(t *testing.T) {
	r, at := newTestRenderer(t), terrain.Place{17, 23}
	floor := func(rise float64) rgb {
		planet := plainPlanet(t, func(p *terrain.Planet) {
			p.Radius, p.Sky.Air, p.SeaLevel, p.Biomes[0].BaseHeight = 200e3, 0, new(0.0), -20
			p.Drainage = new(setting.New[terrain.Drainage]())
			p.Drainage.Resolution, p.Drainage.Erosion, p.Drainage.RiverDensity = new(64), 0, 0.01
		}, stamp(40e3, func(b *brushes.Brush) { b.At, b.HeightDelta, b.InnerRatio = &at, 100, 0.9 }), // an island with no valleys
			stamp(4500, func(b *brushes.Brush) { b.At, b.HeightDelta, b.InnerRatio = &at, rise, 0.8 }))
		if _, err := planet.Exact(t.Context()); err != nil {
			t.Fatal(err)
		}
		picture, _ := still(t, r, shot{at: at, altitude: 40e3, pitch: -90, hour: 12}.of(planet))
		return middle(picture)
	}
	if valley, upland := floor(-30), floor(30); valley.r > 0.8*upland.r {
		t.Errorf("a valley is %v and an upland %v", valley, upland)
	}
}
