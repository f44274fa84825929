package drainage

import "example.com/planetview/terrain"

// Inland is 0 at sea and along the coast, and rises to 1 about half a coarse cell behind it.
func (n *Network) Inland(point terrain.Vec) float64 {
	const coast = 0.8 // the shore itself is at about a half
	face, x, y := n.grid.Locate(point)
	return max(n.interpolate(face, x, y, riverNode)-coast, 0) / (1 - coast)
}
