package ground

import (
	"math"

	"example.com/planetview/terrain"
)

// Ray is a half-line in a planet's own space.
type Ray struct {
	Origin, Direction terrain.Vec // the direction may have any length above 0
	MaxDistance       float64     // in metres; 0 is no limit

	// Spread lets a ray meet coarser levels as it goes: those whose posts are at most Spread × the distance apart. The
	// angle of a pixel, in radians, picks what a screen shows. With 0, all the ground is at max_level.
	Spread float64
	// Solid makes holes count as ground, for picking what was cut out.
	Solid bool
}

// Hit is where a ray meets the ground.
type Hit struct {
	Position terrain.Vec
	Normal   terrain.Vec // of the triangle
	Point    terrain.Vec // on the smooth surface under Position
	Place    terrain.Place
	Height   float64
	Distance float64 // along the ray
	Chunk    terrain.ChunkID
}

// Raycast returns where a ray first meets the top side of the posts' triangles. It passes through holes and water. It
// evaluates only the posts beside the ray's track, so its cost follows the length of that and no chunk is built.
func (s *Snapshot) Raycast(ray Ray) (Hit, bool) {
	c := newCaster(s.Shape(), s.Shape().MaxLevel(), s.readPosts)
	c.heightRange = s.HeightRange
	return c.cast(ray, terrain.Ball{Radius: worldReach(s.Shape())})
}

// Raycast returns where a ray first meets the top side of this chunk's triangles, whatever its Spread. It evaluates
// nothing, which suits a game that keeps the posts round its players.
func (p *Posts) Raycast(ray Ray) (Hit, bool) {
	shape := p.Shape()
	low, high := p.HeightRange()
	bounds := shape.ChunkBall(p.Chunk())
	rise := max(-low, high)
	bounds.Radius += rise + float64(bounds.Radius*(rise/shape.Radius()))

	c := newCaster(shape, int(p.Chunk().Level), p.readPosts)
	c.low, c.high = low-c.sag(), high+c.sag()
	ray.Spread = 0
	return c.cast(ray, bounds)
}

// HitUnder returns the ground straight under or over a point, on the triangles of max_level. It reports false in a
// hole and off the world. The hit's Distance is 0.
func (s *Snapshot) HitUnder(point terrain.Vec) (Hit, bool) {
	c := newCaster(s.Shape(), s.Shape().MaxLevel(), s.readPosts)
	return c.plumb(point)
}

// worldReach returns the radius of a ball about the centre that holds any ground that a shape can have.
func worldReach(shape *terrain.Shape) float64 {
	low, high := shape.HeightLimits()
	return shape.Radius() + shape.Length() + max(-low, high) + 1
}

// caster follows one ray.
type caster struct {
	cells       cellBatch
	shape       *terrain.Shape
	low, high   float64                    // there is no ground outside these heights
	heightRange func() (low, high float64) // narrows them, but may take a while; nil once used

	origin, direction terrain.Vec
	skipped           float64 // from the ray's own origin to this one
}

func newCaster(shape *terrain.Shape, level int, read postReader) *caster {
	c := &caster{shape: shape, cells: cellBatch{shape: shape, level: level, read: read}}
	c.low, c.high = shape.HeightLimits()
	return c
}

// sag returns more than a flat triangle strays from the heights of its corners on a curved world.
func (c *caster) sag() float64 {
	spacing := c.shape.Spacing(c.cells.level)
	return float64(spacing*(spacing/c.shape.Radius())) + 0.001
}

// station is a place along the ray.
type station struct {
	distance float64
	point    terrain.Vec
	height   float64
	on       facePlace
}

func (c *caster) at(distance float64) station {
	s := station{distance: distance}
	s.point, s.height = c.shape.Drop(c.origin.Add(c.direction.Scale(distance)))
	s.on = locateOnFace(c.shape, s.point, c.cells.level)
	return s
}

// clip aims the caster along the part of a ray that is within bounds, and returns that part's length.
func (c *caster) clip(ray Ray, bounds terrain.Ball) (length float64, ok bool) {
	c.direction = ray.Direction.Unit()
	toCenter := bounds.Center.Sub(ray.Origin)
	middle := toCenter.Dot(c.direction)
	miss := toCenter.Sub(c.direction.Scale(middle)).Len()
	half := math.Sqrt((bounds.Radius - miss) * (bounds.Radius + miss))
	c.skipped = max(middle-half, 0)
	c.origin = ray.Origin.Add(c.direction.Scale(c.skipped))
	end := middle + half
	if ray.MaxDistance != 0 {
		end = min(end, ray.MaxDistance)
	}
	// A ray that misses the ball, or holds a NaN or an infinity, fails one of these.
	return end - c.skipped, end >= c.skipped && c.direction.Len() > 0.5
}

