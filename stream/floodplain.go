package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
)

// floodplainHeight is how far from sea level, in metres, Mesh.Floodplain has fallen to 0.
const floodplainHeight = 20

// buildFloodplain sets Mesh.Floodplain, unless it is 0 everywhere.
func buildFloodplain(m *Mesh, g *grid, snapshot *ground.Snapshot) {
	if snapshot.Settings().Drainage == nil {
		return
	}
	sea := seaLevel(snapshot)
	for k, height := range g.heights {
		low := min(2-2*math.Abs(height-sea)/floodplainHeight, 1)
		if low <= 0 {
			continue
		}
		point, _ := snapshot.Shape().Drop(g.origin.Add(vector.FromFloat32(g.positions[k])))
		if inland := snapshot.Inland(point); inland > 0 {
			if m.Floodplain == nil {
				m.Floodplain = make([]float32, len(m.Vertices))
			}
			m.Floodplain[k] = float32(low * inland)
		}
	}
	if m.Floodplain == nil {
		return
	}
	for e := range edgeCount {
		for k := range g.cells + 1 {
			m.Floodplain[len(g.heights)+int(e)*(g.cells+1)+k] = m.Floodplain[e.index(k, g.cells)]
		}
	}
}

// dryAboveSea returns a height at which neither the sea nor its floor shows.
func dryAboveSea(snapshot *ground.Snapshot) float64 { return seaLevel(snapshot) + 0.05 }

// keepSeaOutOfWidenedRivers reports widened channels as no lower than the sea. Near the coast their beds lie under it,
// and it would show in them as a row of dots.
func keepSeaOutOfWidenedRivers(vertices []Vertex, g *grid, snapshot *ground.Snapshot) {
	dry := dryAboveSea(snapshot)
	for k, widened := range g.widened {
		if widened && g.heights[k] < dry {
			vertices[k].Height = float32(dry)
		}
	}
}
