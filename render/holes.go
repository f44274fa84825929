//go:build cgo

package render

import (
	"image"
	"math"
	"slices"

	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

func hasHoles(d stream.Draw) bool { return d.GroundIndexCount < 6*d.Cells*d.Cells }

// holesOf returns a ball, about the chunk's origin, that holds the triangles which a mesh lacks.
func holesOf(m *stream.Mesh) terrain.Ball {
	if m.Indices == nil {
		return terrain.Ball{}
	}
	width := m.Cells + 1
	used := make([]bool, width*width)
	for corners := range slices.Chunk(m.Indices, 3) {
		if int(slices.Max(corners)) < len(used) { // not of a skirt
			used[corners[0]], used[corners[1]], used[corners[2]] = true, true, true
		}
	}
	e := emptyExtent()
	for post := range used {
		for k := 0; k < 9 && !used[post]; k++ {
			i, j := min(max(post%width+k%3-1, 0), m.Cells), min(max(post/width+k/3-1, 0), m.Cells)
			e.add(&m.Vertices[j*width+i])
		}
	}
	return e.ball()
}

// underside is where the backs of a world's triangles may show. Elsewhere they are culled.
type underside struct {
	area   image.Rectangle
	beyond float64 // metres from the camera
}

// undersideOf returns the whole picture for a camera under the ground or past a rim, and otherwise what lies behind holes.
func (f *frame) undersideOf(w *world) underside {
	if w.pastRim > 0 || w.height < w.Low || w.underground {
		return underside{area: image.Rectangle{Max: f.lens.size}}
	}
	u := underside{beyond: math.MaxFloat64}
	for i := range w.Chunks {
		d := &w.Chunks[i]
		if d.Hidden || !hasHoles(*d) {
			continue
		}
		holes := f.meshes.held[d.Buffer].holes
		holes.Center = holes.Center.Add(d.Origin.Sub(w.eye))
		holes.Radius += float64(d.Skirt) + morphReach(d)
		if area := f.lens.bounds(holes); !area.Empty() {
			u = underside{u.area.Union(area), min(u.beyond, holes.Center.Len()-holes.Radius)}
		}
	}
	return u
}

// mayShow reports whether the underside of a ball, which is measured from the camera, may be seen.
func (u underside) mayShow(l *lens, b terrain.Ball) bool {
	return b.Center.Len()+b.Radius > u.beyond && l.bounds(b).Overlaps(u.area)
}