func (c *caster) cast(ray Ray, bounds terrain.Ball) (Hit, bool) {
	length, ok := c.clip(ray, bounds)
	if !ok {
		return Hit{}, false
	}
	// Steps that are worth taking blind, before finding out how high the ground can be.
	patience := 256
	if ray.Spread > 0 {
		patience = 16384
	}
	c.cells.level, c.cells.solid = c.levelAt(0, ray.Spread), ray.Solid
	here, stride := c.at(0), c.shape.Spacing(c.cells.level)
	for here.distance < length {
		if patience--; patience == 0 {
			c.narrow()
		}
		// Height changes no faster than distance, so a ray that is clear of all ground stays so for that far.
		if gap := max(here.height-c.high, c.low-here.height); gap > stride {
			here = c.at(here.distance + gap)
		} else {
			if ray.Spread > 0 { // a steep ray stays over one cell, and must still pass through each level
				stride = min(stride, max(c.shape.Spacing(c.cells.level), (c.skipped+here.distance)/2))
			}
			here, stride = c.advance(here, stride, length)
		}
		level := c.levelAt(here.distance, ray.Spread)
		if !c.cells.full() && level == c.cells.level {
			continue
		}
		if hit, ok := c.flush(min(here.distance, length)); ok {
			return hit, true
		}
		if level != c.cells.level {
			if hit, ok := c.coarsen(here, level); ok {
				return hit, true
			}
			here = c.at(here.distance)
		}
	}
	return c.flush(length)
}

func (c *caster) narrow() {
	if c.heightRange != nil {
		low, high := c.heightRange()
		spacing := c.shape.Spacing(0)
		margin := float64(0.25*(high-low)) + float64(spacing*(spacing/c.shape.Radius())) + 1
		c.low, c.high, c.heightRange = low-margin, high+margin, nil
	}
}

// levelAt returns the coarsest level that a ray's spread allows at a distance. It is never finer than the current one.
func (c *caster) levelAt(distance, spread float64) int {
	level := c.cells.level
	for level > 0 && c.shape.Spacing(level-1) <= spread*(c.skipped+distance) {
		level--
	}
	return level
}

// advance moves a cell or two along the ray's track, queues the cells passed, and returns the stride to try next.
func (c *caster) advance(from station, stride, length float64) (station, float64) {
	const aim, most = 1.5, 2.5 // cells a step
	least := max(1e-6*c.shape.Spacing(c.cells.level), 1e-14*(from.distance+c.shape.Radius()))
	for ; ; stride *= 0.5 {
		to := c.at(min(from.distance+max(stride, least), length))
		switch moved := from.on.cellsTo(to.on); {
		case moved <= most:
			c.cells.addSpan(from.on, to.on)
			return to, max(stride, least) * min(aim/moved, 4)
		case stride <= least: // over a cube's edge or a ring's seam
			c.cells.addSpan(from.on, from.on)
			c.cells.addSpan(to.on, to.on)
			return to, c.shape.Spacing(c.cells.level)
		}
	}
}

// coarsen changes level, and returns a hit if the ray slips between the two levels' surfaces there.
func (c *caster) coarsen(here station, level int) (Hit, bool) {
	fine, onFine := c.plumb(here.point)
	c.cells.level = level
	coarse, onCoarse := c.plumb(here.point)
	coarse.Distance = c.skipped + here.distance
	return coarse, onFine && onCoarse && fine.Height <= here.height && here.height <= coarse.Height
}

// plumb returns the ground on the vertical through a point.
func (c *caster) plumb(point terrain.Vec) (Hit, bool) {
	on := locateOnFace(c.shape, point, c.cells.level)
	c.cells.addSpan(on, on)
	met, ok := c.cells.intersect(point, c.shape.Up(point).Scale(-1), math.Inf(-1), math.Inf(1))
	if !ok {
		return Hit{}, false
	}
	return c.hit(met, 0), true
}

// flush tests the queued cells, as far as the ray has come.
func (c *caster) flush(far float64) (Hit, bool) {
	met, ok := c.cells.intersect(c.origin, c.direction, 0, far)
	if !ok {
		return Hit{}, false
	}
	return c.hit(met, c.skipped+met.distance), true
}

func (c *caster) hit(met meeting, distance float64) Hit {
	h := Hit{Position: met.position, Normal: met.normal, Distance: distance, Chunk: met.chunk}
	h.Point, h.Height = c.shape.Drop(h.Position)
	h.Place = c.shape.Place(h.Point)
	return h
}
