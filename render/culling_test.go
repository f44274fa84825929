//go:build cgo

package render

import (
	"image"
	"math/bits"
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/terrain"
)

func TestFrustumCullingOfBlocksChangesNoPixel(t *testing.T) {
	planets := preset(t, "terra")
	for _, pitch := range []float64{-60, 5} {
		r := newTestRenderer(t)
		scene := withView(shot{at: terrain.Place{5, 0}, altitude: 30, heading: 30, pitch: pitch}.of(planets...), Normals)
		scene.Viewport = image.Rect(0, 0, 640, 360)
		inBlocks, _ := still(t, r, scene)
		blocked := 0
		xtest.Do(func() {
			for _, m := range r.scene.meshes.byHandle {
				if m.blocks != nil {
					blocked += len(m.blocks.balls)
				}
				m.blocks = nil
			}
		})
		whole, _ := still(t, r, scene)
		if d := difference(inBlocks, whole, nil); d > 0.001 || blocked == 0 {
			t.Errorf("at a pitch of %g, with %d blocks, they differ by %.4f", pitch, blocked, d)
		}
	}
}

func TestOcclusionCullingChangesNoPixel(t *testing.T) {
	terra, random := preset(t, "terra"), rand.New(rand.NewPCG(1, 2))
	disc := plainPlanet(t, func(p *terrain.Planet) { *p = *terra[0].Snapshot().Settings(); p.Shape = terrain.Flat })
	for name, planet := range map[string]*ground.Planet{"sphere": terra[0], "disc": disc} {
		r, hidden := newTestRenderer(t), 0
		for _, altitude := range []float64{1.7, 10, 80, 600} {
			s := shot{
				at:       terrain.Place{20 * random.Float64(), 20 * random.Float64()},
				altitude: altitude, heading: 360 * random.Float64(), pitch: -20 * random.Float64(),
			}
			scene := withView(s.of(planet), Normals)
			scene.Viewport, r.scene.software = image.Rect(0, 0, 640, 360), true
			culled, _ := still(t, r, scene)
			for _, set := range r.scene.worldOf[planet].occluded {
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

func TestCullingTheUndersideAwayFromHolesChangesNothing(t *testing.T) {
	r := newTestRenderer(t)
	cave := plainPlanet(t, nil, stamp(150, func(b *brushes.Brush) { b.HeightDelta = 90 }),
		stamp(15, func(b *brushes.Brush) { b.Operation, b.At[0] = brushes.Cutout, -0.7 }))
	for _, altitude := range []float64{50, 100} {
		scene := withView(shot{at: terrain.Place{-2, 0}, altitude: altitude}.of(cave), Coverage)
		var pictures [2]*image.RGBA
		var under underside
		xtest.Do(func() {
			streamed, err := r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene))
			for i := 0; i < 2 && err == nil; i++ {
				f := r.scene.newFrame(scene, streamed, smallPicture.Size())
				under, f.worlds[0].underground = f.undersideOf(f.worlds[0]), i == 1
				f.draw().Read()
				pictures[i] = readPixels(smallPicture)
			}
		})
		if d := difference(pictures[0], pictures[1], nil); d > 0.05 || under.area.Empty() || under.area == smallPicture {
			t.Errorf("from %g m they differ by %.2f, with the underside in %v", altitude, d, under.area)
		}
	}
}
