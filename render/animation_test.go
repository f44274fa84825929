//go:build cgo

package render

import (
	"image"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// drawMidAnimation draws a fully streamed scene after a change to its draw lists, such as a morph or fade in progress.
func drawMidAnimation(t *testing.T, r *Renderer, scene *Scene, change func(*stream.PlanetFrame)) (picture *image.RGBA) {
	t.Helper()
	var err error
	xtest.Do(func() {
		var streamed *stream.Frame
		if streamed, err = r.scene.streamer.Settle(t.Context(), scene.Planets, streamView(scene)); err == nil {
			change(&streamed.Planets[0])
			r.scene.newFrame(scene, streamed, smallPicture.Size()).draw().Read()
			picture = readPixels(smallPicture)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestGroundThatOnlyTheFinestLevelHasMorphsIn(t *testing.T) {
	r := newTestRenderer(t)
	mound := plainPlanet(t, nil, stamp(15, func(b *brushes.Brush) { b.HeightDelta, b.LevelsFromMax = 12, 1 }))
	scene := withView(shot{at: terrain.Place{-0.4, 0}, altitude: 1, pitch: 10}.of(mound), Coverage)
	var covered [3]int
	for i := range covered {
		covered[i] = count(drawMidAnimation(t, r, scene, func(f *stream.PlanetFrame) {
			for k := range f.Chunks {
				f.Chunks[k].Morph = 1 - float32(i)/2
			}
		}), isWhite)
	}
	if first, second := covered[1]-covered[0], covered[2]-covered[1]; first < 300 || second < first/2 || second > 2*first {
		t.Errorf("the ground covers %v pixels as it morphs", covered)
	}
}

func TestFoliageGrowsIn(t *testing.T) {
	r, scene := newTestRenderer(t), shot{altitude: 70, pitch: -90}.of(redWood(t))
	var trees [3]int
	for i := range trees {
		trees[i] = count(drawMidAnimation(t, r, scene, func(f *stream.PlanetFrame) {
			for k := range f.Foliage {
				f.Foliage[k].Fade = float32(i) / 2
			}
		}), isRed)
	}
	if trees[0] != 0 || trees[1] == 0 || trees[2] < 2*trees[1] {
		t.Errorf("trees cover %v pixels as they fade in", trees)
	}
}
