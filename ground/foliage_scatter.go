package ground

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// scatterBatch is how many posts are evaluated at a time.
const scatterBatch = 192

// scatterer tests candidates against the ground. It evaluates the post nearest each, and the triangle under those that
// the paint there lets through, so its work follows the candidates and not the area.
type scatterer struct {
	snapshot  *Snapshot
	shape     *terrain.Shape
	level     int  // of the triangles that instances stand on
	aligned   bool // instances tilt with their triangles
	region    *terrain.Ball
	instances []Instance
	kept      *keptPosts // of the chunk that is being scattered, or nil

	pending, accepted []placedCandidate // waiting for their nearest post, and for their triangle
	standing          []terrain.Vec     // the points of the last instances, which wait for sift
	thresholds        []float64         // for each of those, the factor of the rule's conditions above which it stays
	factors           []float64
	posts             []facePost
	points            [scatterBatch]terrain.Vec
	samples           [scatterBatch]Sample
}

// placedCandidate is a candidate on the grid of the scatterer's level.
type placedCandidate struct {
	candidate
	cell facePost
	i, j float64 // within the cell
}

func (s *scatterer) overflowed() bool { return len(s.instances) > maxFoliageInstances }

// countCandidates returns the number of candidates that grids have on a chunk.
func (s *scatterer) countCandidates(c terrain.ChunkID, grids []*jitteredGrid) (count float64) {
	for _, g := range grids {
		left, right, bottom, top := g.squares(chunkRect(s.shape, c))
		count += float64(float64(right-left+1) * float64(top-bottom+1))
	}
	return count
}

// scatterChunk scatters grids over a chunk. Where they are dense, it evaluates each post once, and drops the grids of the
// biomes that no post has.
func (s *scatterer) scatterChunk(c terrain.ChunkID, grids []*jitteredGrid) {
	columns, rows := faceCells(s.shape, s.level)
	rect := chunkRect(s.shape, c)
	first := facePost{c.Face, int64(rect.left * float64(columns)), int64(rect.bottom * float64(rows))}
	last := facePost{c.Face, min(int64(rect.right*float64(columns))+1, columns), min(int64(rect.top*float64(rows))+1, rows)}
	perPost := s.countCandidates(c, grids) / (float64(last.x-first.x+1) * float64(last.y-first.y+1))
	finest := int(c.Level) == s.level
	// A post alone costs more than its share of a chunk, and several times more under a brush that reads its neighbours.
	if perPost > 2 || finest && perPost > 0.5 || perPost > 0.1 && s.snapshot.world.Brushes.ConditionReach(s.shape.ChunkBall(c)) > 0 {
		if int(c.Level) < s.level {
			for _, child := range c.Children() {
				s.scatterChunk(child, grids)
			}
			return
		}
		var present [256]bool
		if finest {
			s.kept = s.snapshot.keepPosts(c)
			defer func() { keptPostsPool.Put(s.kept); s.kept = nil }()
			markBiomes(&present, s.kept.samples[:postCount])
		} else {
			present = s.biomesBetween(first, last)
		}
		grids = slices.DeleteFunc(slices.Clone(grids), func(g *jitteredGrid) bool { return !present[g.name.Biome] })
	}
	for _, g := range grids {
		s.scatter(g, c.Face, rect)
	}
}

func (s *scatterer) read() {
	if s.kept == nil || !s.kept.read(s.posts, s.points[:], s.samples[:]) {
		s.snapshot.readPosts(s.posts, s.level, s.points[:], s.samples[:])
	}
	s.posts = s.posts[:0]
}

// biomesBetween returns which biomes are painted on a rectangle of posts, which is at most a few wider than a chunk.
func (s *scatterer) biomesBetween(first, last facePost) (present [256]bool) {
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			s.posts = append(s.posts, facePost{first.face, x, y})
		}
		s.read()
		markBiomes(&present, s.samples[:last.x-first.x+1])
	}
	return present
}

func markBiomes(present *[256]bool, samples []Sample) {
	for k := range samples {
		for _, pair := range samples[k].Paint {
			present[pair.Biome] = present[pair.Biome] || pair.Weight > 0
		}
	}
}

