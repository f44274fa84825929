package session

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Planets lists the compiled planets of the open file.
func (s *Session) Planets() []*ground.Planet {
	if s.Doc == nil {
		return s.file.Cache.Planets
	}
	return s.Doc.Scene().Planets
}

// SetPlanet makes one of Planets the current planet, on which the camera, tools and panels work.
func (s *Session) SetPlanet(p *ground.Planet) {
	s.planet = p
	if s.OnSetPlanet != nil {
		s.OnSetPlanet()
	}
}

// Ground returns the current planet in compiled form.
func (s *Session) Ground() *ground.Planet { return s.planet }

// Planet returns the current planet in the document, or nil while a cache is open.
func (s *Session) Planet() *project.Planet {
	if s.Doc == nil {
		return nil
	}
	list := s.Doc.Planets()
	return list[max(0, slices.IndexFunc(list, func(p *project.Planet) bool { return p.Ground() == s.planet }))]
}

// Snapshot returns the current planet's latest snapshot.
func (s *Session) Snapshot() *ground.Snapshot { return s.planet.Snapshot() }

// Shape returns the current planet's shape.
func (s *Session) Shape() *terrain.Shape { return s.Snapshot().Shape() }

// BiomeNames lists the current planet's biomes.
func (s *Session) BiomeNames() (names []string) {
	for _, b := range s.Snapshot().Settings().Biomes {
		names = append(names, b.Name)
	}
	return names
}

// RoundedPlace returns the place of a point, truncated to about a centimetre so that it is short in a project file.
func (s *Session) RoundedPlace(point terrain.Vec) terrain.Place {
	shape := s.Shape()
	place := shape.Place(point)
	stepsPerDegree := math.Pow10(int(math.Ceil(math.Log10(shape.Radius() * math.Pi / 180 * 100))))
	for i, axis := range shapes.Of(shape).Axes() {
		steps := 100.0 // per metre
		if axis.Angular {
			steps = stepsPerDegree
		}
		place[i] = math.Trunc(place[i]*steps+math.Copysign(1e-3, place[i]))/steps + 0
	}
	return place
}

// PauseBaking cancels or resumes the background bake of the current planet.
func (s *Session) PauseBaking(paused bool) {
	if paused != s.BakingPaused() {
		s.pausedBakes[s.planet] = paused
		s.planet.BakeInBackground(!paused)
	}
}

// BakingPaused reports whether the user has cancelled the current planet's bake.
func (s *Session) BakingPaused() bool { return s.pausedBakes[s.planet] }
