package worldcheck

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const (
	// damClearance is how far above a river's water the ground must rise to block it.
	damClearance = 0.05
	// WallTolerance is the least step that is a wall of water: twice what natural banks are allowed.
	WallTolerance = 0.5
	// climbTolerance is the least rise of a river that counts.
	climbTolerance = 0.05
	// bankPosts is how many posts from a channel its bank is sampled. The water runs on under the bank for fewer.
	bankPosts = 3
)

// examination is the worst faults found so far for which one brush is to blame. It is to blame where the finished ground
// has a fault, and the brush either began it or made it worse by more than the tolerance.
type examination struct {
	*survey
	brush      suspect
	dam, spill fault
	// climb is a rise of the brush's own river, and drowned the depth of its water under the sea.
	climb, drowned fault
	found          []Warning
}

// fault is none while its size is 0.
type fault struct {
	size  float64 // the dam's height above the water, or the water's above the ground beside it
	point terrain.Vec
}

// warn adds a warning if there is a fault. The format is given its place and its size.
func (e *examination) warn(f fault, key, format string) {
	if f.size > 0 {
		at := e.shape.Place(f.point)
		e.found = append(e.found, Warning{terrain.Problem{Key: key, Message: fmt.Sprintf(format, placeText(at), length(f.size))}, e.brush.Brush, &at})
	}
}

func (e *examination) warnings() []Warning {
	e.warn(e.dam, "stage", "this surface brush dams a river at %s, where it lifts the ground %s above the water")
	key := "stage"
	if e.brush.WaterLevel != nil {
		key = "water_level"
	} else if isEarthwork(e.brush.Brush) {
		key = "operation"
	}
	e.warn(e.spill, key, "this brush leaves water standing in the air at %s, %s above the ground beside it")
	e.warn(e.climb, "path", "this brush's water runs uphill to %s, where it has climbed %s")
	e.warn(e.drowned, "water_level", "the sea covers this brush's water at %s, and stands %s above its level")
	return e.found
}

// station is a cross-section of a river.
type station struct {
	frame            terrain.Frame // at the middle of the channel
	east, north      float64       // the unit direction across it
	level, halfWidth float64
	along            float64 // the distance from the river's first vertex
}

func (s *station) at(offset float64) terrain.Vec { return s.frame.At(offset*s.east, offset*s.north) }

// checkRivers looks at every stream in a probe.
func (e *examination) checkRivers(probe terrain.Ball) {
	const widestHalfWidth = 1500 // a river's middle may lie this far from a brush on its bank
	e.visit(probe.Center)
	bounds := terrain.Ball{Center: probe.Center, Radius: probe.Radius + min(0.75*e.cell, widestHalfWidth) + 2*bankPosts*e.post}
	for _, r := range e.rivers(ground.RiverQuery{Bounds: bounds, MinDischarge: math.SmallestNonzeroFloat64, Spacing: e.post}) {
		if stations := e.stations(r, probe, e.brush.Radius/4); stations != nil {
			e.checkChannel(stations)
			e.checkBanks(stations)
		}
	}
}

// stations returns a river's cross-sections that the brush may reach. They are at most a gap apart, if the posts allow.
func (e *examination) stations(r ground.River, probe terrain.Ball, gap float64) (list []station) {
	along, next := 0.0, 0.0
	for i := 1; i < len(r.Vertices); i++ {
		from, to := r.Vertices[i-1], r.Vertices[i]
		chord := to.Point.Sub(from.Point)
		step := max(min(gap, max(2*from.Width, 8*e.post)), e.post/2)
		for ; next < along+chord.Len(); next += step {
			t := (next - along) / chord.Len()
			reach := terrain.Ball{Center: from.Point.Add(chord.Scale(t)), Radius: to.Width/2 + bankPosts*e.post}
			if from.Submerged || to.Submerged || !probe.Touches(reach) || !e.brush.touches(reach) {
				continue
			}
			point, _ := e.shape.Drop(reach.Center)
			frame, direction := e.shape.FrameAt(point), chord.Unit()
			list = append(list, station{
				frame, direction.Dot(frame.North), -direction.Dot(frame.East), from.Level + t*(to.Level-from.Level), to.Width / 2, next,
			})
		}
		along += chord.Len()
	}
	return list
}

