package primitive

import (
	"math"

	"example.com/planetview/internal/format/wire"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Sizes of the shortest records, which bound what a count may claim.
const (
	primitiveBytes = 7 + 10*8
	vertexBytes    = 8 * 8
	entryBytes     = 4 + 4*8
)

// vast bounds every length in a cache, so that no product of a few can overflow.
const vast = 1e15

// decoder reads a set from untrusted bytes.
type decoder struct {
	*wire.Reader
	shape  *terrain.Shape
	biomes int
	fields []*field.Field
}

// DecodeSet reads what Encode wrote, for a planet with so many biomes. Faults are left in the reader.
func DecodeSet(r *wire.Reader, shape *terrain.Shape, biomes int, fields []*field.Field) *Set {
	d, s := decoder{r, shape, biomes, fields}, NewSet(shape)
	all := make([]Primitive, r.Count(primitiveBytes))
	for i := range all {
		p := &all[i]
		if d.primitive(p); r.Err() != nil {
			return nil
		}
		// Nothing can come between these primitives, so their turn is all the key that they need.
		p.order, p.key = order{priority: math.Inf(-1), serial: uint64(i)}, uint64(i)
		if s.tally(p, 1); p.bake != nil {
			s.filters = append(s.filters, p)
		}
	}
	if len(all) > 0 {
		s.root = d.node(all, rootCube(shape))
	}
	return s
}

func (d *decoder) length() float64 { return d.F64(0, vast) }
func (d *decoder) signed() float64 { return d.F64(-vast, vast) }
func (d *decoder) scale() float64  { return d.F64(math.SmallestNonzeroFloat64, vast) }
func (d *decoder) point() terrain.Vec {
	return terrain.Vec{X: d.signed(), Y: d.signed(), Z: d.signed()}
}

func (d *decoder) primitive(p *Primitive) {
	e, bits := &p.effect, d.U8()
	e.linear, e.hasWater, e.masksBiome = bits&flagLinear != 0, bits&flagWater != 0, bits&flagMasksBiome != 0
	e.levels, e.operation, e.biomeAction = d.U8(), opCode(d.U8()), biomeAction(d.U8())
	e.biome, e.paints, e.inverts = d.U8(), d.U8(), d.U8()
	d.Require(e.operation < opCodes && e.biomeAction < biomeActions, "a brush has an unknown operation")
	d.Require(int(e.biome) < d.biomes, "a brush uses a biome that the planet does not have")
	p.at = terrain.Place{d.signed(), d.signed()}
	e.radius, e.innerRatio, e.border, e.opacity = d.length(), d.F64(0, 1), d.length(), d.length()
	e.amount, e.height, e.water, e.biomeAmount = d.signed(), d.signed(), d.signed(), d.F64(0, 1)
	for channel := range e.color {
		if e.paints>>channel&1 != 0 {
			e.color[channel] = d.F64(0, 1)
		}
	}
	if bits&flagMask != 0 {
		index := d.U32()
		if d.Require(index < len(d.fields), "a brush uses a mask that the file does not have"); d.Err() == nil {
			p.mask = &mask{field: d.fields[index], sin: d.F64(-1, 1), cos: d.F64(-1, 1), scale: d.scale(), flip: bits&flagMaskFlip != 0}
		}
	}
	if bits&flagCurve != 0 {
		p.curve = d.curve(e)
	}
	if d.Err() != nil {
		return
	}
	p.place(d.shape)
	if e.operation.isFilter() {
		p.bake = &bake{outcome: d.outcome(p)}
	}
}

func (d *decoder) curve(e *effect) *curve {
	bits := d.U8()
	style := curveStyle{bits&flagClosed != 0, bits&flagFilled != 0, bits&flagAccumulate != 0, d.length()}
	vertices := make([]vertex, d.Count(vertexBytes))
	for i := range vertices {
		vertices[i] = vertex{d.point(), d.length(), d.length(), d.length(), d.signed(), d.length()}
	}
	if d.Require(len(vertices) > 1, "a curve has fewer than two points"); d.Err() != nil {
		return nil
	}
	c := newCurve(vertices, style, e, d.shape)
	c.oddOutside = bits&flagOddOutside != 0
	return c
}

func (d *decoder) outcome(p *Primitive) *Outcome {
	o := &Outcome{replaces: p.effect.operation == opSmooth, frame: p.frame, spacing: d.scale(), base: d.signed()}
	o.tileRange = tileRange{int(int32(d.U32())), int(int32(d.U32())), d.U32(), d.U32()}
	if d.Require(o.columns > 0 && o.rows <= d.Left()/o.columns, "a filter claims more tiles than the file holds"); d.Err() != nil {
		return nil
	}
	o.tiles = make([]*outcomeTile, o.columns*o.rows)
	for t := range o.tiles {
		if !d.Bool() {
			continue
		}
		if values := d.Planes(len(outcomeTile{}), true); values != nil {
			o.tiles[t] = (*outcomeTile)(values)
		}
	}
	return o
}

func (d *decoder) node(all []Primitive, c cube) *node {
	n := &node{entries: make([]entry, d.Count(entryBytes))}
	for i := range n.entries {
		number := d.U32()
		if d.Require(number < len(all), "the index names a brush that the file does not have"); d.Err() != nil {
			return n
		}
		n.entries[i] = entry{terrain.Ball{Center: d.point(), Radius: d.length()}, &all[number]}
	}
	present := d.U8()
	n.split = present != 0
	d.Require(!n.split || c.half > smallestHalf, "the index is too deep")
	for octant := range n.children {
		if present>>octant&1 != 0 && d.Err() == nil {
			n.children[octant] = d.node(all, c.child(octant))
		}
	}
	return n
}
