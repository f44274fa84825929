package shapes

import "example.com/planetview/terrain"

// LevelFor returns the coarsest level whose posts are at most so many metres apart, or else the finest.
func LevelFor(shape *terrain.Shape, spacing float64) (level int) {
	for level < shape.MaxLevel() && shape.Spacing(level) > spacing {
		level++
	}
	return level
}
