package ground

import "example.com/planetview/terrain"

// Plate is the tectonic plate under a point.
type Plate struct {
	// Index counts from 0 to one less than the planet's number of plates.
	Index int
	// Continental is set where the crust is a continent's, its shelf included. One plate may carry both kinds.
	Continental bool
	// Velocity is along the surface. Only its direction and relative size have meaning: its length is at most 1.
	Velocity terrain.Vec
}

// Plates returns the plate under each of some points of the smooth surface, or nil for a planet without tectonics.
// It is quick for points scattered over the planet.
func (s *Snapshot) Plates(points []terrain.Vec) []Plate {
	config, crust := s.world.Tectonics()
	if config == nil {
		return nil
	}
	plates := make([]Plate, len(points))
	config.PlatesAt(points, func(i, plate int, velocity terrain.Vec) {
		plates[i] = Plate{Index: plate, Continental: crust != nil && crust.Continental(points[i]), Velocity: velocity}
	})
	return plates
}
