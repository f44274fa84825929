package stream

import (
	"context"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// farRiverSpacing is the far planet's RiverSpacing, in texels. A texel is about a pixel when the far planet takes over.
const farRiverSpacing = 0.4

// farRivers is the rivers that show at an atlas's resolution. Tracing them takes far longer than the rest of an edit, so
// they are kept from one revision to the next. It is immutable.
type farRivers struct {
	revision uint64
	pieces   []farRiverPiece
}

type farRiverPiece struct {
	ends   [2]terrain.Vec // on the smooth surface
	ribbon Ribbon
	buried bool
}

// updated returns the rivers of a snapshot. The receiver, which may be nil, is those of an earlier one. It
// returns nil while they are not known.
func (r *farRivers) updated(snapshot *ground.Snapshot, layout *atlasLayout) *farRivers {
	next, changes := &farRivers{revision: snapshot.Revision()}, ground.Changes{Everything: true}
	if r != nil {
		changes = snapshot.ChangesSince(r.revision)
	}
	if changes.Everything && snapshot.DrainagePending() {
		return nil // a preview's would take longer to trace than it shows
	}
	if changes.Everything { // as every new drainage does
		next.pieces = traceFarRivers(snapshot, layout.texelSize())
	} else {
		next.pieces = slices.Clone(r.pieces)
	}

	var stale []*farRiverPiece
	var ends []terrain.Vec
	for k := range next.pieces {
		if p := &next.pieces[k]; changes.Touches(terrain.Ball{Center: p.ends[0], Radius: p.ends[1].Sub(p.ends[0]).Len()}) {
			stale, ends = append(stale, p), append(ends, p.ends[:]...)
		}
	}
	samples := make([]ground.Sample, len(ends))
	sampleFar(snapshot, layout, ends, 1, samples, nil)
	place := func(end int) [3]float32 { return vector.ToFloat32(layout.shape.Lift(ends[end], samples[end].Height)) }
	for k, p := range stale {
		p.ribbon.From, p.ribbon.To, p.buried = place(2*k), place(2*k+1), buried(p.ends[1], snapshot)
	}
	return next
}

// traceFarRivers returns pieces about a texel long, with their ribbons still to be placed.
func traceFarRivers(snapshot *ground.Snapshot, texel float64) (pieces []farRiverPiece) {
	rivers, err := snapshot.Rivers(context.Background(), ground.RiverQuery{Spacing: texel})
	if err != nil { // too many to draw
		return nil
	}
	var segments []riverSegment
	for _, river := range rivers {
		for k := 1; k < len(river.Vertices); k++ {
			if s := riverSegment(river.Vertices[k-1:]); s.maxSpacing() >= farRiverSpacing*texel {
				segments = appendJoined(segments, &s, texel)
			}
		}
	}
	for _, s := range segments {
		pieces = append(pieces, farRiverPiece{ends: [2]terrain.Vec{s[0].Point, s[1].Point}, ribbon: s.ribbon()})
	}
	return pieces
}

// addTo gives a far planet its ribbons.
func (r *farRivers) addTo(far *FarPlanet, layout *atlasLayout) {
	far.RiverSpacing = float32(farRiverSpacing * layout.texelSize())
	for k := range r.pieces {
		if p := &r.pieces[k]; !p.buried {
			far.Ribbons = append(far.Ribbons, p.ribbon)
		}
	}
}
