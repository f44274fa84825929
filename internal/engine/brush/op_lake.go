package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func init() {
	operations[brushes.Lake] = operation{compile: func(b *brushes.Brush) effect { return lake{depth: b.WaterDepth()} }, check: checkLake}
}

func checkLake(b *brushes.Brush) []terrain.Problem {
	var found problems
	if len(b.Path) > 0 && !b.Closed {
		found.add("closed", "a lake's path is its outline: add closed = true")
	}
	return found
}

// withLakeFilled returns a lake with filled set, since it is the inside of its path, and any other brush as it is.
func withLakeFilled(b *brushes.Brush) *brushes.Brush {
	if b.Filled || !b.AffectHeight || b.Operation != brushes.Lake {
		return b
	}
	filled := *b
	filled.Filled = true
	return &filled
}

// lake digs a basin inside the footprint's outline, and fills it.
type lake struct {
	planned
	depth float64 // metres
}

var lakeKind = registerEffect(effectKind{code: 14, name: "lake", writes: batch.Height, decode: func(r *serialization.Reader) effect {
	return lake{depth: r.Finite()}
}})

func (lake) kind() *effectKind                { return lakeKind }
func (e lake) encode(w *serialization.Writer) { w.F64(e.depth) }

func (e lake) plan(p *Primitive, b *brushes.Brush, site *earthwork.Site, result *Baked) {
	s := new(Scratch)
	outline := earthwork.Outline{Roughness: p.edge.Reach(), Insets: func(points []terrain.Vec) (insets []float64) {
		eachBlockOf(points, func(block shapes.Points) { insets = append(insets, p.insets(block, site.Shape, 0, s)...) })
		return insets
	}}
	if p.curve != nil {
		for _, v := range p.curve.Vertices() {
			outline.Path = append(outline.Path, earthwork.Vertex{Point: v.Point, Knot: true})
		}
	} else {
		const sides = 720
		for k := range sides + 1 {
			east, north := exact.SinCosDegrees(float64(k%sides) * (360.0 / sides))
			outline.Path = append(outline.Path, earthwork.Vertex{Point: p.frame.At(east*p.falloff.Radius, north*p.falloff.Radius), Knot: k == sides})
		}
	}
	result.basin, result.Warnings = earthwork.Lake{Depth: e.depth, InnerRatio: b.InnerRatio, Level: b.WaterLevel}.Plan(site, outline)
}

func (lake) build(p *Primitive, b *earthwork.Block, parts Parts, s *Scratch) {
	if parts&Shaping == 0 {
		return
	}
	basin, shape, points := p.bake.result.basin, p.bake.shape, b.Points.Slice(b.From, b.To)
	// Every point lies within two radii of the first, and a way over the surface is less than twice its chord.
	inset, doubt := p.inset(b.Point(b.From)), float64(4*b.Ball.Radius)+float64(2*p.edge.Reach())
	switch {
	case inset < -doubt:
	case inset > basin.Shelf()+doubt:
		basin.Apply(b, shape, batch.Filled(s.layerSum[:0], b.To-b.From, basin.Shelf()))
	default:
		basin.Apply(b, shape, p.easedInsets(points, shape, b.Finest, s))
	}
}

// inset returns how far inside the plain outline of a stamp or a filled curve a point lies, in metres.
func (f *footprint) inset(point terrain.Vec) float64 {
	if f.curve != nil {
		return f.curve.Inset(point)
	}
	return f.falloff.Radius - exact.Hypot(f.frame.Offset(point))
}

// insets returns, in s, the inset of at most a block of points, with the edge noise. finest is as in batch.Batch.
func (f *footprint) insets(points shapes.Points, shape *terrain.Shape, finest float64, s *Scratch) []float64 {
	if f.edge != nil {
		points = f.edge.Displace(points, shape, finest, &s.edge)
	}
	insets := s.layerSum[:len(points.X)]
	for i := range insets {
		insets[i] = f.inset(terrain.Vec{X: points.X[i], Y: points.Y[i], Z: points.Z[i]})
	}
	return insets
}

// easedInsets is insets with the finer octaves of the edge noise kept to the outline itself. They would make rubble of a
// steep bank.
func (f *footprint) easedInsets(points shapes.Points, shape *terrain.Shape, finest float64, s *Scratch) []float64 {
	const steepening, least = 3, 1e-9
	if f.edge == nil {
		return f.insets(points, shape, finest, s)
	}
	var broad [batch.BlockSize]float64
	copy(broad[:], f.insets(points, shape, max(finest, float64(f.edge.Wavelength/2)), s))
	insets := f.insets(points, shape, finest, s)
	for i, inset := range insets {
		if inset > 0 {
			insets[i] = exact.Clamp(broad[i], least, max(steepening*inset, least))
		}
	}
	return insets
}
