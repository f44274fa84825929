package stream

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/engine/trim"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Both are in vertex spacings.
const (
	// maxRibbonWidth is well above the width at which a river gets a water mesh, whose outline is at first ragged. The
	// two are drawn together, so the handover does not show.
	maxRibbonWidth = 5
	// minRibbonLength is that up to which consecutive segments are joined.
	minRibbonLength = 0.5
)

// ribbon returns the segment as a ribbon, with its ends still to be placed.
func (s *riverSegment) ribbon() Ribbon {
	return Ribbon{
		Width: float32(s.width()), Depth: float32(s.depth()), BankWidth: float32(s.bankWidth()),
		MaxRiverSpacing: float32(s.maxSpacing()), Current: s.current(),
	}
}

// buildRibbons drapes the narrow segments whose middles lie on the chunk, except where the ground has no river.
// Drawn segments are known to have one.
func (b *riverBuilder) buildRibbons(segments [][2]ground.RiverVertex, drawn bool) {
	g := b.grid
	subset, least := g.cells < terrain.ChunkCells, riverSpacingOf(b.shape, b.chunk, g.cells)
	var own []riverSegment
	for k := range segments {
		s := (*riverSegment)(&segments[k])
		if subset && s.maxSpacing() < least || !subset && s.width() > maxRibbonWidth*g.spacing {
			continue
		}
		if i, j, onChunk := b.locate(s.middle()); drawn && (onChunk || b.holdsEnd(s)) || onChunk && b.shows(s, i, j) {
			own = appendJoined(own, s, minRibbonLength*g.spacing)
		}
	}
	if subset && !drawn {
		own = slices.DeleteFunc(own, func(s riverSegment) bool { return buried(s[1].Point, b.snapshot) })
	}
	for k := range own {
		r := own[k].ribbon()
		r.From, r.Morph[0] = b.drape(&own[k][0])
		r.To, r.Morph[1] = b.drape(&own[k][1])
		b.mesh.Ribbons = append(b.mesh.Ribbons, r)
	}
}

// holdsEnd reports whether either end of a segment is on the chunk. Drawn ribbons overlap at a chunk's border, because the
// chunks on its two sides may have been built from versions of the river that are cut into other pieces.
func (b *riverBuilder) holdsEnd(s *riverSegment) bool {
	_, _, first := b.locate(s[0].Point)
	_, _, second := b.locate(s[1].Point)
	return first || second
}

// appendJoined appends a segment, or extends the last one by it if that leads to it and is shorter than minLength.
func appendJoined(list []riverSegment, s *riverSegment, minLength float64) []riverSegment {
	if len(list) > 0 {
		if last := &list[len(list)-1]; last[1].Point == s[0].Point && last.chord().Len() < minLength {
			last[1] = s[1]
			return list
		}
	}
	return append(list, *s)
}

// shows reports whether the mesh shows a segment whose middle is in the cell at (i, j). The cell must be on the world, and have
// the river's water at a corner, unless the mesh is too coarse to have any. A submerged segment shows only where this
// level has no lake or sea over it.
func (b *riverBuilder) shows(s *riverSegment, i, j float64) (shown bool) {
	g := b.grid
	first := min(int(j), g.cells-1)*(g.cells+1) + min(int(i), g.cells-1)
	for _, k := range [4]int{first, first + 1, first + g.cells + 1, first + g.cells + 2} {
		wet := g.water != nil && g.water[k] > g.heights[k]
		switch {
		case g.pastRim != nil && g.pastRim[k]:
			return false
		case g.widened != nil && g.widened[k], wet && !s.submerged():
			shown = true
		case g.cells < terrain.ChunkCells:
			shown = shown || !s.submerged() || g.heights[k] > s[1].Level
		}
	}
	return shown
}

// buried reports whether a brush has covered a river at a point, at level 0.
func buried(point terrain.Vec, snapshot *ground.Snapshot) bool {
	if !snapshot.SurfaceBrushNear(terrain.Ball{Center: point}) {
		return false
	}
	var at [1]ground.Sample
	snapshot.SamplePoints([]terrain.Vec{point}, 0, at[:])
	return !at[0].HasWater
}

// drape returns a river's position on the mesh, or on the water of a channel in it, and the metres by which the
// mesh rises there as it geomorphs. Past the chunk's edge it takes the height of the edge.
func (b *riverBuilder) drape(v *ground.RiverVertex) (position [3]float32, morph float32) {
	g := b.grid
	i, j, _ := b.locate(v.Point)
	i, j = exact.Clamp(i, 0, float64(g.cells)), exact.Clamp(j, 0, float64(g.cells))
	corners, weights := trim.Barycentric(i, j, g.cells)
	onMesh := g.origin
	for n, weight := range weights {
		k := corners[n]
		onMesh = onMesh.Add(vector.FromFloat32(g.positions[k]).Scale(weight))
		morph += float32(weight) * float32(b.mesh.Vertices[k].Morph[3]) * b.morphScale / math.MaxInt16
	}
	_, height := b.shape.Drop(onMesh)
	if height < v.Level { // the mesh dips into the channel
		height = min(v.Level, height+drainage.ChannelDepth(v.Width/2))
	}
	return vector.ToFloat32(b.shape.Lift(v.Point, height).Sub(g.origin)), morph
}
