package export

import (
	"bufio"
	"context"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// splineEntry is a spline in splines.json.
type splineEntry struct {
	ID        string            `json:"id"`
	Name      string            `json:"name"`
	Group     string            `json:"group"`
	Operation brushes.Operation `json:"operation,omitempty"` // left out if it leaves the height alone
	Biome     string            `json:"biome,omitempty"`
	Closed    bool              `json:"closed"`
	Filled    bool              `json:"filled"`
	Points    []splinePoint     `json:"points"` // as the artist placed them
	Curve     []splinePoint     `json:"curve"`  // within its curve_tolerance
}

type splinePoint struct {
	At     terrain.Place `json:"at"`
	East   float64       `json:"east"`
	North  float64       `json:"north"`
	Height float64       `json:"height"` // of the finished ground
	Water  *float64      `json:"water,omitempty"`
	Radius float64       `json:"radius"`
}

// writeSplines writes each enabled spline that reaches into the region, whole, in the order in which they apply.
func (p *mapsPlan) writeSplines(ctx context.Context, batch *atomicfile.Batch, path string, list []*brushes.Brush) error {
	file, err := batch.CreateNoFollow(path)
	if err != nil {
		return err
	}
	list = slices.DeleteFunc(slices.Clone(list), func(b *brushes.Brush) bool { return !b.Enabled || len(b.Path) < 2 })
	slices.SortFunc(list, brush.Compare)
	w := bufio.NewWriter(file) // which keeps its first error for Flush
	_, _ = w.WriteString(`{"splines": [` + "\n")
	separator := ""
	err = inOrder(ctx, slices.Values(list), 0, func(b *brushes.Brush) (*splineEntry, error) { return p.describeSpline(b), nil }, func(entry *splineEntry) error {
		if entry == nil {
			return nil
		}
		_, _ = w.WriteString(separator)
		separator = ","
		return newEncoder(w).Encode(entry)
	})
	if err != nil {
		return err
	}
	_, _ = w.WriteString("]}\n")
	return w.Flush()
}

// describeSpline returns nil for a spline that stays out of the region.
func (p *mapsPlan) describeSpline(b *brushes.Brush) (entry *splineEntry) {
	shape := p.snapshot.Shape()
	if curve := brush.Outline(b, shape); p.reaches(b, curve) {
		entry = &splineEntry{ID: b.ID, Name: b.Name, Group: b.Group, Biome: b.Biome, Closed: b.Closed, Filled: b.Closed && b.Filled}
		if b.AffectHeight {
			entry.Operation = b.Operation
		}
		var placed []brush.CurvePoint
		for _, point := range b.Path {
			placed = append(placed, brush.CurvePoint{Point: shape.Point(point.At), Radius: b.Radius * point.Width})
		}
		entry.Points, entry.Curve = p.splinePoints(placed), p.splinePoints(curve)
		for i, point := range b.Path {
			entry.Points[i].At = point.At
		}
	}
	return entry
}

// reaches reports whether a spline's footprint may overlap the region.
func (p *mapsPlan) reaches(b *brushes.Brush, curve []brush.CurvePoint) bool {
	shape := p.snapshot.Shape()
	// near bisects a segment until its bounding sphere misses the region, or it is shorter than 1/64 of the region.
	var near func(from, to terrain.Vec, reach float64) bool
	near = func(from, to terrain.Vec, reach float64) bool {
		middle, length := shape.Between(from, to, 0.5), shape.Distance(from, to)
		return p.region.mayTouch(shape, terrain.Ball{Center: middle, Radius: length/2 + reach}) &&
			(length < (p.region.extent+reach)/64 || near(from, middle, reach) || near(middle, to, reach))
	}
	for i := 1; i < len(curve); i++ {
		if near(curve[i-1].Point, curve[i].Point, max(curve[i-1].Radius, curve[i].Radius)+b.Border+b.EdgeNoise) {
			return true
		}
	}
	return b.Filled && brush.Influence(b, shape, []terrain.Vec{p.region.frame.Origin})[0] > 0
}

func (p *mapsPlan) splinePoints(curve []brush.CurvePoint) []splinePoint {
	shape := p.snapshot.Shape()
	points, samples := make([]terrain.Vec, len(curve)), make([]ground.Sample, len(curve))
	for i, c := range curve {
		points[i] = c.Point
	}
	p.snapshot.SamplePoints(points, shape.MaxLevel(), samples)
	millimetres := func(metres float64) float64 { return math.Round(metres*1000)/1000 + 0 }
	list := make([]splinePoint, len(curve))
	for i, c := range curve {
		east, north := p.region.frame.Offset(c.Point)
		list[i] = splinePoint{
			At: shape.Place(c.Point), East: millimetres(east), North: millimetres(north),
			Height: samples[i].Height, Radius: millimetres(c.Radius),
		}
		if samples[i].HasWater {
			list[i].Water = &samples[i].Water
		}
	}
	return list
}
