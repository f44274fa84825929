//go:build cgo

package render

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// The floor of a wide pit and the top of a wide mesa are level, so only their place in the landscape tells them apart.
func TestFromAfarGrassIsDarkerInAValleyThanOnAnUpland(t *testing.T) {
	r := newTestRenderer(t)
	floor := func(rise float64, drained bool) rgb {
		planet := plainPlanet(t, func(p *terrain.Planet) {
			p.Radius, p.Sky.Clouds, p.Sky.Air = 20e3, 0, 0
			p.SeaLevel, p.Biomes[0].BaseHeight = new(0.0), 500
			if drained {
				p.Drainage = new(setting.New[terrain.Drainage]())
				p.Drainage.Resolution, p.Drainage.Lakes = new(32), false
			}
		}, stamp(450, func(b *brushes.Brush) { b.HeightDelta, b.InnerRatio = rise, 0.8 }))
		if _, err := planet.Exact(t.Context()); err != nil {
			t.Fatal(err)
		}
		scene := shot{altitude: 4000 - rise, pitch: -90, hour: 12}.of(planet)
		picture, _ := still(t, r, scene)
		return middle(picture)
	}
	if valley, upland := floor(-40, true), floor(40, true); valley.r > 0.88*upland.r {
		t.Errorf("a valley is %v and an upland %v", valley, upland)
	}
	if valley, upland := floor(-40, false), floor(40, false); math.Abs(valley.r/upland.r-1) > 0.06 {
		t.Errorf("without drainage, a valley is %v and an upland %v", valley, upland)
	}
}