// lanes are the lines along a channel, in half-widths from its middle, that a dam blocks all of. An island does not.
var lanes = [...]float64{0, -0.4, 0.4, -0.8, 0.8}

// checkChannel looks for a dam. One that crosses the river at a slant blocks each lane at another station.
func (e *examination) checkChannel(stations []station) {
	const slant = 4 // half-widths upstream and downstream
	var points []terrain.Vec
	for i := range stations {
		for _, lane := range lanes {
			points = append(points, stations[i].at(lane*stations[i].halfWidth))
		}
	}
	samples := e.sample(points)
	blocks := func(g *ground.Sample, i int) bool { return !g.Hole && g.Height > stations[i].level+damClearance }
	blockedNear := func(i, lane int) bool {
		for _, direction := range [2]int{1, -1} {
			for k := i; k >= 0 && k < len(stations) && math.Abs(stations[k].along-stations[i].along) <= slant*stations[i].halfWidth; k += direction {
				if blocks(&samples[k*len(lanes)+lane], k) {
					return true
				}
			}
		}
		return false
	}
	var dammed []int
	var middles []terrain.Vec
	for i := range stations {
		blocked := blocks(&samples[i*len(lanes)], i)
		for lane := 1; lane < len(lanes) && blocked; lane++ {
			blocked = blockedNear(i, lane)
		}
		if blocked {
			dammed, middles = append(dammed, i), append(middles, points[i*len(lanes)])
		}
	}
	before, after := e.sampleBrush(e.brush.Brush, middles)
	for k, i := range dammed {
		size := min(samples[i*len(lanes)].Height, after[k].Height) - stations[i].level
		if blocks(&after[k], i) && (!blocks(&before[k], i) || after[k].Height > before[k].Height+WallTolerance) && size > e.dam.size {
			e.dam = fault{size, middles[k]}
		}
	}
}

func (e *examination) sampleBrush(b *brushes.Brush, points []terrain.Vec) (before, after []ground.Sample) {
	before, after = make([]ground.Sample, len(points)), make([]ground.Sample, len(points))
	e.spent += 2 * pointCost * len(points)
	e.snapshot.SampleBrush(b, points, before, after)
	return before, after
}

// sampleNatural returns the ground before any surface brush.
func (e *examination) sampleNatural(points []terrain.Vec) []ground.Sample {
	natural, _ := e.sampleBrush(&brushes.Brush{Priority: math.Inf(-1)}, points)
	return natural
}

// Surface returns the height of the water, or of dry ground.
func Surface(g *ground.Sample) float64 {
	if g.HasWater {
		return g.Water
	}
	return g.Height
}

// wall returns how far the water at one point stands above the surface at another, or 0 where there is none.
func wall(inside, outside *ground.Sample) float64 {
	if !inside.HasWater || inside.Hole || outside.Hole {
		return 0
	}
	return inside.Water - Surface(outside)
}

// crossing is a line that leaves a body of water, which stands above a level.
type crossing struct {
	inside, outside terrain.Vec
	level           float64
}

func (c *crossing) holds(g *ground.Sample) bool { return g.HasWater && g.Water > c.level }

// appendCrossing appends the line between two sampled points, if it leaves water that is not the sea.
func (e *examination) appendCrossing(list []crossing, points []terrain.Vec, samples []ground.Sample, inside, outside int) []crossing {
	c := crossing{points[inside], points[outside], samples[inside].Water - WallTolerance}
	if samples[inside].HasWater && c.level > e.sea && !c.holds(&samples[outside]) {
		return append(list, c)
	}
	return list
}

// checkBanks looks for a bank that is below its river.
func (e *examination) checkBanks(stations []station) {
	var points []terrain.Vec
	for i := range stations {
		s := &stations[i]
		bank, edge := s.halfWidth+bankPosts*e.post, 0.8*s.halfWidth
		points = append(points, s.at(-edge), s.at(-bank), s.at(edge), s.at(bank))
	}
	var crossings []crossing
	samples := e.sample(points)
	for i := 0; i < len(points); i += 2 {
		if wall(&samples[i], &samples[i+1]) > WallTolerance {
			crossings = e.appendCrossing(crossings, points, samples, i, i+1)
		}
	}
	e.checkCrossings(crossings)
}

