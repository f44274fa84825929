package inspector

import (
	"fmt"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddPanel(editor.Panel{
		Name: "View", Dock: editor.Right, Order: 90, Viewing: true, New: func() editor.Content { return editor.ContentFunc(drawView) },
	})
}

func drawView(e *editor.Editor) {
	v := &e.View
	if widget.Section("scene.Picture", "Picture", true) {
		choice("scene.mode", "Mode", "What the ground's colour shows.", &v.View, render.Views())
		if choice("scene.quality", "Quality", "Detail against speed.", &v.Quality, render.Qualities()) {
			e.Prefs.Quality = v.Quality
		}
		number("scene.fov", "Field of view", "From top to bottom.", widget.Number{Unit: "°", Low: 10, High: 110}, &e.Camera.FOV)
		switches(e, "view.foliage", "view.clouds", "view.animate", "view.frozen", "view.contours")
		if v.Contours > 0 {
			number("scene.contours", "Interval", "The height between contour lines.", widget.Number{Unit: "m", High: 1e5, AboveLow: true}, &v.Contours)
		}
	}
	if widget.Section("scene.Light", "Light", true) {
		number("scene.hour", "Time of day", "The hour at the camera: sunrise is at 6, sunset at 18.", widget.Number{Unit: "h", High: 24}, &v.Hour)
		switches(e, "view.sun_follows", "view.work_light")
	}
	if widget.Section("scene.Bookmarks", "Bookmarks", true) {
		bookmarks(e)
	}
}

func choice[T ~string](name, label, tip string, value *T, options []T) (picked bool) {
	text, texts := string(*value), make([]string, len(options))
	for i, option := range options {
		texts[i] = string(option)
	}
	form.Row(label, tip, func(width float32) { picked = widget.Choice(name, &text, texts, form.Words, width) })
	*value = T(text)
	return picked
}

func number(name, label, tip string, field widget.Number, value *float64) {
	form.Row(label, tip, func(width float32) { field.Draw(name, value, width) })
}

// switches shows commands that turn something on and off.
func switches(e *editor.Editor, names ...string) {
	for _, name := range names {
		c := editor.FindCommand(name)
		if on := c.Checked(e); widget.Checkbox("scene."+name, c.Label, &on) {
			e.Later(c)
		}
	}
}

func bookmarks(e *editor.Editor) {
	list, side := e.Prefs.Bookmarks[e.Path()], imgui.FrameHeight()
	for i := range list {
		name := fmt.Sprintf("bookmark[%d]", i)
		if widget.IconButton(name+".go", widget.IconPlay, "Go there", false) {
			e.Recall(list[i])
		}
		imgui.SameLineV(0, 0)
		if widget.TextField(name+".name", "", &list[i].Name, imgui.ContentRegionAvail().X-side) {
			e.Check(e.Prefs.Save())
		}
		imgui.SameLineV(0, 0)
		if widget.IconButton(name+".remove", widget.IconTrash, "Remove", false) {
			e.Prefs.Bookmarks[e.Path()] = slices.Concat(list[:i], list[i+1:])
			e.Check(e.Prefs.Save())
		}
	}
	for _, name := range []string{"view.bookmark", "view.go_to"} {
		if c := editor.FindCommand(name); widget.WideButton("scene."+name, c.Label, 0) {
			e.Later(c)
		}
	}
}
