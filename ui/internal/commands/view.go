package commands

import (
	"fmt"
	"math"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
)

func init() {
	for i, mode := range render.Views() {
		editor.AddCommands(editor.Command{
			Name: "view.mode/" + string(mode), Menu: "View/Mode", Order: 200 + i, Label: form.Words(string(mode)), Viewing: true,
			Checked: func(e *editor.Editor) bool { return e.View.View == mode },
			Run:     func(e *editor.Editor) { e.View.View = mode },
		})
	}
	for i, quality := range render.Qualities() {
		editor.AddCommands(editor.Command{
			Name: "view.quality/" + string(quality), Menu: "View/Quality", Order: 250 + i, Label: form.Words(string(quality)), Viewing: true,
			Checked: func(e *editor.Editor) bool { return e.View.Quality == quality },
			Run:     func(e *editor.Editor) { e.View.Quality, e.Prefs.Quality = quality, quality },
		})
	}
	editor.AddCommands(editor.Command{
		Name: "view.contours", Menu: "View", Order: 300, Label: "Contour lines", Shortcuts: editor.Keys("C"), Viewing: true,
		Checked: func(e *editor.Editor) bool { return e.View.Contours > 0 }, Run: toggleContours,
	})
	toggle := func(order int, name, label string, flag func(*editor.Editor) *bool) {
		menu := "View"
		if order >= 800 {
			menu = "Window"
		}
		editor.AddCommands(editor.Command{
			Name: name, Menu: menu, Order: order, Label: label, Viewing: true,
			Checked: func(e *editor.Editor) bool { return *flag(e) },
			Run:     func(e *editor.Editor) { *flag(e) = !*flag(e) },
		})
	}
	toggle(301, "view.foliage", "Foliage", func(e *editor.Editor) *bool { return &e.View.Foliage })
	toggle(302, "view.clouds", "Clouds", func(e *editor.Editor) *bool { return &e.View.Clouds })
	toggle(303, "view.animate", "Move waves and clouds", func(e *editor.Editor) *bool { return &e.View.Animate })
	toggle(304, "view.work_light", "Work light at night", func(e *editor.Editor) *bool { return &e.View.WorkLight })
	toggle(305, "view.sun_follows", "Sun follows the camera", func(e *editor.Editor) *bool { return &e.View.SunFollows })
	toggle(306, "view.frozen", "Freeze the streaming camera", func(e *editor.Editor) *bool { return &e.View.Frozen })
	toggle(890, "window.own_dialog", "Built-in file dialog", func(e *editor.Editor) *bool { return &e.Prefs.OwnFileDialog })

	editor.AddCommands(
		editor.Command{
			Name: "window.sides", Menu: "Window", Order: 800, Label: "Side panels", Shortcuts: editor.Keys("Tab"), Viewing: true, Checked: sidesShown,
			Run: func(e *editor.Editor) {
				closed := sidesShown(e)
				e.Prefs.Docks[editor.Left].Closed, e.Prefs.Docks[editor.Right].Closed = closed, closed
			},
		},
		editor.Command{
			Name: "window.reset", Menu: "Window", Order: 801, Label: "Reset the layout", Viewing: true,
			Run: func(e *editor.Editor) { e.Prefs.Docks = editor.DefaultDocks },
		},
	)
	for i, scale := range []float32{0, 1, 1.25, 1.5, 2} {
		label := fmt.Sprintf("%.0f%%", 100*scale)
		if scale == 0 {
			label = "As the screen"
		}
		editor.AddCommands(editor.Command{
			Name: fmt.Sprint("window.scale/", scale), Menu: "Window/Scale", Order: 810 + i, Label: label, Viewing: true,
			Checked: func(e *editor.Editor) bool { return e.Prefs.Scale == scale },
			Run: func(e *editor.Editor) {
				e.Prefs.Scale = scale
				e.System.Wake()
			},
		})
	}
}

func sidesShown(e *editor.Editor) bool {
	return !e.Prefs.Docks[editor.Left].Closed || !e.Prefs.Docks[editor.Right].Closed
}

// toggleContours picks an interval that suits the view: a power of ten, about a hundredth of its distance.
func toggleContours(e *editor.Editor) {
	if e.View.Contours > 0 {
		e.View.Contours = 0
	} else {
		e.View.Contours = math.Pow10(max(0, min(int(math.Round(math.Log10(e.ViewDistance()/100))), 3)))
	}
}
