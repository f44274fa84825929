package stream

import (
	"context"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// farRiverSpacing is the far planet's RiverSpacing, in texels. A texel is about a pixel when the far planet takes over.
const farRiverSpacing = 0.4

// addRivers gives the far planet ribbons for the rivers that show at its resolution, at the height of its ground.
func (far *FarPlanet) addRivers(snapshot *ground.Snapshot) {
	shape := snapshot.Shape()
	texel := math.Sqrt(shape.Area() / float64(far.Width*far.Height))
	far.RiverSpacing = float32(farRiverSpacing * texel)
	rivers, err := snapshot.Rivers(context.Background(), ground.RiverQuery{Spacing: texel})
	if err != nil { // too many to draw
		return
	}
	var segments []riverSegment
	for _, river := range rivers {
		for k := 1; k < len(river.Vertices); k++ {
			if s := riverSegment(river.Vertices[k-1:]); s.maxSpacing() >= float64(far.RiverSpacing) {
				segments = appendJoined(segments, &s, texel)
			}
		}
	}
	segments = withoutBuried(segments, snapshot)

	ends := make([]terrain.Vec, 0, 2*len(segments))
	for k := range segments {
		ends = append(ends, segments[k][0].Point, segments[k][1].Point)
	}
	samples := make([]ground.Sample, len(ends))
	snapshot.SampleOverview(ends, 1, samples)
	place := func(end int) [3]float32 { return vector.ToFloat32(shape.Lift(ends[end], samples[end].Height)) }
	for k := range segments {
		r := segments[k].ribbon()
		r.From, r.To = place(2*k), place(2*k+1)
		far.Ribbons = append(far.Ribbons, r)
	}
}
