package flora

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

type vec = terrain.Vec

var up = vec{Y: 1}

// sequence is a fixed pseudo-random sequence.
type sequence struct{ seed, count uint64 }

// random returns its next number, between low and high.
func (s *sequence) random(low, high float64) float64 {
	s.count++
	return exact.Mix(low, high, exact.Fraction(exact.Hash(s.seed, s.count)))
}

// direction returns a unit vector, uniform over the part of the sphere whose Y is at least lowest.
func (s *sequence) direction(lowest float64) vec {
	y := s.random(lowest, 1)
	return horizontal(s.random(0, 1)).Scale(math.Sqrt(1 - y*y)).Add(vec{Y: y})
}

// horizontal returns the unit vector in the XZ plane at an angle in turns from +Z, anticlockwise seen from above.
func horizontal(turns float64) vec {
	sin, cos := exact.SinCosDegrees(360 * turns)
	return vec{X: sin, Z: cos}
}

// goldenTurn is the angle between a plant's successive leaves or limbs, in turns.
const goldenTurn = 0.381966

// builder accumulates one form of a built-in mesh at one level of detail. A generator draws the same random numbers at
// every level, and only the builder's methods leave things out, so that the levels have one outline.
type builder struct {
	sequence
	form int
	lod  LOD

	mesh      terrain.Model
	texCoords [][2]float32
	surfaces  []*surface
	indices   [][]uint32 // of each surface
	cards     int        // offered so far
}

func byForm[T any](b *builder, values ...T) T { return values[b.form] }
func byLOD[T any](b *builder, values ...T) T  { return values[b.lod] }

// vertex adds one. shade is its brightness in 0..1; dark leaves are also bluer, as they are in a crown's shade.
func (b *builder) vertex(position, normal vec, u, v, shade float64) {
	m, code := &b.mesh, func(x float64) uint8 { return uint8(255*exact.Clamp(x, 0, 1) + 0.5) }
	m.Positions, m.Normals = append(m.Positions, vector.ToFloat32(position)), append(m.Normals, vector.ToFloat32(normal.Unit()))
	m.Tints = append(m.Tints, [4]uint8{code(1.12*shade - 0.12), code(shade), code(shade), 255})
	b.texCoords = append(b.texCoords, [2]float32{float32(u), float32(v)})
}

// grid adds the triangles between the last rows × columns vertices. From the front, columns run right and rows run up.
func (b *builder) grid(s *surface, rows, columns int) {
	part := slices.Index(b.surfaces, s)
	if part < 0 {
		part, b.surfaces, b.indices = len(b.surfaces), append(b.surfaces, s), append(b.indices, nil)
	}
	first, n := len(b.mesh.Positions)-rows*columns, uint32(columns)
	for row := range rows - 1 {
		for column := range columns - 1 {
			a := uint32(first + row*columns + column)
			b.indices[part] = append(b.indices[part], a, a+1, a+1+n, a, a+1+n, a+n)
		}
	}
}

func (b *builder) finish() *shape {
	m := b.mesh
	m.TexCoords = [][][2]float32{b.texCoords}
	for _, indices := range b.indices {
		m.Parts = append(m.Parts, terrain.ModelPart{FirstIndex: len(m.Indices), IndexCount: len(indices)})
		m.Indices = append(m.Indices, indices...)
	}
	return &shape{m, b.surfaces}
}

// keepsCard reports whether the next card is among the share of them that is kept. The choice is spread evenly.
func (b *builder) keepsCard(share float64) bool {
	_, phase := math.Modf(float64(b.cards) * (math.Sqrt2 - 1)) // not goldenTurn, which would keep one side of a spiral
	b.cards++
	return phase < share
}

// section is a circular cross-section of a tube.
type section struct {
	at     vec
	radius float64
}

