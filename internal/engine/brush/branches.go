package brush

import (
	"cmp"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// branching divides a brush's flanks into branches: spurs on what it raises, and side gullies in what it lowers.
//
// The body's falloff is squeezed toward the inner radius. Random trees of straight branches then grow out from there. Each
// has a crest whose influence falls to 0 at its tip, and sides as steep as the body's. A place takes the greatest influence
// of them all, so every branch stays joined to the body, and never more than the plain falloff, so none leaves the bounds.
type branching struct {
	share   float64 // of the falloff's width, which the body gives up; 0 is no branches
	spacing float64 // mean metres between trees on one side; 0 is defaultBranchSpacing
	seed    uint64
}

const (
	maxBranchShare       = 0.9
	defaultBranchSpacing = 0.6 // in widths of the falloff
	// maxTrees bounds those along one side, and those round one end, by widening the spacing.
	maxTrees = 2048
	// branchOrders is how many times a tree forks, and branchSteps the straight pieces of its trunk.
	branchOrders, branchSteps = 2, 3
)

// branch is a straight piece of a tree.
type branch struct {
	from, span  terrain.Vec
	perSquare   float64 // 1 / the squared length
	crest, drop float64 // the influence at its start, and how much less that is at its end
	slope       float64 // of its sides, in influence a metre
	bounds      terrain.Ball
}

type branchTree struct {
	bounds   terrain.Ball
	branches []branch
}

func appendBranchesNear(dst []*branch, trees []branchTree, ball terrain.Ball) []*branch {
	for i := range trees {
		if t := &trees[i]; t.bounds.Touches(ball) {
			for k := range t.branches {
				if t.branches[k].bounds.Touches(ball) {
					dst = append(dst, &t.branches[k])
				}
			}
		}
	}
	return dst
}

// carve returns the influence at a point where the plain falloff gives x.
func (g *branching) carve(x float64, point terrain.Vec, near []*branch) float64 {
	greatest := max((x-g.share)/(1-g.share), 0)
	for _, b := range near {
		offset := point.Sub(b.from)
		t := exact.Clamp(float64(offset.Dot(b.span)*b.perSquare), 0, 1)
		if crest := b.crest - float64(b.drop*t); crest > greatest {
			greatest = max(greatest, crest-float64(offset.Sub(b.span.Scale(t)).Len()*b.slope))
		}
	}
	return min(greatest, x)
}

// planter grows the trees of one footprint.
type planter struct {
	*branching
	footprint *footprint
	shape     *terrain.Shape
	trees     []branchTree

	// The tree that is growing: its frame, whose north points away from the curve; the width of the falloff there, in
	// metres; and the state of its random numbers.
	root, across, outward terrain.Vec
	flank                 float64
	random                uint64
}

// plant returns the trees along both sides of a footprint's curve and round its ends, or all round a stamp.
func (g *branching) plant(f *footprint, shape *terrain.Shape) []branchTree {
	p := planter{branching: g, footprint: f, shape: shape}
	spacing := cmp.Or(g.spacing, defaultBranchSpacing*p.flankAt(1))
	if !(spacing > 0) {
		return nil
	}
	if f.curve == nil {
		p.fan(0, spline.Vertex{Point: f.frame.Origin, Width: 1}, f.frame.North, spacing)
		p.fan(1, spline.Vertex{Point: f.frame.Origin, Width: 1}, f.frame.North.Scale(-1), spacing)
		return p.trees
	}
	vertices := f.curve.Vertices()
	first, last := vertices[0], vertices[len(vertices)-1]
	if first.Point != last.Point {
		p.fan(0, first, first.Point.Sub(vertices[1].Point), spacing)
		p.fan(1, last, last.Point.Sub(vertices[len(vertices)-2].Point), spacing)
	}
	spacing = max(spacing, last.Along/maxTrees)
	p.line(2, vertices, 1, spacing)
	p.line(3, vertices, -1, spacing)
	return p.trees
}

func (p *planter) innerAt(width float64) float64 {
	return float64(p.footprint.falloff.InnerRatio * p.footprint.falloff.Radius * width)
}

func (p *planter) flankAt(width float64) float64 {
	return p.footprint.falloff.Reach(width) - p.innerAt(width)
}

// begin seeds the random numbers of one tree of a row, so that no tree depends on those before it.
func (p *planter) begin(row uint64, tree int) {
	p.random = exact.Hash(exact.Hash(p.seed, row), uint64(tree))
}

func (p *planter) between(low, high float64) float64 {
	p.random = exact.Hash(p.random, 0)
	return exact.Mix(low, high, exact.Fraction(p.random))
}

// line plants a row along the right of a curve, or with a side of −1 along its left.
func (p *planter) line(row uint64, vertices []spline.Vertex, side, spacing float64) {
	for tree, k := 0, 1; tree < maxTrees; tree++ {
		p.begin(row, tree)
		along := float64((float64(tree) + p.between(0.1, 0.9)) * spacing)
		for k < len(vertices) && vertices[k].Along <= along {
			k++
		}
		if k == len(vertices) {
			return
		}
		a, b := &vertices[k-1], &vertices[k]
		t := exact.Clamp((along-a.Along)/(b.Along-a.Along), 0, 1)
		at := p.shape.Between(a.Point, b.Point, t)
		p.tree(at, b.Point.Sub(a.Point).Cross(p.shape.Up(at)).Unit().Scale(side), exact.Mix(a.Width, b.Width, t))
	}
}

// fan plants a row round the half circle that lies ahead of a vertex.
func (p *planter) fan(row uint64, at spline.Vertex, ahead terrain.Vec, spacing float64) {
	up := p.shape.Up(at.Point)
	right := ahead.Cross(up).Unit()
	count := min(math.Ceil(math.Pi*(p.innerAt(at.Width)+float64(0.5*p.flankAt(at.Width)))/spacing), maxTrees)
	for tree := range int(count) {
		p.begin(row, tree)
		sin, cos := exact.SinCosDegrees(180 * (float64(tree) + p.between(0.1, 0.9)) / count)
		p.tree(at.Point, right.Scale(cos).Add(up.Cross(right).Scale(sin)), at.Width)
	}
}

// tree grows one from the inner radius, in a direction from a place of the curve.
func (p *planter) tree(at, outward terrain.Vec, width float64) {
	if p.flank = p.flankAt(width); !(p.flank > 1e-3) {
		return
	}
	p.root, p.outward, p.across = at, outward, outward.Cross(p.shape.Up(at))
	p.trees = append(p.trees, branchTree{})
	p.limb(0, p.innerAt(width), p.between(-25, 25), 1, p.between(0.3, 1.15), 0)
}

// limb grows a chain of branches from so many metres across and outward, on a heading in degrees from outward, and forks
// it at each joint. vigour is 0 for a limb that would just reach the foot of its parent, and 1 for the longest.
func (p *planter) limb(x, y, heading, crest, vigour float64, order int) {
	steps := branchSteps - order
	stride, drop := crest*p.flank*exact.Mix(1-p.share, 1, vigour)/float64(steps), crest/float64(steps)
	for step := range steps {
		sin, cos := exact.SinCosDegrees(heading)
		toX, toY := x+float64(sin*stride), y+float64(cos*stride)
		p.add(p.pointAt(x, y), p.pointAt(toX, toY), crest, drop)
		x, y, crest = toX, toY, crest-drop
		if order < branchOrders && step < steps-1 {
			for _, side := range [2]float64{-1, 1} {
				p.limb(x, y, heading+float64(side*p.between(40, 70)), crest, p.between(0, 0.7), order+1)
			}
		}
		heading += p.between(-22, 22)
	}
}

func (p *planter) pointAt(across, outward float64) terrain.Vec {
	point, _ := p.shape.Drop(p.root.Add(p.across.Scale(across)).Add(p.outward.Scale(outward)))
	return point
}

func (p *planter) add(from, to terrain.Vec, crest, drop float64) {
	span, foot := to.Sub(from), float64(p.flank*(1-p.share))
	if !(span.Dot(span) > 0) {
		return
	}
	b := branch{from: from, span: span, perSquare: 1 / span.Dot(span), crest: crest, drop: drop, slope: 1 / foot}
	b.bounds = terrain.Ball{Center: from.Add(span.Scale(0.5)), Radius: float64(0.51*span.Len()) + float64(crest*foot)}
	t := &p.trees[len(p.trees)-1]
	if t.branches == nil {
		t.bounds = b.bounds
	}
	t.bounds, t.branches = t.bounds.Union(b.bounds), append(t.branches, b)
}
