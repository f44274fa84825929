package tectonics

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// outlineReach is the km from a drawn outline within which it has any effect but to make land or sea.
const outlineReach = 2200

// youngBeltShare is how much of a young belt rises on land that a brush has drawn in the sea. The artist has drawn
// no range there, so the plates only suggest one.
const youngBeltShare = 0.35

// draw changes a shore by what the brushes have drawn.
func (b *bake) draw(ctx context.Context, read DrawingReader, shore []float32) {
	drawn := b.newField()
	b.eachTile(ctx, func() func(*tile) {
		var points [tileSide * tileSide]terrain.Vec
		var values [tileSide * tileSide]float64
		return func(t *tile) {
			n := t.points.n
			for i := range n {
				points[i] = t.points.at(i).Scale(b.radius)
			}
			read(points[:n], values[:n])
			for i, cell := range t.cells[:n] {
				drawn[cell] = float32(values[i])
			}
		}
	})
	for _, side := range [...]float32{1, -1} {
		inside := b.newField()
		for cell, value := range drawn {
			inside[cell] = float32(side*value) - 0.5
		}
		if slices.ContainsFunc(inside, func(v float32) bool { return v > 0 }) && ctx.Err() == nil {
			b.drawOutline(ctx, inside, side, shore)
		}
	}
}

// drawOutline makes land, or for a side of −1 sea, where a field is above 0, with a natural coast near its outline.
func (b *bake) drawOutline(ctx context.Context, inside []float32, side float32, shore []float32) {
	depth := b.signedDistance(inside)
	size := b.featureSize(depth)
	r := b.random(drawnStream)
	coast, ragged, shelf := newFractal(r, 3000*b.km, 7, 0.63), newFractal(r, 2600*b.km, 1, 0), newFractal(r, 1700*b.km, 3, 0.5)
	b.eachTile(ctx, func() func(*tile) {
		var shift, noise, raggedness, width plane
		return func(t *tile) {
			cells := t.cells[:t.points.n]
			if !slices.ContainsFunc(cells, func(cell int) bool { return depth[cell] > -outlineReach }) {
				return
			}
			ragged.fill(&raggedness, &t.points)
			shelf.fill(&width, &t.points)
			// Each octave moves the coast by a share of its wavelength, where the drawing has room for it.
			// A cell of that room is left for the detail, which moves the coast too.
			room := func(cell int) float64 { return max(float64(size[cell]+float32(2*min(depth[cell], 0)))-b.cellWidth, 0) }
			t.points.zero(&shift)
			for k := range coast {
				coast[k:k+1].fill(&noise, &t.points)
				km := coast[k].wavelength / b.km
				for i, cell := range cells {
					gain := exact.Mix(1, 0.4+ramp(float64(raggedness[i]), -1.2, 1.2), ramp(float64(k), 1, 4))
					shift[i] += float32(noise[i] * float32(720*gain*ramp(room(cell), 0.15*km, 0.75*km)))
				}
			}
			for i, cell := range cells {
				moved, limit := float64(float64(shift[i])*math.Sqrt(math.Sqrt(room(cell)/outlineReach)))+float64(0.6*room(cell)*float64(side*b.sites[cell].block)), float64(0.72*room(cell))+1
				inland := float64(side) * (float64(depth[cell]) + moved*limit/exact.Hypot(moved, limit))
				shelfWidth := min(95*growth(0.9*float64(width[i])), 30+float64(0.6*float64(size[cell])), 420)
				b.drawCell(cell, side, drawnShore(inland, shelfWidth), float64(size[cell]+max(depth[cell], 0)), shore)
			}
		}
	})
}

// drawCell puts a drawn shore over the natural one. halfWidth is that of the drawing near the cell, in km.
func (b *bake) drawCell(cell int, side, drawn float32, halfWidth float64, shore []float32) {
	natural := shore[cell]
	if side < 0 || drawn <= natural {
		shore[cell] = side * max(side*natural, side*drawn)
		return
	}
	shore[cell] = drawn
	s, raised := &b.sites[cell], ramp(float64(natural), 0, -slopeFoot)
	share := float32(exact.Mix(1, youngBeltShare, raised))
	s.belt, s.beltRoughness, s.upland = s.belt*share, s.beltRoughness*share, float32(s.upland*(0.55+float32(0.45*share)))
	// An island is too narrow for a lowland to rise far, and would be level without hills of its own.
	hills := float32(raised * ramp(halfWidth, 900, 150) * ramp(float64(s.isleLevel), -0.45, 0.7))
	s.gradient, s.upland, s.roughness = s.gradient+float32(0.8*hills), s.upland+float32(600*hills*hills), s.roughness+float32(350*hills)
}

// drawnShore returns the value of a shore so many km inland, behind a shelf of a width.
func drawnShore(inland, shelfWidth float64) float32 {
	const slopeWidth = 95 // km for each unit beyond the shelf
	if inland > -shelfWidth {
		return float32(inland / shelfWidth * (1 + max(inland, 0)/50))
	}
	return float32(max((float64(inland)+shelfWidth)/slopeWidth-shelfBreak, -openOcean))
}

// signedDistance returns the km from where a field changes sign, with that sign, up to outlineReach.
func (b *bake) signedDistance(field []float32) []float32 {
	distance := b.newField()
	b.eachCell(func(cell int) {
		km, _ := b.shoreDistance(field, cell)
		distance[cell] = max(km, 1e-3)
	})
	b.spreadDistance(distance)
	for cell, value := range field {
		if value <= 0 {
			distance[cell] = -distance[cell]
		}
	}
	return distance
}

// featureSize returns the km from each cell to the medial axis of an outline (Amenta and Bern's local feature size). A
// coast that moves by less than that closes no strait and cuts no isthmus.
func (b *bake) featureSize(depth []float32) []float32 {
	size := b.newField()
	b.eachCell(func(cell int) {
		if math.Abs(float64(depth[cell])) >= outlineReach {
			return
		}
		// The distance rises by 1 a km, but for where two fronts meet.
		if size[cell] = unreached; b.slope(depth, cell) < 0.62 {
			size[cell] = float32(0.5 * b.cellWidth)
		}
	})
	b.spreadDistance(size)
	for cell, km := range size {
		size[cell] = min(km, outlineReach-max(depth[cell], -depth[cell]))
	}
	return size
}

func (b *bake) spreadDistance(distance []float32) {
	b.spread(distance, func(value float32, _, _ int, km float32) float32 {
		if value > outlineReach {
			return unreached
		}
		return value + km
	})
	for cell, km := range distance {
		distance[cell] = min(km, outlineReach)
	}
}
