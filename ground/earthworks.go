package ground

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// EarthworkWarning is a rule that a river, a lake or a road could not keep.
type EarthworkWarning struct {
	// Problem names the key to change. Its message does not give the place.
	terrain.Problem
	// At is where the fault is worst.
	At terrain.Place
}

// EarthworkWarnings lists the rules that one of the planet's brushes could not keep, at most one warning for each rule.
// They are found when the brush is baked, so asking costs nothing. A brush that awaits baking has none.
func (s *Snapshot) EarthworkWarnings(b *brushes.Brush) (warnings []EarthworkWarning) {
	for _, w := range s.world.Brushes.EarthworkWarnings(b) {
		warnings = append(warnings, EarthworkWarning{w.Problem, s.Shape().Place(w.Point)})
	}
	return warnings
}
