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
	c := newRayMarcher(s.Shape(), s.Shape().MaxLevel(), s.readPosts)
	c.heightRange = s.HeightRange
	return c.cast(ray, terrain.Ball{Radius: worldRadius(s.Shape())})
}

// Raycast returns where a ray first meets the top side of this chunk's triangles, whatever its Spread. It evaluates
// nothing, which suits a game that keeps the posts round its players.
func (p *Posts) Raycast(ray Ray) (Hit, bool) {
	shape := p.Shape()
	low, high := p.HeightRange()
	bounds := shape.ChunkBall(p.Chunk())
	rise := max(-low, high)
	bounds.Radius += rise + float64(bounds.Radius*(rise/shape.Radius()))

	c := newRayMarcher(shape, int(p.Chunk().Level), p.readPosts)
	c.low, c.high = low-c.sag(), high+c.sag()
	ray.Spread = 0
	return c.cast(ray, bounds)
}

// HitUnder returns the ground straight under or over a point, on the triangles of max_level. It reports false in a
// hole and off the world. The hit's Distance is 0.
func (s *Snapshot) HitUnder(point terrain.Vec) (Hit, bool) {
	c := newRayMarcher(s.Shape(), s.Shape().MaxLevel(), s.readPosts)
	return c.castVertical(point)
}

// worldRadius returns the radius of a ball about the centre that holds any ground that a shape can have.
func worldRadius(shape *terrain.Shape) float64 {
	low, high := shape.HeightLimits()
	return shape.Radius() + shape.Length() + max(-low, high) + 1
}

// rayMarcher steps along one ray, and tests the triangles of the cells under it.
type rayMarcher struct {
	cells       cellBatch
	shape       *terrain.Shape
	low, high   float64                    // there is no ground outside these heights
	heightRange func() (low, high float64) // narrows them, but may take a while; nil once used

	origin, direction terrain.Vec
	skipped           float64 // from the ray's own origin to this one
}

func newRayMarcher(shape *terrain.Shape, level int, read postReader) *rayMarcher {
	c := &rayMarcher{shape: shape, cells: cellBatch{shape: shape, level: level, read: read}}
	c.low, c.high = shape.HeightLimits()
	return c
}

// sag returns more than a flat triangle strays from the heights of its corners on a curved world.
func (c *rayMarcher) sag() float64 {
	spacing := c.shape.Spacing(c.cells.level)
	return float64(spacing*(spacing/c.shape.Radius())) + 0.001
}

// raySample is a place along the ray.
type raySample struct {
	distance float64
	point    terrain.Vec
	height   float64
	on       faceCoordinates
}

func (c *rayMarcher) at(distance float64) raySample {
	s := raySample{distance: distance}
	s.point, s.height = c.shape.Drop(c.origin.Add(c.direction.Scale(distance)))
	s.on = locateOnFace(c.shape, s.point, c.cells.level)
	return s
}

// clip aims the rayMarcher along the part of a ray that is within bounds, and returns that part's length.
func (c *rayMarcher) clip(ray Ray, bounds terrain.Ball) (length float64, ok bool) {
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

func (c *rayMarcher) cast(ray Ray, bounds terrain.Ball) (Hit, bool) {
	length, ok := c.clip(ray, bounds)
	if !ok {
		return Hit{}, false
	}
	// The search for the ground's height range takes a while, so a short ray goes without it.
	stepsBeforeBounds := 256
	if ray.Spread > 0 {
		stepsBeforeBounds = 16384
	}
	c.cells.level, c.cells.solid = c.levelAt(0, ray.Spread), ray.Solid
	here, stride := c.at(0), c.shape.Spacing(c.cells.level)
	for here.distance < length {
		if stepsBeforeBounds--; stepsBeforeBounds == 0 {
			c.tightenBounds()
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

func (c *rayMarcher) tightenBounds() {
	if c.heightRange != nil {
		low, high := c.heightRange()
		spacing := c.shape.Spacing(0)
		margin := float64(0.25*(high-low)) + float64(spacing*(spacing/c.shape.Radius())) + 1
		c.low, c.high, c.heightRange = low-margin, high+margin, nil
	}
}

// levelAt returns the coarsest level that a ray's spread allows at a distance. It is never finer than the current one.
func (c *rayMarcher) levelAt(distance, spread float64) int {
	level := c.cells.level
	for level > 0 && c.shape.Spacing(level-1) <= spread*(c.skipped+distance) {
		level--
	}
	return level
}

// advance moves a cell or two along the ray's track, queues the cells passed, and returns the stride to try next.
func (c *rayMarcher) advance(from raySample, stride, length float64) (raySample, float64) {
	const aim, limit = 1.5, 2.5 // cells a step
	minStride := max(1e-6*c.shape.Spacing(c.cells.level), 1e-14*(from.distance+c.shape.Radius()))
	for ; ; stride *= 0.5 {
		to := c.at(min(from.distance+max(stride, minStride), length))
		switch moved := from.on.cellsTo(to.on); {
		case moved <= limit:
			c.cells.addSpan(from.on, to.on)
			return to, max(stride, minStride) * min(aim/moved, 4)
		case stride <= minStride: // over a cube's edge or a ring's seam
			c.cells.addSpan(from.on, from.on)
			c.cells.addSpan(to.on, to.on)
			return to, c.shape.Spacing(c.cells.level)
		}
	}
}

// coarsen changes level, and returns a hit if the ray slips between the two levels' surfaces there.
func (c *rayMarcher) coarsen(here raySample, level int) (Hit, bool) {
	fine, onFine := c.castVertical(here.point)
	c.cells.level = level
	coarse, onCoarse := c.castVertical(here.point)
	coarse.Distance = c.skipped + here.distance
	return coarse, onFine && onCoarse && fine.Height <= here.height && here.height <= coarse.Height
}

// castVertical returns the ground on the vertical through a point.
func (c *rayMarcher) castVertical(point terrain.Vec) (Hit, bool) {
	on := locateOnFace(c.shape, point, c.cells.level)
	c.cells.addSpan(on, on)
	met, ok := c.cells.intersect(point, c.shape.Up(point).Scale(-1), math.Inf(-1), math.Inf(1))
	if !ok {
		return Hit{}, false
	}
	return c.hit(met, 0), true
}

// flush tests the queued cells, as far as the ray has come.
func (c *rayMarcher) flush(far float64) (Hit, bool) {
	met, ok := c.cells.intersect(c.origin, c.direction, 0, far)
	if !ok {
		return Hit{}, false
	}
	return c.hit(met, c.skipped+met.distance), true
}

func (c *rayMarcher) hit(met intersection, distance float64) Hit {
	h := Hit{Position: met.position, Normal: met.normal, Distance: distance, Chunk: met.chunk}
	h.Point, h.Height = c.shape.Drop(h.Position)
	h.Place = c.shape.Place(h.Point)
	return h
}
