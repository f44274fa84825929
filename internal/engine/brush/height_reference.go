package brush

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/terrain"
)

// isSeated reports whether a brush has heights that are measured from the ground.
func isSeated(b *brushes.Brush) bool {
	if b.HeightReference != brushes.FromGround {
		return false
	}
	switch operation := b.Operation; {
	case !b.AffectHeight:
	case operation == brushes.Flatten:
		return true
	case operation == brushes.Road || b.IsRoundCutout():
		return HasHeights(b)
	case operation == brushes.River:
		return false
	}
	return b.WaterLevel != nil
}

func (p *Primitive) isSeated() bool {
	return p.bake != nil && p.bake.source != nil && isSeated(p.bake.source)
}

// awaitsGround reports whether the primitive's heights are measured from ground that it has not read yet.
func (p *Primitive) awaitsGround() bool { return p.bake != nil && p.bake.result == nil && p.isSeated() }

// seatsPoints reports whether the ground is added to the heights of a brush's points. A lake has no use for those.
func seatsPoints(b *brushes.Brush) bool {
	return HasHeights(b) && (!b.AffectHeight || b.Operation != brushes.Lake)
}

// groundBeneath returns the height under each point of the path, if it seatsPoints. Otherwise it returns one height: that
// under a stamp's centre, or the mean along the curve.
func (p *Primitive) groundBeneath(site *earthwork.Site) (heights []float64) {
	const meanSamples = 256
	var points []terrain.Vec
	source := p.bake.source
	switch {
	case seatsPoints(source):
		for _, point := range source.Path {
			points = append(points, site.Shape.Point(point.At))
		}
	case p.curve == nil:
		points = append(points, p.frame.Origin)
	default:
		vertices, k := p.curve.Vertices(), 0
		for i := range meanSamples {
			along := float64((float64(i) + 0.5) / meanSamples * vertices[len(vertices)-1].Along)
			for vertices[k+1].Along < along {
				k++
			}
			points = append(points, vertexAlong(vertices[k], vertices[k+1], along, site.Shape).Point)
		}
	}
	sum := 0.0
	for _, ground := range site.Read(points) {
		heights, sum = append(heights, ground.Height), sum+ground.Height
	}
	if seatsPoints(source) {
		return heights
	}
	return []float64{sum / float64(len(heights))}
}

// seated returns a brush with its heights measured from the datum, given its groundBeneath. That may be of an earlier
// version of the brush, with another number of points.
func seated(b *brushes.Brush, beneath []float64) *brushes.Brush {
	const limit = 1e6 // of the settings
	moved := *b
	raised := func(height float64, i int) *float64 {
		return new(exact.Clamp(height+beneath[min(i, len(beneath)-1)], -limit, limit))
	}
	if seatsPoints(b) {
		moved.Path = slices.Clone(b.Path)
		for i, point := range b.Path {
			if point.Height != nil {
				moved.Path[i].Height = raised(*point.Height, i)
			}
		}
		return &moved
	}
	if moved.FlattenHeight = *raised(b.FlattenHeight, 0); b.WaterLevel != nil {
		moved.WaterLevel = raised(*b.WaterLevel, 0)
	}
	return &moved
}

// seat gives a primitive the heights of its seated brush.
func (p *Primitive) seat(b *brushes.Brush, shape *terrain.Shape) {
	if seatsPoints(b) {
		p.footprint = newFootprint(b, shape)
	}
	if b.AffectHeight && b.Operation == brushes.Flatten {
		p.effect = compileFlatten(b)
	}
	if b.WaterLevel != nil {
		p.water.level = *b.WaterLevel
	}
}
