package flora

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

type vec = terrain.Vec

var up = vec{Y: 1}

// color is sRGB in 0..1.
type color [3]float64

// shaded returns the colour times a brightness. Above 1 it also shifts toward yellow, like sunlit leaves.
func (c color) shaded(brightness float64) color {
	warm := max(brightness-1, 0)
	return color{c[0] * (brightness + 0.5*warm), c[1] * brightness, c[2] * (brightness - 0.6*warm)}
}

// vertexMaterial is a vertex's colour, and whether it belongs to a leaf.
type vertexMaterial struct {
	color color
	leaf  bool
}

// builder accumulates a procedural mesh.
type builder struct {
	model       terrain.Model
	randomCount uint64
}

// random returns the next number of a fixed pseudo-random sequence, between low and high.
func (b *builder) random(low, high float64) float64 {
	b.randomCount++
	return exact.Mix(low, high, exact.Fraction(exact.Hash(7, b.randomCount)))
}

// horizontal returns the unit vector in the XZ plane at an angle in turns from +Z, anticlockwise seen from above.
func horizontal(turns float64) vec {
	sin, cos := exact.SinCosDegrees(360 * turns)
	return vec{X: sin, Z: cos}
}

func (b *builder) vertex(position, normal vec, p vertexMaterial) uint32 {
	m := &b.model
	normal = normal.Unit()
	var c [4]uint8
	for k, channel := range p.color {
		c[k] = uint8(math.Round(255 * exact.Clamp(channel, 0, 1)))
	}
	if p.leaf {
		c[3] = 255
	}
	m.Positions, m.Normals, m.Colors = append(m.Positions, vector.ToFloat32(position)), append(m.Normals, vector.ToFloat32(normal)), append(m.Colors, c)
	return uint32(len(m.Positions) - 1)
}

func (b *builder) triangle(p, q, r uint32) { b.model.Indices = append(b.model.Indices, p, q, r) }

// doubleSided adds both sides of a triangle.
func (b *builder) doubleSided(p, q, r uint32) {
	b.triangle(p, q, r)
	b.triangle(p, r, q)
}

// section is a circular cross-section of a tube.
type section struct {
	at         vec
	radius     float64
	brightness float64
}

// tube adds a generalised cylinder through its sections. Every other side is sunk and darkened by the fraction ribs.
func (b *builder) tube(sides int, ribs float64, p vertexMaterial, sections ...section) {
	first := uint32(len(b.model.Positions))
	side := vec{X: 0.6, Z: 0.8}
	for k, j := range sections {
		along := sections[min(k+1, len(sections)-1)].at.Sub(sections[max(k-1, 0)].at).Unit()
		side = side.Sub(along.Scale(side.Dot(along))).Unit()
		for s := range sides {
			direction := horizontal(float64(s) / float64(sides))
			out := side.Scale(direction.Z).Add(along.Cross(side).Scale(direction.X))
			depth, normal := 1-ribs*float64(s%2), out
			if j.radius == 0 {
				normal = along
			}
			b.vertex(j.at.Add(out.Scale(j.radius*depth)), normal, vertexMaterial{p.color.shaded(j.brightness * depth), p.leaf})
		}
	}
	n := uint32(sides)
	for k := range uint32(len(sections) - 1) {
		for s := range n {
			a, next := first+k*n+s, first+k*n+(s+1)%n
			b.triangle(a, next, next+n)
			if sections[k+1].radius > 0 {
				b.triangle(a, next+n, a+n)
			}
		}
	}
}

// ellipsoid describes a low-polygon ellipsoid with jittered vertices. size is its radii.
type ellipsoid struct {
	center, size vec
	sides, rings int
	jitter       float64 // the most that a vertex moves along its radius, as a fraction of it
}

// tessellate returns an ellipsoid's vertices, from the bottom up, and its triangles.
func (b *builder) tessellate(l ellipsoid) (points []vec, triangles [][3]int) {
	twist := b.random(0, 1)
	add := func(direction vec) {
		d := direction.Scale(1 + b.random(-l.jitter, l.jitter))
		points = append(points, l.center.Add(vec{X: d.X * l.size.X, Y: d.Y * l.size.Y, Z: d.Z * l.size.Z}))
	}
	add(vec{Y: -0.85})
	for ring := range l.rings {
		round, down := exact.SinCosDegrees(180 * (float64(ring) + 1.1) / (float64(l.rings) + 1.2))
		for s := range l.sides {
			add(horizontal(twist + (float64(s)+float64(ring)/2)/float64(l.sides)).Scale(round).Sub(up.Scale(down)))
		}
	}
	add(vec{Y: 0.92})
	at := func(ring, s int) int { return 1 + ring*l.sides + s%l.sides }
	for s := range l.sides {
		triangles = append(triangles, [3]int{0, at(0, s+1), at(0, s)}, [3]int{len(points) - 1, at(l.rings-1, s), at(l.rings-1, s+1)})
		for r := range l.rings - 1 {
			triangles = append(triangles, [3]int{at(r, s), at(r, s+1), at(r+1, s)}, [3]int{at(r, s+1), at(r+1, s+1), at(r+1, s)})
		}
	}
	return points, triangles
}

// leafCluster adds an ellipsoid of leaves to a crown. Its normals are bent toward those of the crown's bounding sphere,
// and it is darker low down and deep inside, so that the clusters shade as one volume.
func (b *builder) leafCluster(l ellipsoid, crown terrain.Ball, tint color) {
	points, triangles := b.tessellate(l)
	first, own := uint32(len(b.model.Positions)), b.random(0.93, 1.07)
	for _, p := range points {
		out, inCrown := p.Sub(l.center).Unit(), p.Sub(crown.Center).Scale(1/crown.Radius)
		brightness := (0.66 + 0.28*min(inCrown.Len(), 1) + 0.15*inCrown.Y + 0.12*out.Y) * own * b.random(0.92, 1.08)
		b.vertex(p, out.Add(inCrown.Scale(0.7)).Add(up.Scale(0.25)), vertexMaterial{tint.shaded(brightness), true})
	}
	for _, t := range triangles {
		b.triangle(first+uint32(t[0]), first+uint32(t[1]), first+uint32(t[2]))
	}
}
