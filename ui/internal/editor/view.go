package editor

import (
	"image"

	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/widget"
)

// View is how the scene is drawn.
type View struct {
	render.Options
	Hour float64 // local time at the camera, 0..24
	// SunFollows keeps it that hour wherever the camera goes. Otherwise the sun stays put until the hour is changed.
	SunFollows bool
	Animate    bool // waves and clouds move

	// The sun was last aimed for this hour, from where this is up. It is zero when the sun must be aimed afresh.
	aimedHour float64
	aimedUp   terrain.Vec
}

func defaultView() View {
	v := View{Options: render.DefaultOptions(), Hour: render.DefaultHour, SunFollows: true}
	v.WorkLight = true
	return v
}

// aimSun carries the sun along with the camera, so that it makes no jump at the equator or a pole.
func (e *Editor) aimSun() {
	s, v := e.Shape(), &e.View
	up := s.Up(e.Beneath())
	switch {
	case v.aimedUp == terrain.Vec{} || v.aimedHour != v.Hour:
		v.Sun = render.SunAt(e.Snapshot(), s.Place(e.Beneath()), v.Hour)
	case v.SunFollows:
		v.Sun = camera.Carry(v.Sun, v.aimedUp, up)
	}
	v.aimedHour, v.aimedUp = v.Hour, up
}

// Scene describes the frame to draw.
func (e *Editor) Scene() *render.Scene {
	e.aimSun()
	forward, _, top := e.Camera.Axes(e.Shape())
	scene := &render.Scene{
		Planets:  e.Planets(),
		Camera:   render.Camera{Position: e.Camera.Eye.Add(origin(e.planet)), Forward: forward, Up: top, FOV: e.Camera.FOV},
		Viewport: image.Rect(int(e.Viewport.Min.X), int(e.Viewport.Min.Y), int(e.Viewport.Max.X), int(e.Viewport.Max.Y)),
		Options:  e.View.Options,
	}
	// Clouds would hide the ground that a tool works on.
	scene.Options.Clouds = e.View.Clouds && (e.tool == tools[0] || e.Walking())
	return scene
}

// Tint returns a colour of the theme as the renderer takes it.
func Tint(c widget.Color) render.Color {
	v := c.Vec4()
	return render.Color{v.X, v.Y, v.Z, v.W}
}
