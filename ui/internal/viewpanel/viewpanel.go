// Package viewpanel is the View panel: display options, the sun and bookmarks.
package viewpanel

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/viewport"
	"example.com/planetview/ui/internal/widget"
)

// Deps is what the panel uses.
type Deps struct {
	Session   *session.Session
	View      *sceneview.Settings
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Commands  *command.Registry
	Notices   *notify.Center
	Prefs     *prefs.Prefs
}

// Register adds the panel.
func Register(docks *dock.Manager, deps Deps) {
	docks.Add(dock.Panel{Name: "View", Side: dock.Right, Order: 90, ReadOnly: true, New: func() dock.Content { return &panel{deps} }})
}

type panel struct{ Deps }

func (p *panel) Draw() {
	v := p.View
	if widget.Section("scene.Picture", "Picture", true) {
		choice("scene.mode", "Mode", "What the ground's colour shows.", &v.View, render.Views())
		quality, tip := v.QualityChoice(), "Detail against speed. Auto follows how long frames take."
		if choice("scene.quality", "Quality", tip, &quality, sceneview.QualityChoices()) {
			p.Prefs.Quality = v.ChooseQuality(quality)
		}
		number("scene.fov", "Field of view", "From top to bottom.", widget.Number{Unit: "°", Min: 10, Max: 110}, &p.Viewport.Camera.FOV)
		p.drawToggles("view.foliage", "view.clouds", "view.animate", "view.frozen", "view.contours")
		if v.Contours > 0 {
			number("scene.contours", "Interval", "The height between contour lines.", widget.Number{Unit: "m", Max: 1e5, ExclusiveMin: true}, &v.Contours)
		}
	}
	if widget.Section("scene.Light", "Light", true) {
		number("scene.hour", "Time of day", "The hour at the camera: sunrise is at 6, sunset at 18.", widget.Number{Unit: "h", Max: 24}, &v.Hour)
		p.drawToggles("view.sun_follows", "view.work_light")
	}
	if widget.Section("scene.Bookmarks", "Bookmarks", true) {
		p.drawBookmarks()
	}
}

func choice[T ~string](name, label, tip string, value *T, options []T) (picked bool) {
	text, texts := string(*value), make([]string, len(options))
	for i, option := range options {
		texts[i] = string(option)
	}
	form.Row(label, tip, func(width float32) { picked = widget.Choice(name, &text, texts, format.Key, width) })
	*value = T(text)
	return picked
}

func number(name, label, tip string, field widget.Number, value *float64) {
	form.Row(label, tip, func(width float32) { field.Draw(name, value, width) })
}

// drawToggles draws on/off commands as checkboxes.
func (p *panel) drawToggles(names ...string) {
	for _, name := range names {
		c := p.Commands.Find(name)
		if on := c.Checked(); widget.Checkbox("scene."+name, c.Label, &on) {
			p.Commands.RunLater(c)
		}
	}
}

func (p *panel) drawBookmarks() {
	list, side := p.Prefs.Bookmarks[p.Session.Path()], imgui.FrameHeight()
	for i := range list {
		name := fmt.Sprintf("bookmark[%d]", i)
		if widget.IconButton(name+".go", style.IconPlay, "Go there", false) {
			p.Navigator.GoToBookmark(list[i])
		}
		imgui.SameLineV(0, 0)
		if widget.TextField(name+".name", "", &list[i].Name, imgui.ContentRegionAvail().X-side) {
			p.Notices.Check(p.Prefs.Save())
		}
		imgui.SameLineV(0, 0)
		if widget.IconButton(name+".remove", style.IconTrash, "Remove", false) {
			p.Prefs.Bookmarks[p.Session.Path()] = slices.Concat(list[:i], list[i+1:])
			p.Notices.Check(p.Prefs.Save())
		}
	}
	for _, name := range []string{"view.bookmark", "view.go_to"} {
		if c := p.Commands.Find(name); widget.WideButton("scene."+name, c.Label, 0) {
			p.Commands.RunLater(c)
		}
	}
}