// checkShores looks at the edges of lakes, and of the brush's own water, on grids that resolve the brush.
func (e *examination) checkShores(probe terrain.Ball) {
	const side, maxGrids = 16, 64
	var patches []terrain.Ball
	for radius, whole := max(4*e.brush.Radius, side*e.post), false; !whole; radius *= 2 {
		patches, whole = e.cover(e.brush, probe, radius, maxGrids)
	}
	for _, patch := range patches {
		frame, points := e.shape.FrameAt(patch.Center), make([]terrain.Vec, side*side)
		step := 2 * (patch.Radius + e.post) / (side - 2)
		for i := range points {
			points[i] = frame.At((float64(i%side)-(side-1)/2.0)*step, (float64(i/side)-(side-1)/2.0)*step)
		}
		var crossings []crossing
		samples := e.sample(points)
		for i := range points {
			for _, k := range [2]int{i + 1, i + side} {
				if k < len(points) && (k%side != 0 || k == i+side) && e.brush.touches(terrain.Ball{Center: points[i], Radius: step}) {
					crossings = e.appendCrossing(e.appendCrossing(crossings, points, samples, i, k), points, samples, k, i)
				}
			}
		}
		e.checkCrossings(crossings)
	}
}

// checkAround looks for a lake's edge in four directions from one of its nodes.
func (e *examination) checkAround(node terrain.Vec) {
	frame, far := e.shape.FrameAt(node), lakeReach*e.cell
	points := []terrain.Vec{node, frame.At(far, 0), frame.At(0, far), frame.At(-far, 0), frame.At(0, -far)}
	var crossings []crossing
	samples := e.sample(points)
	for i := 1; i < len(points); i++ {
		crossings = e.appendCrossing(crossings, points, samples, 0, i)
	}
	e.checkCrossings(crossings)
}

// checkCrossings bisects each line down to the water's edge. A shore meets the water there, and a wall stands above the ground.
func (e *examination) checkCrossings(crossings []crossing) {
	var edges []terrain.Vec // in pairs: just inside the water, and just outside
	for len(crossings) > 0 {
		middles := make([]terrain.Vec, len(crossings))
		for i, c := range crossings {
			middles[i] = e.shape.Between(c.inside, c.outside, 0.5)
		}
		for i, g := range e.sample(middles) {
			if c := &crossings[i]; c.holds(&g) {
				c.inside = middles[i]
			} else {
				c.outside = middles[i]
			}
		}
		crossings = slices.DeleteFunc(crossings, func(c crossing) bool {
			found := c.outside.Sub(c.inside).Len() < min(e.post, 1)/16
			if found {
				edges = append(edges, c.inside, c.outside)
			}
			return found
		})
	}
	walls, sizes := e.walls(edges)
	before, after := e.sampleBrush(e.brush.Brush, walls)
	natural := e.sampleNatural(walls)
	for k, size := range sizes {
		// A brush that only uncovers a natural fall is not to blame for it.
		was := max(wall(&before[2*k], &before[2*k+1]), wall(&natural[2*k], &natural[2*k+1]))
		is := wall(&after[2*k], &after[2*k+1])
		if is > WallTolerance && (was <= WallTolerance || is > was+WallTolerance) && size > e.spill.size {
			e.spill = fault{size, walls[2*k+1]}
		}
	}
}

// walls returns those pairs of points, inside and outside water, that have a greater wall between them than any so far.
func (e *examination) walls(edges []terrain.Vec) (walls []terrain.Vec, sizes []float64) {
	samples := e.sample(edges)
	for i := 0; i < len(edges); i += 2 {
		if size := wall(&samples[i], &samples[i+1]); size > max(WallTolerance, e.spill.size) {
			walls, sizes = append(walls, edges[i], edges[i+1]), append(sizes, size)
		}
	}
	return walls, sizes
}
