package menus

import (
	"fmt"
	"math"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/viewport"
)

// View is the display options of the View menu, and the layout options of the Window menu.
type View struct {
	View     *sceneview.Settings
	Viewport *viewport.Viewport
	Prefs    *prefs.Prefs
	Loop     *eventloop.Loop
}

// Register adds the commands.
func (m View) Register(r *command.Registry) {
	for i, mode := range render.Views() {
		r.Add(command.Command{
			Name: "view.mode/" + string(mode), Menu: "View/Mode", Order: 200 + i, Label: format.Key(string(mode)), ReadOnly: true,
			Checked: func() bool { return m.View.View == mode },
			Run:     func() { m.View.View = mode },
		})
	}
	for i, quality := range sceneview.QualityChoices() {
		r.Add(command.Command{
			Name: "view.quality/" + string(quality), Menu: "View/Quality", Order: 250 + i, Label: format.Key(string(quality)), ReadOnly: true,
			Checked: func() bool { return m.View.QualityChoice() == quality },
			Run:     func() { m.Prefs.Quality = m.View.ChooseQuality(quality) },
		})
	}
	r.Add(command.Command{
		Name: "view.contours", Menu: "View", Order: 300, Label: "Contour lines", Shortcuts: command.Keys("C"), ReadOnly: true,
		Checked: func() bool { return m.View.Contours > 0 }, Run: m.toggleContours,
	})
	toggle := func(order int, name, label string, flag *bool) {
		menu := "View"
		if order >= 800 {
			menu = "Window"
		}
		r.Add(command.Command{
			Name: name, Menu: menu, Order: order, Label: label, ReadOnly: true,
			Checked: func() bool { return *flag },
			Run:     func() { *flag = !*flag },
		})
	}
	toggle(301, "view.foliage", "Foliage", &m.View.Foliage)
	toggle(302, "view.clouds", "Clouds", &m.View.Clouds)
	toggle(303, "view.animate", "Move waves and clouds", &m.View.Animate)
	toggle(304, "view.work_light", "Work light at night", &m.View.WorkLight)
	toggle(305, "view.sun_follows", "Sun follows the camera", &m.View.SunFollows)
	toggle(306, "view.frozen", "Freeze the streaming camera", &m.View.Frozen)
	toggle(890, "window.own_dialog", "Built-in file dialog", &m.Prefs.BuiltinFileDialog)

	r.Add(
		command.Command{
			Name: "window.sides", Menu: "Window", Order: 800, Label: "Side panels", Shortcuts: command.Keys("Tab"), ReadOnly: true, Checked: m.sidesShown,
			Run: func() {
				closed := m.sidesShown()
				m.Prefs.Docks[dock.Left].Closed, m.Prefs.Docks[dock.Right].Closed = closed, closed
			},
		},
		command.Command{
			Name: "window.reset", Menu: "Window", Order: 801, Label: "Reset the layout", ReadOnly: true,
			Run: func() { m.Prefs.Docks = prefs.DefaultDocks },
		},
	)
	for i, scale := range []float32{0, 1, 1.25, 1.5, 2} {
		label := fmt.Sprintf("%.0f%%", 100*scale)
		if scale == 0 {
			label = "As the screen"
		}
		r.Add(command.Command{
			Name: fmt.Sprint("window.scale/", scale), Menu: "Window/Scale", Order: 810 + i, Label: label, ReadOnly: true,
			Checked: func() bool { return m.Prefs.Scale == scale },
			Run: func() {
				m.Prefs.Scale = scale
				m.Loop.Wake()
			},
		})
	}
}

func (m View) sidesShown() bool {
	return !m.Prefs.Docks[dock.Left].Closed || !m.Prefs.Docks[dock.Right].Closed
}

// toggleContours switches contour lines off, or on at a power of ten near a hundredth of the view distance.
func (m View) toggleContours() {
	if m.View.Contours > 0 {
		m.View.Contours = 0
	} else {
		m.View.Contours = math.Pow10(max(0, min(int(math.Round(math.Log10(m.Viewport.ViewDistance()/100))), 3)))
	}
}
