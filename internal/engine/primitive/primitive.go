// Package primitive compiles brushes to primitives, finds those that touch a region, applies them to a batch of the
// ground, and bakes their filters.
package primitive

import (
	"cmp"
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Primitive is a compiled brush: all that evaluation needs, and nothing of its name or its files. It is immutable.
type Primitive struct {
	order  order
	effect effect

	// A stamp is centred on the frame. A spline's frame only anchors its filter grid and its flatten plane.
	at    terrain.Place
	frame shapes.Frame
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

func orderOf(b *brushes.Brush) order { return order{priority: b.Priority, id: b.ID, serial: b.Serial} }

// Compare orders brushes as they apply: by priority, then by id, with those that have none last, in file order.
func Compare(a, b *brushes.Brush) int {
	first, second := orderOf(a), orderOf(b)
	return first.compare(&second)
}

func comparePrimitives(a, b *Primitive) int { return a.order.compare(&b.order) }

// Compile turns a brush that passes Check into a primitive. A disabled brush, or one whose image is missing, gives nil.
func Compile(b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape) (*Primitive, error) {
	if !b.Enabled || b.Texture != "" && b.Mask == nil {
		return nil, nil
	}
	if b.At == nil && len(b.Path) == 0 {
		return nil, fmt.Errorf("brush %q has neither a place nor a path", cmp.Or(b.Name, b.ID))
	}
	p := footprint(b, shape)
	if err := p.effect.setActions(b, planet); err != nil {
		return nil, err
	}
	if p.effect.operation.isFilter() {
		p.bake = newBake(p, b.Filter, shape)
	}
	p.seal()
	return p, nil
}

// place derives the frame and the bounds.
func (p *Primitive) place(shape *terrain.Shape) {
	p.frame = shapes.NewFrame(shape, p.at)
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
