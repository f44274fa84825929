package tectonics

import "example.com/planetview/terrain"

// volcano is one of the chain that a hotspot leaves on the plate that moves over it.
type volcano struct {
	terrain.Ball // on the unit sphere
	// height is 1 for the youngest, which is surely an island. The older ones have sunk.
	height float64
}

func newVolcanoes(c *Config) (all []volcano) {
	r := c.random(hotspotStream)
	for range int(22 / (1 + float64(3*c.smallness))) {
		at, count, size := r.direction(), int(r.between(3, 15)), r.between(75, 125)
		var spin terrain.Vec
		c.PlatesAt([]terrain.Vec{at}, func(_, plate int, _ terrain.Vec) { spin = c.plates.list[plate].spin })
		for k := range count {
			youth := 1 - float64(k)/float64(count)
			centre := at.Add(r.direction().Scale(55 * c.km)).Unit()
			all = append(all, volcano{terrain.Ball{Center: centre, Radius: size * r.between(0.7, 1.2) * c.km}, (0.5 + float64(0.55*youth)) * r.between(0.8, 1)})
			at = at.Add(spin.Cross(at).Unit().Scale(r.between(110, 290) * c.km)).Unit()
		}
	}
	return all
}

// addVolcanoes sets a plane to the height of the volcanoes at each point of a cloud.
func addVolcanoes(heights *plane, all []volcano, points *cloud) {
	points.zero(heights)
	bounds := points.bounds()
	for _, v := range all {
		if !v.Touches(bounds) {
			continue
		}
		for i := range points.n {
			heights[i] = max(heights[i], float32(v.height*bump(points.at(i).Sub(v.Center).Len()/v.Radius)))
		}
	}
}
