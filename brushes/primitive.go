package brushes

import (
	"cmp"
	"fmt"

	"example.com/planetview/terrain"
)

// Primitive is a compiled brush: all that evaluation needs, and nothing of its name or its files. It is immutable.
type Primitive struct {
	order  order
	effect effect

	// A stamp is centred on the frame. A spline's frame only anchors its filter grid and its flatten plane.
	at    terrain.Place
	frame terrain.Frame
	curve *curve // nil for a stamp
	mask  *mask  // nil without a texture
	bake  *bake  // nil unless it is a filter

	bounds terrain.Ball
	key    uint64 // a hash of everything that its result depends on
}

// order is where a primitive comes in the order of application, and also its identity.
type order struct {
	last     bool // made by a game at run time
	priority float64
	id       string
	serial   uint64
}

func (a *order) compare(b *order) int {
	if a.last != b.last {
		return falseFirst(a.last)
	}
	if a.priority != b.priority {
		return cmp.Compare(a.priority, b.priority)
	}
	if (a.id == "") != (b.id == "") {
		return falseFirst(a.id == "")
	}
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.serial, b.serial))
}

func falseFirst(first bool) int {
	if first {
		return 1
	}
	return -1
}

func (b *Brush) order() order { return order{priority: b.Priority, id: b.ID, serial: b.Serial} }

// Compare orders brushes as they apply: by priority, then by id, with those that have none last, in file order.
func Compare(a, b *Brush) int {
	first, second := a.order(), b.order()
	return first.compare(&second)
}

func comparePrimitives(a, b *Primitive) int { return a.order.compare(&b.order) }

// Compile turns a brush that passes Check into a primitive. A disabled brush, or one whose image is missing, gives nil.
func (b *Brush) Compile(planet *terrain.Planet, shape *terrain.Shape) (*Primitive, error) {
	if !b.Enabled || b.Texture != "" && b.Mask == nil {
		return nil, nil
	}
	if b.At == nil && len(b.Path) == 0 {
		return nil, fmt.Errorf("brush %q has neither a place nor a path", cmp.Or(b.Name, b.ID))
	}
	p := b.footprint(shape)
	if err := p.effect.setActions(b, planet); err != nil {
		return nil, err
	}
	if p.effect.operation.isFilter() {
		p.bake = newBake(p, b.Filter, shape)
	}
	p.seal()
	return p, nil
}

// footprint compiles where a brush has influence, and not yet what it does there.
func (b *Brush) footprint(shape *terrain.Shape) *Primitive {
	p := &Primitive{order: b.order(), effect: newEffect(b), mask: newMask(b)}
	points := mergeRepeats(b.Path, b.Closed, shape)
	switch {
	case len(points) > 1:
		p.curve = newCurve(flatten(b, points, shape), b.curveStyle(len(points)), &p.effect, shape)
		p.curve.chooseInside(shape)
		p.at = points[0].At // a stroke's grid must not move as the stroke grows
		if !b.Accumulate {
			middle, _ := shape.Drop(p.curve.balls[1].Center)
			p.at = shape.Place(middle)
		}
	case len(points) == 1:
		p.at = points[0].At
		p.effect.standOn(points[0], b.Accumulate)
	case b.At != nil:
		p.at = *b.At
	}
	p.place(shape)
	return p
}

// place derives the frame and the bounds.
func (p *Primitive) place(shape *terrain.Shape) {
	p.frame = shape.Frame(p.at)
	if p.curve != nil {
		p.bounds = p.curve.bounds
	} else {
		p.bounds = terrain.Ball{Center: p.frame.Origin, Radius: withSlack(p.effect.radius + p.effect.border)}
	}
}

// withSlack widens a bound by more than the rounding of any distance on any world.
func withSlack(radius float64) float64 { return radius + 1e-6 }

// Last returns the primitive moved behind every compiled brush, where the edits of a running game go.
func (p *Primitive) Last() *Primitive {
	moved := *p
	moved.order.last = true
	return &moved
}

// Key is a hash of all that the primitive's result depends on. It differs from run to run.
func (p *Primitive) Key() uint64 { return p.key }

// Before reports whether p applies before q.
func (p *Primitive) Before(q *Primitive) bool { return comparePrimitives(p, q) < 0 }

// appendParts appends balls that cover the primitive more closely than its bounds: one for a stamp, many for a long spline.
func (p *Primitive) appendParts(dst []terrain.Ball) []terrain.Ball {
	if p.curve == nil || p.curve.filled {
		return append(dst, p.bounds)
	}
	return p.curve.appendParts(dst)
}

// Touches reports false only when the primitive has no influence in a ball.
func (p *Primitive) Touches(b terrain.Ball) bool {
	return p.bounds.Touches(b) && (p.curve == nil || p.curve.touches(b))
}

// CurvePoint is a point of a brush's flattened curve.
type CurvePoint struct {
	Point  terrain.Vec
	Radius float64 // the brush's radius times the width here, without the border
}

// Outline returns the curve of a spline, a closed one ending where it began, or the centre of a stamp.
func (b *Brush) Outline(shape *terrain.Shape) []CurvePoint {
	p := b.footprint(shape)
	if p.curve == nil {
		return []CurvePoint{{p.frame.Origin, p.effect.radius}}
	}
	outline := make([]CurvePoint, len(p.curve.vertices))
	for i, v := range p.curve.vertices {
		outline[i] = CurvePoint{v.point, b.Radius * v.width}
	}
	return outline
}

// Bounds returns a ball outside which the brush has no influence.
func (b *Brush) Bounds(shape *terrain.Shape) terrain.Ball { return b.footprint(shape).bounds }

// Influence returns falloff × mask × opacity at each point.
func (b *Brush) Influence(shape *terrain.Shape, points []terrain.Vec) []float64 {
	p, influence := b.footprint(shape), make([]float64, len(points))
	var batch terrain.Batch
	batch.Reset(len(points), 0)
	for i, point := range points {
		batch.SetPoint(i, point)
	}
	batch.Bound()
	p.eachBlock(&batch, shape, new(Scratch), func(from int, c *coverage) {
		for i := range c.n {
			influence[from+i] = c.weight(i)
		}
	})
	return influence
}