// scatter goes through a grid's candidates in a rectangle, in strips, so that each batch lies close together.
func (s *scatterer) scatter(g *jitteredGrid, face uint8, rect faceRect) {
	const strip = 8
	columns, rows := faceCells(s.shape, s.level)
	left, right, bottom, top := g.squares(rect)
	for first := bottom; first <= top; first += strip {
		for x := left; x <= right && !s.overflowed(); x++ {
			for y := first; y <= min(first+strip-1, top); y++ {
				c := g.candidate(face, x, y)
				if c.u < rect.left || c.u >= rect.right || c.v < rect.bottom || c.v >= rect.top || c.threshold >= 1+g.rule.Clusters {
					continue
				}
				u, v := float64(c.u*float64(columns)), float64(c.v*float64(rows))
				cell := facePost{face, min(int64(u), columns-1), min(int64(v), rows-1)}
				if s.pending = append(s.pending, placedCandidate{c, cell, u - float64(cell.x), v - float64(cell.y)}); len(s.pending) == scatterBatch {
					s.testPending(g)
				}
			}
		}
	}
	s.testPending(g)
}

// testPending tests the pending candidates against the paint, the mask and the clusters, and then against
// their triangles.
func (s *scatterer) testPending(g *jitteredGrid) {
	if len(s.pending) == 0 {
		return
	}
	for _, c := range s.pending {
		s.posts = append(s.posts, facePost{c.cell.face, c.cell.x + int64(c.i+0.5), c.cell.y + int64(c.j+0.5)})
	}
	s.read()
	s.accepted = s.accepted[:0]
	for k, c := range s.pending {
		density := g.relativeDensity(&s.samples[k])
		if c.threshold >= density*(1+g.rule.Clusters) {
			continue
		}
		if density *= g.clusterFactor(s.points[k]); c.threshold < density {
			c.threshold /= density
			s.accepted = append(s.accepted, c)
		}
	}
	s.pending = s.pending[:0]
	for group := range slices.Chunk(s.accepted, scatterBatch/3) {
		for _, c := range group {
			a, across, third := c.cell, c.cell, c.cell
			across.x, across.y = a.x+1, a.y+1
			if c.i >= c.j {
				third.x++
			} else {
				third.y++
			}
			s.posts = append(s.posts, a, third, across)
		}
		s.read()
		for k := range group {
			s.addInstance(g, &group[k], s.points[3*k:][:3], s.samples[3*k:][:3])
		}
	}
	s.sift(g)
}

// addInstance adds a candidate if the rule accepts its triangle. The corners are the cell's first post, the one off its
// diagonal, and its last.
func (s *scatterer) addInstance(g *jitteredGrid, c *placedCandidate, points []terrain.Vec, corners []Sample) {
	// Cells are smaller toward a cube's edges, and candidates that much closer.
	area := points[1].Sub(points[0]).Cross(points[2].Sub(points[0])).Len()
	if c.threshold*g.cellArea >= area {
		return
	}
	a := s.shape.Lift(points[0], corners[0].Height)
	ab, ac := s.shape.Lift(points[1], corners[1].Height).Sub(a), s.shape.Lift(points[2], corners[2].Height).Sub(a)
	far, near := max(c.i, c.j), min(c.i, c.j)
	position := a.Add(ab.Scale(far - near).Add(ac.Scale(near)))
	point, height := s.shape.Drop(position)
	up := s.shape.Up(point).Unit()
	normal := ab.Cross(ac).Unit()
	if c.i < c.j {
		normal = normal.Scale(-1)
	}
	slope := normal.Dot(up)
	if s.aligned {
		up = normal
	}
	// The posts' own heights are tested against the rule's range: on a curved world a level triangle dips below them.
	nominal := exact.Mix(corners[0].Height, corners[1].Height, far) + float64((corners[2].Height-corners[1].Height)*near)
	if !g.accepts(nominal, slope, corners) || s.snapshot.isBored(position, s.level) ||
		s.region != nil && !s.region.Touches(terrain.Ball{Center: point}) {
		return
	}
	s.standing, s.thresholds = append(s.standing, point), append(s.thresholds, min(c.threshold*g.cellArea/area, 1-0x1p-53))
	s.instances = append(s.instances, Instance{
		Position: position, Height: height, Rule: g.name,
		Rotation: uprightRotation(up, float64(360*c.draw(drawYaw))),
		Scale:    exact.Mix(g.rule.Scale[0], g.rule.Scale[1], c.draw(drawScale)),
	})
}
