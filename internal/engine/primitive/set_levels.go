package primitive

import (
	"slices"

	"example.com/planetview/terrain"
)

// DetailLevels lists, in rising order, the levels above 0 at which some brush that reaches into a ball first shows. Only
// there can the ground differ from the level before by more than its posts' spacing explains.
func (s *Set) DetailLevels(b terrain.Ball) (levels []int) {
	finest := s.shape.MaxLevel()
	for _, p := range s.Near(nil, b) {
		first := 0
		for first < finest && !p.ShowsAt(finest-first) {
			first++
		}
		if at, listed := slices.BinarySearch(levels, first); first > 0 && !listed {
			levels = slices.Insert(levels, at, first)
		}
	}
	return levels
}
