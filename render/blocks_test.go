//go:build cgo

package render

import (
	"image"
	"testing"

	"example.com/planetview/internal/xtest"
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
