package exports

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/tools"
)

// area is the part of a planet that is exported: all of it, or the square of the ExportRegion tool.
type area struct {
	region bool // the square, not the whole planet
	*tools.Square

	// The square was placed on this planet when it had this kind of shape.
	planet *ground.Planet
	kind   terrain.ShapeKind
}

// square returns the area as the exporters take it: a copy of the centre and the side, or nil for the whole planet.
func (a area) square() (at *terrain.Place, extent float64) {
	if !a.region {
		return nil, 0
	}
	return new(a.At), a.Extent
}

func maxExtent(s *terrain.Shape) float64 {
	return math.Floor(max(2*math.Pi*s.Radius(), s.Length()))
}

// placeRegion keeps the square valid for the current planet. On a new planet it starts at the centre of the view.
func (d *dialog) placeRegion() {
	a, s, v := d.area, d.Session.Shape(), d.Viewport
	if a.region && (a.planet != d.Session.Ground() || a.kind != s.Kind()) {
		a.planet, a.kind, a.At = d.Session.Ground(), s.Kind(), terrain.Place{}
		if center := v.PickCenter(); center.OnGround {
			a.At = center.Place
		} else if s.Contains(v.Nadir()) {
			a.At = d.Session.RoundedPlace(v.Nadir())
		}
		a.Extent = format.RoundSignificant(min(0.5*v.ViewDistance()*v.Camera.TanHalfFOV(), s.Radius()/2))
	}
	a.Extent = max(1, min(a.Extent, maxExtent(s)))
}

// areaChanged follows a switch between the whole planet and a region.
func (d *dialog) areaChanged() {
	d.placeRegion()
	d.setRegionTool(d.area.region)
}

// setRegionTool activates the ExportRegion tool, or returns from it to the default tool.
func (d *dialog) setRegionTool(active bool) {
	if active {
		d.Tools.Activate(tools.ExportRegion)
	} else if d.Tools.Active() == tools.ExportRegion {
		d.Tools.Activate(d.Tools.Default())
	}
}