// tube adds a generalised cylinder through its sections, with sides at Near. Its pattern keeps its proportions. Coarser
// levels have fewer sides and sections, and no thin tubes.
func (b *builder) tube(s *surface, sides int, sections ...section) {
	if sections[0].radius < byLOD(b, 0, 0.06, 0.16) {
		return
	}
	if sides = max(byLOD(b, sides, sides/2, 3), 3); b.lod != Near && len(sections) > 3 {
		var fewer []section
		for k := 0; k < len(sections)-1; k += 2 {
			fewer = append(fewer, sections[k])
		}
		sections = slices.Concat(fewer, sections[len(sections)-1:])
	}
	girth := 2 * math.Pi * sections[(len(sections)-1)/2].radius
	repeats, side, v := math.Ceil(girth/1.2), vec{X: 0.6, Z: 0.8}, 0.0
	for k, j := range sections {
		before, after := sections[max(k-1, 0)], sections[min(k+1, len(sections)-1)]
		span := after.at.Sub(before.at)
		along, taper := span.Unit(), (before.radius-after.radius)/span.Len()
		side, v = side.Sub(along.Scale(side.Dot(along))).Unit(), v-j.at.Sub(before.at).Len()*repeats/girth
		for n := range sides + 1 {
			turn := float64(n) / float64(sides)
			direction := horizontal(turn)
			out := side.Scale(direction.Z).Add(along.Cross(side).Scale(direction.X))
			b.vertex(j.at.Add(out.Scale(j.radius)), out.Add(along.Scale(taper)), turn*repeats, v, 1)
		}
	}
	b.grid(s, len(sections), sides+1)
}

// limbSections returns those of a tube that tapers along a quadratic Bézier curve.
func limbSections(from, control, to vec, radius float64) []section {
	sections := make([]section, 5)
	for k := range sections {
		t := float64(k) / float64(len(sections)-1)
		sections[k] = section{bezier(from, control, to, t), radius * (1 - 0.8*t)}
	}
	return sections
}

func bezier(from, control, to vec, t float64) vec {
	return from.Scale((1 - t) * (1 - t)).Add(control.Scale(2 * t * (1 - t))).Add(to.Scale(t * t))
}

// lighting gives the normal and shade of a leaf at a point.
type lighting func(at vec) (normal vec, shade float64)

// card adds a square of leaves, which grow in the direction along. Coarser levels keep fewer and larger ones.
func (b *builder) card(s *surface, center, along, facing vec, size float64, light lighting) {
	if !b.keepsCard(byLOD(b, 1, 0.42, 0.16)) {
		return
	}
	size *= byLOD(b, 1, 1.35, 1.8)
	across := along.Cross(facing).Unit()
	for _, corner := range [4][2]float64{{0, 1}, {1, 1}, {0, 0}, {1, 0}} {
		at := center.Add(across.Scale(size * (corner[0] - 0.5))).Add(along.Scale(size * (0.5 - corner[1])))
		normal, shade := light(at)
		b.vertex(at, normal, corner[0], corner[1], shade)
	}
	b.grid(s, 2, 2)
}

// frond is an arching leaf or bough, folded along its rib.
type frond struct {
	root, out     vec // out is level, and a unit vector
	length, width float64
	rise, droop   float64 // at t of its reach, the rib is rise·t − droop·t² lengths high
	fold          float64 // how far its edges hang, in half-widths
	steps         int     // along it, at Near
}

func (b *builder) frond(s *surface, f frond, light lighting) {
	if !b.keepsCard(byLOD(b, 1, 0.75, 0.34)) {
		return
	}
	steps, half, side := byLOD(b, f.steps, (f.steps+1)/2, (f.steps+2)/3), f.width/2*byLOD(b, 1, 1.2, 1.7), f.out.Cross(up)
	for k := range steps + 1 {
		t := float64(k) / float64(steps)
		rib := f.root.Add(f.out.Scale(f.length * t)).Add(vec{Y: f.length * t * (f.rise - f.droop*t)})
		under := f.out.Scale(f.rise - 2*f.droop*t).Sub(up).Unit()
		for _, across := range [3]float64{-1, 0, 1} {
			at := rib.Add(side.Scale(across * half)).Add(under.Scale(math.Abs(across) * half * f.fold))
			normal, shade := light(at)
			b.vertex(at, normal.Unit().Add(side.Scale(0.25*across)), 0.5+across/2, 1-t, shade)
		}
	}
	b.grid(s, steps+1, 3)
}
