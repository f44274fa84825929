package worldcheck

import (
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// crossingTolerance is the least climb of a drawn river that counts. Another that crosses it may lower it by less.
const crossingTolerance = 1

// checkDrawnWater warns of what the brush does to the river and lake brushes before it, which were planned without it.
func (e *examination) checkDrawnWater() {
	const maxStations = 4096
	const remedy = ": give it a lower priority, so that the water is planned over it"
	rivers, lake := e.snapshot.DrawnWaterBeneath(e.brush.Brush)
	drawn := examination{survey: e.survey, brush: e.brush}
	gap := max(e.post, totalLength(rivers)/maxStations)
	for _, r := range rivers {
		stations := drawn.stations(r, e.brush.bounds, gap)
		drawn.checkClimb(stations)
		stations = drawn.inChannel(stations)
		drawn.checkChannel(stations)
		drawn.checkBanks(stations)
	}
	if lake && !LaysWater(e.brush.Brush) { // its own water's shores are looked at in any case
		drawn.checkShores(e.brush.bounds)
	}
	e.warn(drawn.dam, "priority", "this brush dams a drawn river at %s, where it lifts the ground %s above the water"+remedy)
	e.warn(drawn.spill, "priority", "this brush leaves water standing in the air at %s, %s above the ground beside it"+remedy)
	e.warn(drawn.climb, "priority", "this brush lowers a drawn river, which then runs uphill to %s, where it has climbed %s"+remedy)
}

func totalLength(rivers []ground.River) (total float64) {
	for _, r := range rivers {
		for i, v := range r.Vertices[1:] {
			total += v.Point.Sub(r.Vertices[i].Point).Len()
		}
	}
	return total
}

// checkClimb looks for water that the brush has lowered beneath that of a station downstream.
func (e *examination) checkClimb(stations []station) {
	points := make([]terrain.Vec, len(stations))
	for i := range stations {
		points[i] = stations[i].at(0)
	}
	climb := greatestClimb(points, e.sample(points))
	if climb.size <= max(crossingTolerance, e.climb.size) {
		return
	}
	before, after := e.sampleBrush(e.brush.Brush, points)
	if greatestClimb(points, after).size > greatestClimb(points, before).size+crossingTolerance {
		e.climb = climb
	}
}

// inChannel leaves out the stations that the brush finds in open water, or already buried.
func (e *examination) inChannel(stations []station) (kept []station) {
	var points []terrain.Vec
	for i := range stations {
		s := &stations[i]
		beyond := 2*s.halfWidth + bankPosts*e.post
		points = append(points, s.at(0), s.at(-beyond), s.at(beyond))
	}
	before, _ := e.sampleBrush(e.brush.Brush, points)
	for i, s := range stations {
		if middle, left, right := &before[3*i], &before[3*i+1], &before[3*i+2]; middle.HasWater && (!left.HasWater || !right.HasWater) {
			kept = append(kept, s)
		}
	}
	return kept
}
