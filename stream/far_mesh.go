package stream

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// assembleFar builds a far planet from all the patches of a layout: a proxy mesh that encloses the ground. sea is the
// ocean's height, or −Inf.
func assembleFar(l *atlasLayout, patches []*FarPatch, sea float64) *FarPlanet {
	peaks, heights := l.cellPeaks(patches)

	// A vertex clears the peaks of the cells round it, on every face that shares it.
	points := make([]terrain.Vec, 0, len(peaks))
	tops := make(map[terrain.Vec]float64, len(peaks))
	for k := range peaks {
		face, i, j := l.vertex(k)
		point := l.point(face, shapes.NewAtlasCoordinate(i, l.MeshColumns), shapes.NewAtlasCoordinate(j, l.MeshRows))
		top, shared := tops[point]
		if !shared {
			top = sea
		}
		left, below := k-min(i, 1), min(j, 1)*l.MeshColumns
		tops[point] = max(top, float64(max(peaks[k], peaks[left], peaks[k-below], peaks[left-below])))
		points = append(points, point)
	}

	// The margin allows for peaks between texels, and the sag for flat triangles on a curved world.
	margin := 0.02*float64(heights.high-heights.low) + 1e-5*l.shape.Radius()
	lowest, highest := l.shape.HeightLimits()
	sag := l.Sag * (l.shape.Radius() + max(float64(heights.high), sea, 0))
	mesh := &FarMesh{Indices: l.meshIndices(), top: lowest, bottom: max(float64(heights.low)-margin-sag, lowest)}
	far := &FarPlanet{Mesh: mesh, Width: l.FacesWide * l.Width, Height: l.FacesHigh * l.Height, Patches: patches}
	for k, point := range points {
		face, i, j := l.vertex(k)
		x, y := l.corner(face)
		top := min(tops[point]+margin+sag, highest+sag)
		mesh.top = max(mesh.top, top)
		mesh.Vertices = append(mesh.Vertices, FarVertex{
			Position: vector.ToFloat32(l.shape.Lift(point, top)),
			Sunk:     vector.ToFloat32(l.shape.Lift(point, mesh.bottom)),
			UV: [2]float32{
				(float32(x) + 0.5 + float32(i*(l.Width-1))/float32(l.MeshColumns-1)) / float32(far.Width),
				(float32(y) + 0.5 + float32(j*(l.Height-1))/float32(l.MeshRows-1)) / float32(far.Height),
			},
		})
	}
	return far
}

// vertex returns where the k-th vertex of the mesh lies.
func (l *atlasLayout) vertex(k int) (face, i, j int) {
	return k / (l.MeshColumns * l.MeshRows), k % l.MeshColumns, k / l.MeshColumns % l.MeshRows
}

// cellPeaks returns the highest ground or lake in each cell of the mesh, at the index of the cell's first vertex, and
// the range of all heights.
func (l *atlasLayout) cellPeaks(patches []*FarPatch) (peaks []float32, all span) {
	peaks, all = make([]float32, l.faces()*l.MeshColumns*l.MeshRows), emptySpan
	for k := range peaks {
		peaks[k] = -math.MaxFloat32
	}
	for _, p := range patches {
		face := p.Y/l.Height*l.FacesWide + p.X/l.Width
		var columns [patchSize]int
		for i := range columns {
			columns[i] = (p.X%l.Width + i) * (l.MeshColumns - 1) / (l.Width - 1)
		}
		for j := range patchSize {
			row := peaks[(face*l.MeshRows+(p.Y%l.Height+j)*(l.MeshRows-1)/(l.Height-1))*l.MeshColumns:]
			for i, h := range p.Heights[j*patchSize:][:patchSize] {
				all = all.with(h)
				if p.WaterDepth != nil {
					h += p.WaterDepth[j*patchSize+i]
				}
				if h > row[columns[i]] {
					row[columns[i]] = h
				}
			}
		}
	}
	return peaks, all
}

func (l *atlasLayout) meshIndices() (indices []uint16) {
	for k := range l.faces() * l.MeshColumns * l.MeshRows {
		if _, i, j := l.vertex(k); i < l.MeshColumns-1 && j < l.MeshRows-1 {
			a, above := uint16(k), uint16(k+l.MeshColumns)
			indices = append(indices, a, a+1, above+1, a, above+1, above)
		}
	}
	return indices
}
