package ground

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// sowerBatch is how many posts are evaluated at a time.
const sowerBatch = 192

// sower tests candidates against the ground. It evaluates the post nearest each, and the triangle under those that
// the paint there lets through, so its work follows the candidates and not the area.
type sower struct {
	snapshot  *Snapshot
	shape     *terrain.Shape
	region    *terrain.Ball
	instances []Instance

	seeds, sprouts []seedling // waiting for their nearest post, and for their triangle
	posts          []facePost
	points         [sowerBatch]terrain.Vec
	samples        [sowerBatch]Sample
}

// seedling is a candidate on the grid of max_level.
type seedling struct {
	candidate
	cell facePost
	i, j float64 // within the cell
}

func (s *sower) overflowed() bool { return len(s.instances) > mostFoliageInstances }

// tries returns the number of candidates that lattices have on a chunk.
func (s *sower) tries(c terrain.ChunkID, lattices []*lattice) (tries float64) {
	for _, l := range lattices {
		left, right, bottom, top := l.squares(chunkWindow(s.shape, c))
		tries += float64(float64(right-left+1) * float64(top-bottom+1))
	}
	return tries
}

// cover scatters lattices over a chunk. Where they have more candidates than the chunk has posts, it first drops those
// of the biomes that no post has.
func (s *sower) cover(c terrain.ChunkID, lattices []*lattice) {
	columns, rows := faceCells(s.shape, s.shape.MaxLevel())
	w := chunkWindow(s.shape, c)
	first := facePost{c.Face, int64(w.left * float64(columns)), int64(w.bottom * float64(rows))}
	last := facePost{c.Face, min(int64(w.right*float64(columns))+1, columns), min(int64(w.top*float64(rows))+1, rows)}
	if s.tries(c, lattices) > 2*float64(last.x-first.x+1)*float64(last.y-first.y+1) {
		if int(c.Level) < s.shape.MaxLevel() {
			for _, child := range c.Children() {
				s.cover(child, lattices)
			}
			return
		}
		present := s.biomesBetween(first, last)
		lattices = slices.DeleteFunc(slices.Clone(lattices), func(l *lattice) bool { return !present[l.name.Biome] })
	}
	for _, l := range lattices {
		s.scatter(l, c.Face, w)
	}
}

func (s *sower) read() {
	s.snapshot.readPosts(s.posts, s.shape.MaxLevel(), s.points[:], s.samples[:])
	s.posts = s.posts[:0]
}

// biomesBetween returns which biomes are painted on a rectangle of posts, which is at most a few wider than a chunk.
func (s *sower) biomesBetween(first, last facePost) (present [256]bool) {
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			s.posts = append(s.posts, facePost{first.face, x, y})
		}
		s.read()
		for k := range last.x - first.x + 1 {
			for _, pair := range s.samples[k].Paint {
				present[pair.Biome] = present[pair.Biome] || pair.Weight > 0
			}
		}
	}
	return present
}

// scatter goes through a lattice's candidates in a window, in strips, so that each batch lies close together.
func (s *sower) scatter(l *lattice, face uint8, w faceWindow) {
	const strip = 8
	columns, rows := faceCells(s.shape, s.shape.MaxLevel())
	left, right, bottom, top := l.squares(w)
	for first := bottom; first <= top; first += strip {
		for x := left; x <= right && !s.overflowed(); x++ {
			for y := first; y <= min(first+strip-1, top); y++ {
				c := l.candidate(face, x, y)
				if c.u < w.left || c.u >= w.right || c.v < w.bottom || c.v >= w.top || c.need >= 1+l.rule.Clusters {
					continue
				}
				u, v := float64(c.u*float64(columns)), float64(c.v*float64(rows))
				cell := facePost{face, min(int64(u), columns-1), min(int64(v), rows-1)}
				if s.seeds = append(s.seeds, seedling{c, cell, u - float64(cell.x), v - float64(cell.y)}); len(s.seeds) == sowerBatch {
					s.sprout(l)
				}
			}
		}
	}
	s.sprout(l)
}

// sprout tests the waiting seeds against the paint, the mask and the clumps, and plants those that pass.
func (s *sower) sprout(l *lattice) {
	if len(s.seeds) == 0 {
		return
	}
	for _, seed := range s.seeds {
		s.posts = append(s.posts, facePost{seed.cell.face, seed.cell.x + int64(seed.i+0.5), seed.cell.y + int64(seed.j+0.5)})
	}
	s.read()
	s.sprouts = s.sprouts[:0]
	for k, seed := range s.seeds {
		welcome := l.welcome(&s.samples[k])
		if seed.need >= welcome*(1+l.rule.Clusters) {
			continue
		}
		if welcome *= l.clumping(s.points[k]); seed.need < welcome {
			seed.need /= welcome
			s.sprouts = append(s.sprouts, seed)
		}
	}
	s.seeds = s.seeds[:0]
	for batch := range slices.Chunk(s.sprouts, sowerBatch/3) {
		for _, sprout := range batch {
			a, across, third := sprout.cell, sprout.cell, sprout.cell
			across.x, across.y = a.x+1, a.y+1
			if sprout.i >= sprout.j {
				third.x++
			} else {
				third.y++
			}
			s.posts = append(s.posts, a, third, across)
		}
		s.read()
		for k := range batch {
			s.plant(l, &batch[k], s.points[3*k:][:3], s.samples[3*k:][:3])
		}
	}
}

// plant adds an instance if its triangle suits it. The corners are the cell's first post, the one off its diagonal, and its last.
func (s *sower) plant(l *lattice, sprout *seedling, points []terrain.Vec, corners []Sample) {
	// Cells are smaller toward a cube's edges, and candidates that much closer.
	if area := points[1].Sub(points[0]).Cross(points[2].Sub(points[0])).Len(); sprout.need*l.cellArea >= area {
		return
	}
	a := s.shape.Lift(points[0], corners[0].Height)
	ab, ac := s.shape.Lift(points[1], corners[1].Height).Sub(a), s.shape.Lift(points[2], corners[2].Height).Sub(a)
	far, near := max(sprout.i, sprout.j), min(sprout.i, sprout.j)
	position := a.Add(ab.Scale(far - near).Add(ac.Scale(near)))
	point, height := s.shape.Drop(position)
	up := s.shape.Up(point).Unit()
	slope := ab.Cross(ac).Unit().Dot(up)
	if sprout.i < sprout.j {
		slope = -slope
	}
	// The posts' own heights decide what is in a window: on a curved world a level triangle dips below them.
	nominal := exact.Mix(corners[0].Height, corners[1].Height, far) + float64((corners[2].Height-corners[1].Height)*near)
	if !l.suits(nominal, slope, corners) || s.region != nil && !s.region.Touches(terrain.Ball{Center: point}) {
		return
	}
	s.instances = append(s.instances, Instance{
		Position: position, Height: height, Rule: l.name,
		Rotation: standUp(up, float64(360*sprout.draw(drawTurn))),
		Scale:    exact.Mix(l.rule.Scale[0], l.rule.Scale[1], sprout.draw(drawScale)),
	})
}
