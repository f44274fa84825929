package stream

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func TestClearingsFollowConditionsAndBrushes(t *testing.T) {
	felled := stamp(1, terrain.Place{10, 10}, 200, 0)
	felled.ClearFoliage, felled.InnerRatio = true, 1
	withTreeLine := func(height float64) *terrain.Planet {
		settings, trees := hills(terrain.Sphere), setting.New[terrain.Foliage]()
		trees.Mesh, trees.Where = "builtin:conifer", &[]terrain.Condition{{By: terrain.ByHeight, Range: [2]float64{-1000, height}}}
		settings.Biomes[0].Foliage = []terrain.Foliage{trees}
		return settings
	}
	planet := compile(t, withTreeLine(0), felled)
	r, view := newHarness(t, Config{Groves: true}, planet), viewFrom(planet, *felled.At, 900, 0, -90)
	view.NoFoliage, view.Width, view.Height = true, 200, 150
	shape := planet.Snapshot().Shape()
	for _, treeLine := range []float64{0, 15} {
		if err := planet.Recompile(withTreeLine(treeLine), []*brushes.Brush{felled}); err != nil {
			t.Fatal(err)
		}
		var byBrush, byHeight, wooded int
		r.runUntilIdle(view, 50, nil)
		for _, d := range r.settle(view).Chunks {
			m, stride := r.meshes[d.Buffer], terrain.ChunkCells/d.Cells
			for k := range m.Cover {
				point := shape.PostPoint(d.Chunk, k%(m.Cells+1)*stride, k/(m.Cells+1)*stride)
				distance, above := point.Sub(shape.Frame(*felled.At).Origin).Len(), float64(m.Vertices[k].Height)-treeLine
				want := float32(1)
				switch {
				case distance < 170:
					byBrush++
				case above > 5:
					byHeight++
				case above < -5 && distance > 230:
					wooded, want = wooded+1, 0
				default:
					continue
				}
				if m.Clearing == nil && want != 0 || m.Clearing != nil && m.Clearing[k] != want {
					t.Fatalf("%g m from the brush and %g m over the tree line, the clearing is not %g", distance, above, want)
				}
			}
		}
		if min(byBrush, byHeight, wooded) < 20 {
			t.Errorf("too few posts of a kind: %d, %d and %d", byBrush, byHeight, wooded)
		}
	}
}

func TestGrovesDoNotSpreadIntoAClearing(t *testing.T) {
	const radius, width = 100, 60
	felled := stamp(1, terrain.Place{10, 10}, radius, 0)
	felled.ClearFoliage, felled.InnerRatio = true, 1
	snapshot := compile(t, hills(terrain.Sphere), felled).Snapshot()
	frame := snapshot.Shape().Frame(*felled.At)
	var groves []ground.Instance
	for gap := range 80 {
		groves = append(groves, ground.Instance{Position: frame.At(radius+1+float64(gap), 0)})
	}
	limitGroves(snapshot, groves, width)
	for k, grove := range groves {
		// A grove's trees fill a disc of about 0.7 of its width.
		if gap := float64(k + 1); min(grove.Scale, 0.7*width) > gap+1 || grove.Scale < min(gap, width)-width/4-2 {
			t.Errorf("%g m from the clearing, a grove spreads %g m", gap, grove.Scale)
		}
	}
}
