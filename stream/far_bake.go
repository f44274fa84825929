package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// bakePatch samples the patch of a face whose first texel is (x, y), and returns it with a bounding sphere of its
// sample points on the smooth surface.
func bakePatch(snapshot *ground.Snapshot, layout *atlasLayout, face, x, y int) (*FarPatch, terrain.Ball) {
	var columns, rows [patchSize + 2]shapes.AtlasCoordinate
	for k := range columns {
		columns[k], rows[k] = shapes.NewAtlasCoordinate(x+k-1, layout.Width), shapes.NewAtlasCoordinate(y+k-1, layout.Height)
	}
	apron := newApronGrid(patchSize, func(i, j int) terrain.Vec { return layout.point(face, columns[i+1], rows[j+1]) })
	defer scratchApronGrids.Put(apron)
	footprint := terrain.Ball{Center: apron.points[len(apron.points)/2+apron.width/2]}
	for _, point := range apron.points {
		if d := point.Sub(footprint.Center); d.Dot(d) > footprint.Radius*footprint.Radius {
			footprint.Radius = d.Len()
		}
	}
	sampleFar(snapshot, layout, apron.points, apron.width, apron.samples, apron.cover)
	apron.lift(layout.shape)

	const n = patchSize * patchSize
	left, top := layout.corner(face)
	p := &FarPatch{
		X: left + x, Y: top + y, Size: patchSize,
		Heights: make([]float32, n), Normals: make([][4]int8, n), Paint: make([]ground.Paint, n), Colors: make([][4]uint8, n),
		Cover: make([]ground.Cover, n),
	}
	for k := range n {
		s, _, normal := apron.at(layout.shape, k%patchSize, k/patchSize)
		p.Heights[k], p.Paint[k], p.Colors[k], p.Cover[k] = float32(s.Height), s.Paint, s.Color, apron.coverAt(k%patchSize, k/patchSize)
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
	return p, footprint
}

// sampleFar samples a grid of points for an atlas. It has a drained planet's valleys if its texels are fine enough to
// show them, but no rivers, which would be rows of dots. cover may be nil.
func sampleFar(snapshot *ground.Snapshot, layout *atlasLayout, points []terrain.Vec, width int, out []ground.Sample, cover []ground.Cover) {
	const texelsPerValley = 1.5
	valleys := snapshot.DrainageCellWidth() >= texelsPerValley*layout.texelSize() && !isLarge(snapshot.Shape())
	switch {
	case cover != nil:
		snapshot.SampleOverviewCover(points, width, valleys, out, cover)
	case valleys:
		snapshot.SampleGrid(points, width, 0, out)
	default:
		snapshot.SampleOverview(points, width, out)
	}
	if !valleys {
		return
	}
	for k := range points {
		if s := &out[k]; s.Discharge > 0 {
			s.Height, s.HasWater = max(s.Water, dryAboveSea(snapshot)), false
		}
	}
}

// isLarge reports whether a world has so many posts on level 0 that the valleys under them take up to a minute to work out.
func isLarge(shape *terrain.Shape) bool {
	const maxPosts = 10e6
	return shape.Area() > maxPosts*shape.Spacing(0)*shape.Spacing(0)
}

func snorm8(x float64) int8 { return int8(int(x*math.MaxInt8+128.5) - 128) }

// farPatchBytes is about what a FarPatch takes.
const farPatchBytes = patchSize * patchSize * (4 + 4 + 8 + 4 + 16)
