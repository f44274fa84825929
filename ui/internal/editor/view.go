package editor

import (
	"image"

	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/widget"
)

// View is how the scene is drawn.
type View struct {
	render.Options
	Hour float64 // local time at the camera, 0..24
	// SunFollows keeps it that hour wherever the camera goes. Otherwise the sun stays put until the hour is changed.
	SunFollows bool
	Animate    bool // waves and clouds move

	aimed     bool
	aimedHour float64
}

func defaultView() View {
	v := View{Options: render.DefaultOptions(), Hour: render.DefaultHour, SunFollows: true}
	v.WorkLight = true
	return v
}

// Scene describes the frame to draw.
func (e *Editor) Scene() *render.Scene {
	s, v := e.Shape(), &e.View
	if v.SunFollows || !v.aimed || v.aimedHour != v.Hour {
		place := s.Place(e.Beneath())
		if s.Kind() == terrain.Flat {
			place = terrain.Place{}
		}
		v.Sun, v.aimed, v.aimedHour = render.SunAt(e.Snapshot(), place, v.Hour), true, v.Hour
	}
	forward, _, top := e.Camera.Axes(s)
	return &render.Scene{
		Planets:  e.Planets(),
		Camera:   render.Camera{Position: e.Camera.Eye.Add(origin(e.planet)), Forward: forward, Up: top, FOV: e.Camera.FOV},
		Viewport: image.Rect(int(e.Viewport.Min.X), int(e.Viewport.Min.Y), int(e.Viewport.Max.X), int(e.Viewport.Max.Y)),
		Options:  v.Options,
	}
}

// Tint returns a colour of the theme as the renderer takes it.
func Tint(c widget.Color) render.Color {
	v := c.Vec4()
	return render.Color{v.X, v.Y, v.Z, v.W}
}
