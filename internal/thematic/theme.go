// Package thematic describes the thematic maps of a planet: biomes, plates, temperature, rain, wind and Köppen class.
// The viewport, the editor's map and the legends all take their classes and colours from here.
package thematic

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// Theme names what a thematic map shows. It is also the name of the renderer's view.
type Theme string

// The themes.
const (
	Biomes      Theme = "biomes"
	Plates      Theme = "plates"
	Temperature Theme = "temperature"
	Rain        Theme = "rain"
	Wind        Theme = "wind"
	Koppen      Theme = "koppen"
)

// Themes lists every theme.
func Themes() []Theme { return []Theme{Biomes, Plates, Temperature, Rain, Wind, Koppen} }

// Of returns the theme that a view shows, or "".
func Of[View ~string](view View) Theme {
	if slices.Contains(Themes(), Theme(view)) {
		return Theme(view)
	}
	return ""
}

// IsField reports whether the theme is read from a planet-wide stage, not from the ground's posts.
func (t Theme) IsField() bool { return t != "" && t != Biomes }

// CoversSea reports whether the theme has values over the sea. Otherwise that is drawn in SeaColor.
func (t Theme) CoversSea() bool { return t != Biomes && t != Koppen }

// HasArrows reports whether the theme's readings have a direction.
func (t Theme) HasArrows() bool { return t == Plates || t == Wind }

// MissingStage returns the key of the planet's table that the theme needs and the settings lack, or "".
func (t Theme) MissingStage(settings *terrain.Planet) string {
	switch {
	case t == Plates && settings.Tectonics == nil:
		return "tectonics"
	case t != Plates && t.IsField() && settings.Climate == nil:
		return "climate"
	}
	return ""
}

// Reading is a field's value at one place.
type Reading struct {
	// Class, rounded down, indexes the theme's palette. For a quantity it runs on through each band, so that it can be
	// interpolated. For Plates it is twice the plate's index, plus 1 on continental crust.
	Class float64
	// Arrow points along the surface. Its length is 1 for the longest that is drawn.
	Arrow terrain.Vec
}

// strongWind is the speed that has the longest arrow, in m/s.
const strongWind = 8

// Read returns a field's readings at points of the smooth surface, where the ground has some heights. It is nil if the
// planet lacks the stage.
func (t Theme) Read(s *ground.Snapshot, points []terrain.Vec, heights []float64) (readings []Reading) {
	if t == Plates {
		for _, p := range s.Plates(points) {
			r := Reading{Class: float64(2 * p.Index), Arrow: p.Velocity}
			if p.Continental {
				r.Class++
			}
			readings = append(readings, r)
		}
		return readings
	}
	for _, c := range s.Climates(points, heights) {
		var r Reading
		switch t {
		case Temperature:
			r.Class = temperatureScale.position(c.Temperature)
		case Rain:
			r.Class = rainScale.position(c.Rain)
		case Wind:
			r = Reading{windScale.position(c.Wind.Len()), c.Wind.Scale(1 / max(c.Wind.Len(), strongWind))}
		default:
			r.Class = float64(koppenIndex[c.Koppen])
		}
		readings = append(readings, r)
	}
	return readings
}

// Describe says in words what a field is at a point, where the ground has a height. It is "" if the planet lacks the
// stage.
func (t Theme) Describe(s *ground.Snapshot, point terrain.Vec, height float64) string {
	if !t.IsField() || t.MissingStage(s.Settings()) != "" {
		return ""
	}
	if t == Plates {
		p, crust := s.Plates([]terrain.Vec{point})[0], "oceanic"
		if p.Continental {
			crust = "continental"
		}
		return fmt.Sprintf("No. %d, %s, moving %s", p.Index+1, crust, compassPoint(s.Shape(), point, p.Velocity))
	}
	c := s.Climates([]terrain.Vec{point}, []float64{height})[0]
	switch t {
	case Temperature:
		return fmt.Sprintf("%.1f °C", c.Temperature)
	case Rain:
		return fmt.Sprintf("%.0f mm a year", c.Rain)
	case Wind:
		return fmt.Sprintf("%.1f m/s from %s", c.Wind.Len(), compassPoint(s.Shape(), point, c.Wind.Scale(-1)))
	}
	return c.Koppen + ", " + koppenClasses[c.Koppen].meaning
}

// compassPoint returns the nearest of the eight to a direction along the surface.
func compassPoint(shape *terrain.Shape, point, direction terrain.Vec) string {
	frame := shape.FrameAt(point)
	eighths := math.Round(math.Atan2(direction.Dot(frame.East), direction.Dot(frame.North)) * 4 / math.Pi)
	return []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}[int(eighths)&7]
}
