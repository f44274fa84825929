package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// bakePatch samples the patch of a face whose first texel is (x, y), and returns it with a ball round its points.
func bakePatch(snapshot *ground.Snapshot, c *chart, face, x, y int) (*FarPatch, terrain.Ball) {
	var columns, rows [patchSize + 2]shapes.AtlasCoordinate
	for k := range columns {
		columns[k], rows[k] = shapes.NewAtlasCoordinate(x+k-1, c.Width), shapes.NewAtlasCoordinate(y+k-1, c.Height)
	}
	r := newRinged(patchSize, func(i, j int) terrain.Vec { return c.point(face, columns[i+1], rows[j+1]) })
	defer scratchRinged.Put(r)
	reach := terrain.Ball{Center: r.points[len(r.points)/2+r.width/2]}
	for _, point := range r.points {
		if d := point.Sub(reach.Center); d.Dot(d) > reach.Radius*reach.Radius {
			reach.Radius = d.Len()
		}
	}
	snapshot.SampleOverview(r.points, r.width, r.samples)
	r.lift(c.shape)

	const n = patchSize * patchSize
	left, top := c.corner(face)
	p := &FarPatch{
		X: left + x, Y: top + y, Size: patchSize,
		Heights: make([]float32, n), Normals: make([][4]int8, n), Paint: make([]ground.Paint, n), Colors: make([][4]uint8, n),
	}
	for k := range n {
		s, _, normal := r.at(c.shape, k%patchSize, k/patchSize)
		p.Heights[k], p.Paint[k], p.Colors[k] = float32(s.Height), s.Paint, s.Color
		p.Normals[k] = [4]int8{snorm8(normal.X), snorm8(normal.Y), snorm8(normal.Z), math.MaxInt8}
		if s.Hole {
			p.Normals[k][3] = 0
		}
		if underLake(s, snapshot) {
			if p.WaterDepth == nil {
				p.WaterDepth = make([]float32, n)
			}
			p.WaterDepth[k] = float32(s.Water - s.Height)
		}
	}
	return p, reach
}

func snorm8(x float64) int8 { return int8(int(x*math.MaxInt8+128.5) - 128) }

// farPatchBytes is about what a FarPatch takes.
const farPatchBytes = patchSize * patchSize * (4 + 4 + 8 + 4)

// assembleFar makes the far planet of a chart from all its patches. sea is the ocean's height, or −Inf.
func assembleFar(c *chart, patches []*FarPatch, sea float64) *FarPlanet {
	peaks, heights := c.cellPeaks(patches)

	// A vertex clears the peaks of the cells round it, on every face that shares it.
	points := make([]terrain.Vec, 0, len(peaks))
	tops := make(map[terrain.Vec]float64, len(peaks))
	for k := range peaks {
		face, i, j := c.vertex(k)
		point := c.point(face, shapes.NewAtlasCoordinate(i, c.MeshColumns), shapes.NewAtlasCoordinate(j, c.MeshRows))
		top, shared := tops[point]
		if !shared {
			top = sea
		}
		left, below := k-min(i, 1), min(j, 1)*c.MeshColumns
		tops[point] = max(top, float64(max(peaks[k], peaks[left], peaks[k-below], peaks[left-below])))
		points = append(points, point)
	}

	// The margin stands for peaks between the texels, and the sag for flat triangles on a curved world.
	margin := 0.02*float64(heights.high-heights.low) + 1e-5*c.shape.Radius()
	lowest, highest := c.shape.HeightLimits()
	sag := c.Sag * (c.shape.Radius() + max(float64(heights.high), sea, 0))
	mesh := &FarMesh{Indices: c.meshIndices(), top: lowest, bottom: max(float64(heights.low)-margin-sag, lowest)}
	far := &FarPlanet{Mesh: mesh, Width: c.FacesWide * c.Width, Height: c.FacesHigh * c.Height, Patches: patches}
	for k, point := range points {
		face, i, j := c.vertex(k)
		x, y := c.corner(face)
		top := min(tops[point]+margin+sag, highest+sag)
		mesh.top = max(mesh.top, top)
		mesh.Vertices = append(mesh.Vertices, FarVertex{
			Position: vector.ToFloat32(c.shape.Lift(point, top)),
			Sunk:     vector.ToFloat32(c.shape.Lift(point, mesh.bottom)),
			UV: [2]float32{
				(float32(x) + 0.5 + float32(i*(c.Width-1))/float32(c.MeshColumns-1)) / float32(far.Width),
				(float32(y) + 0.5 + float32(j*(c.Height-1))/float32(c.MeshRows-1)) / float32(far.Height),
			},
		})
	}
	return far
}

// vertex returns where the k-th vertex of the mesh lies.
func (c *chart) vertex(k int) (face, i, j int) {
	return k / (c.MeshColumns * c.MeshRows), k % c.MeshColumns, k / c.MeshColumns % c.MeshRows
}

// cellPeaks returns the highest ground or lake in each cell of the mesh, at the index of the cell's first vertex, and
// the range of all heights.
func (c *chart) cellPeaks(patches []*FarPatch) (peaks []float32, all span) {
	peaks, all = make([]float32, c.faces()*c.MeshColumns*c.MeshRows), emptySpan
	for k := range peaks {
		peaks[k] = -math.MaxFloat32
	}
	for _, p := range patches {
		face := p.Y/c.Height*c.FacesWide + p.X/c.Width
		var columns [patchSize]int
		for i := range columns {
			columns[i] = (p.X%c.Width + i) * (c.MeshColumns - 1) / (c.Width - 1)
		}
		for j := range patchSize {
			row := peaks[(face*c.MeshRows+(p.Y%c.Height+j)*(c.MeshRows-1)/(c.Height-1))*c.MeshColumns:]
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

func (c *chart) meshIndices() (indices []uint16) {
	for k := range c.faces() * c.MeshColumns * c.MeshRows {
		if _, i, j := c.vertex(k); i < c.MeshColumns-1 && j < c.MeshRows-1 {
			a, above := uint16(k), uint16(k+c.MeshColumns)
			indices = append(indices, a, a+1, above+1, a, above+1, above)
		}
	}
	return indices
}
