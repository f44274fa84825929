package earthwork

import "example.com/planetview/terrain"

// Bound widens a range of heights to hold what the line makes of them in a ball, and its water.
func (l *Line) Bound(low, high float64, ball terrain.Ball) (newLow, newHigh float64) {
	depth := 0.0 // on a coarse level a river is dug into the ground beside it too
	l.walk(1, 0, len(l.segments), func(node terrain.Ball, from, to int) bool {
		if !node.Touches(ball) {
			return false
		}
		if to-from == 1 {
			lowest, highest := l.levels(from)
			low, high, depth = min(low, lowest), max(high, highest), l.depth
		}
		return true
	})
	return low - depth, high
}

// Heights returns those of the basin's bed and its water.
func (b *Basin) Heights() (low, high float64) { return b.level - b.depth, b.level }
