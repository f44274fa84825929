package stream

import (
	"math"
	"reflect"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// openWidth returns the metres of a north-south line of a level disc that a mesh leaves uncovered, within 60 m of a point.
func openWidth(m *Mesh, info meshInfo, point terrain.Vec) float64 {
	const reach = 60
	open, p := 2.0*reach, point.Sub(info.origin)
	indices := m.Indices
	if indices == nil {
		indices = Indices(m.Cells)
	}
	for t := indices[:info.groundIndexCount]; len(t) > 0; t = t[3:] {
		from, to := math.Inf(1), math.Inf(-1)
		for k := range 3 {
			a, b := vector.FromFloat32(m.Vertices[t[k]].Position).Sub(p), vector.FromFloat32(m.Vertices[t[(k+1)%3]].Position).Sub(p)
			if a.X < 0 != (b.X < 0) {
				z := a.Z + (b.Z-a.Z)*a.X/(a.X-b.X)
				from, to = min(from, z), max(to, z)
			}
		}
		open -= max(min(to, reach)-max(from, -reach), 0)
	}
	return open
}

func TestFromAfarASlitKeepsItsWidthOrIsLeftOutWhole(t *testing.T) {
	settings := hills(terrain.Flat)
	settings.Layers, settings.MaxLevel = nil, new(4)
	rng, shape := testworld.NewRand(4, settings), terrain.NewShape(settings)
	finest := shape.Spacing(shape.MaxLevel())
	for _, radius := range []float64{0.5 * finest, 2 * finest, 7 * finest} {
		root, _, _ := shape.Locate(shape.Point(terrain.Place{100, 100}), 0)
		f := shape.FrameAt(shape.PostPoint(root, 23, 23))
		tilt, offset := rng.Between(-0.2, 0.2), rng.Between(0, 10)
		slit := testworld.Spline([]terrain.Place{shape.Place(f.At(-150, offset-150*tilt)), shape.Place(f.At(150, offset+150*tilt))}, func(b *brushes.Brush) {
			b.Operation, b.Radius, b.InnerRatio = brushes.Cutout, radius, 1
		})
		s := compile(t, settings, slit).Snapshot()
		for _, lod := range []struct{ level, cells int }{{2, 63}, {1, 63}, {0, 63}, {0, 21}, {0, 9}} {
			c, _, _ := shape.Locate(f.Origin, lod.level)
			m, info := meshOf(s, c, lod.cells)
			narrowest, widest := math.Inf(1), 0.0
			for east := -20.0; east < 20; east += 1.7 {
				width := openWidth(m, info, f.At(east, 0))
				narrowest, widest = min(narrowest, width), max(widest, width)
			}
			// On the finest level the triangles that touch its holes add up to a cell on each side.
			step := shape.Spacing(lod.level) * float64(terrain.ChunkCells/lod.cells) / 8
			faded := widest < 0.01 && 2*radius < 1.5*step && step > finest
			if !faded && (narrowest < 0.4*2*radius || widest > 2*radius+max(2.2*finest, 1.2*step)) {
				t.Errorf("at %+v a slit of %.1f m is from %.1f to %.1f m wide", lod, 2*radius, narrowest, widest)
			}
		}
	}
}

func TestACutoutLeavesTheWaterOverItWhole(t *testing.T) {
	settings := hills(terrain.Flat)
	settings.Layers = nil
	lake, hole := stamp(0, terrain.Place{150, 150}, 200, -20), stamp(1, terrain.Place{150, 150}, 90, 0)
	lake.WaterLevel, hole.Operation = new(-5.0), brushes.Cutout
	for _, cells := range []int{21, 63} {
		whole, _ := meshOf(compile(t, settings, lake).Snapshot(), terrain.ChunkID{X: 1, Y: 1}, cells)
		cut, info := meshOf(compile(t, settings, lake, hole).Snapshot(), terrain.ChunkID{X: 1, Y: 1}, cells)
		if !info.hasHoles || whole.Water == nil || !reflect.DeepEqual(cut.Water, whole.Water) || !reflect.DeepEqual(cut.WaterIndices, whole.WaterIndices) {
			t.Errorf("with %d cells, the water has %d indices over a cutout and %d without", cells, len(cut.WaterIndices), len(whole.WaterIndices))
		}
	}
}
