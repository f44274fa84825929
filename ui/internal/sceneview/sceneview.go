// Package sceneview is how the scene is drawn: the view mode, quality preset and sun, and what the last frame cost.
package sceneview

import (
	"image"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/viewport"
)

// Settings are the user's display options.
type Settings struct {
	render.Options
	// AutoQuality lets the measured cost of frames change Quality.
	AutoQuality bool

	Hour float64 // local solar time at the camera, 0..24
	// SunFollows keeps that hour wherever the camera goes. Otherwise the sun stays fixed until Hour changes.
	SunFollows bool
	Animate    bool // waves and clouds move

	// The hour and the local up vector for which Sun was last set. A zero sunUp means that it must be computed anew.
	sunHour float64
	sunUp   terrain.Vec
}

// Default returns the settings that the editor starts with.
func Default() *Settings {
	v := &Settings{Options: render.DefaultOptions(), Hour: render.DefaultHour, SunFollows: true}
	v.WorkLight = true
	return v
}

// Auto stands for AutoQuality among the qualities that the user chooses from.
const Auto render.Quality = "auto"

// QualityChoices lists those.
func QualityChoices() []render.Quality { return append([]render.Quality{Auto}, render.Qualities()...) }

// QualityChoice returns the one in force.
func (v *Settings) QualityChoice() render.Quality {
	if v.AutoQuality {
		return Auto
	}
	return v.Quality
}

// ChooseQuality takes one of QualityChoices, and returns it as the preferences keep it.
func (v *Settings) ChooseQuality(choice render.Quality) (preference render.Quality) {
	if v.AutoQuality = choice == Auto; v.AutoQuality {
		return ""
	}
	v.Quality = choice
	return choice
}

// ResetSun makes the next frame compute the sun from Hour.
func (v *Settings) ResetSun() { v.sunUp = terrain.Vec{} }

// updateSun parallel-transports the sun with the camera, so that it does not jump at the equator or a pole.
func (v *Settings) updateSun(snapshot *ground.Snapshot, nadir terrain.Vec) {
	up := snapshot.Shape().Up(nadir)
	switch {
	case v.sunUp == terrain.Vec{} || v.sunHour != v.Hour:
		v.Sun = render.SunAt(snapshot, snapshot.Shape().Place(nadir), v.Hour)
	case v.SunFollows:
		v.Sun = camera.ParallelTransport(v.Sun, v.sunUp, up)
	}
	v.sunHour, v.sunUp = v.Hour, up
}

// Scene describes the next frame to the renderer.
func (v *Settings) Scene(s *session.Session, view *viewport.Viewport) *render.Scene {
	v.updateSun(s.Snapshot(), view.Nadir())
	forward, _, top := view.Camera.Axes(s.Shape())
	r := view.Rect
	return &render.Scene{
		Planets:  s.Planets(),
		Camera:   render.Camera{Position: view.ScenePosition(), Forward: forward, Up: top, FOV: view.Camera.FOV},
		Viewport: image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y)),
		Options:  v.Options,
	}
}

// Frame is the statistics of one drawn frame.
type Frame struct {
	render.Stats
	Number  int
	Time    time.Duration
	Device  string
	Quality render.Quality
}
