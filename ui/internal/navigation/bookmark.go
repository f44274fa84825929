package navigation

import (
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
)

// Bookmark is a saved view, as the preferences store it.
type Bookmark struct {
	Name    string        `json:"name"`
	Planet  string        `json:"planet"`
	At      terrain.Place `json:"at"`
	Height  float64       `json:"height"`  // metres above the smooth surface
	Heading float64       `json:"heading"` // degrees clockwise from north
	Pitch   float64       `json:"pitch"`   // degrees above level
}

// Bookmark returns the current view under a name.
func (n *Navigator) Bookmark(name string) Bookmark {
	s, c := n.session.Shape(), n.view.Camera
	point, height := s.Drop(c.Eye)
	return Bookmark{name, n.session.Snapshot().Settings().Name, s.Place(point), height, c.Heading(s), c.Pitch}
}

// GoToBookmark flies to a saved view.
func (n *Navigator) GoToBookmark(b Bookmark) {
	for _, p := range n.session.Planets() {
		if p.Snapshot().Settings().Name == b.Planet {
			n.switchTo(p)
		}
	}
	s := n.session.Shape()
	target := camera.At(s, s.Point(b.At), b.Height, b.Heading, b.Pitch)
	target.KeepAboveGround(n.view.World())
	n.FlyTo(target)
}
