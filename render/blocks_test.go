//go:build cgo

package render

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

func TestLeavingOutBlocksChangesNothing(t *testing.T) {
	planets := preset(t, "terra")
	for _, pitch := range []float64{-60, 5} {
		r := newTestRenderer(t)
		scene := viewed(shot{at: terrain.Place{5, 0}, altitude: 30, heading: 30, pitch: pitch}.of(planets...), Normals)
		scene.Viewport = image.Rect(0, 0, 640, 360)
		inBlocks, _ := still(t, r, scene)
		blocked := 0
		xtest.Do(func() {
			for _, m := range r.scene.meshes.held {
				blocked += len(m.blocks)
				m.blocks = nil
			}
		})
		whole, _ := still(t, r, scene)
		if d := difference(inBlocks, whole, nil); d > 0.001 || blocked == 0 {
			t.Errorf("at a pitch of %g, with %d blocks, they differ by %.4f", pitch, blocked, d)
		}
	}
}

func TestLeavingOutWhatHillsHideChangesNothing(t *testing.T) {
	terra, random := preset(t, "terra"), rand.New(rand.NewPCG(1, 2))
	disc := plainPlanet(t, func(p *terrain.Planet) { *p = *terra[0].Snapshot().Settings(); p.Shape = terrain.Flat })
	for name, planet := range map[string]*ground.Planet{"sphere": terra[0], "disc": disc} {
		r, hidden := newTestRenderer(t), 0
		for _, altitude := range []float64{1.7, 10, 80, 600} {
			s := shot{
				at:       terrain.Place{20 * random.Float64(), 20 * random.Float64()},
				altitude: altitude, heading: 360 * random.Float64(), pitch: -20 * random.Float64(),
			}
			scene := viewed(s.of(planet), Normals)
			scene.Viewport, r.scene.software = image.Rect(0, 0, 640, 360), true
			culled, _ := still(t, r, scene)
			for _, set := range r.scene.known[planet].behindHills {
				hidden += bits.OnesCount64(uint64(set))
			}
			r.scene.software = false
			if whole, _ := still(t, r, scene); difference(culled, whole, nil) > 0.001 {
				t.Errorf("on the %s at %+v they differ by %.4f", name, s, difference(culled, whole, nil))
			}
		}
		if hidden < 200 {
			t.Errorf("on the %s only %d blocks were left out", name, hidden)
		}
	}
}
