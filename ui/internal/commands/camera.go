package commands

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

// keyedBookmarks is how many bookmarks have a key.
const keyedBookmarks = 9

func init() {
	editor.AddCommands(
		editor.Command{Name: "view.frame", Menu: "View", Order: 0, Label: "Frame the selection", Shortcuts: editor.Keys("F"), Enabled: anySelected, Run: frame},
		editor.Command{Name: "view.whole", Menu: "View", Order: 1, Label: "Whole planet", Shortcuts: editor.Keys("Home"), Viewing: true, Run: (*editor.Editor).ShowWhole},
		editor.Command{Name: "view.north", Menu: "View", Order: 2, Label: "Face north", Shortcuts: editor.Keys("N"), Viewing: true, Run: faceNorth},
		editor.Command{Name: "view.go_to", Menu: "View", Order: 3, Label: "Go to a place…", Shortcuts: editor.Keys("Ctrl+L"), Viewing: true, Run: goTo},
		editor.Command{
			Name: "view.walk", Menu: "View", Order: 4, Label: "Walk", Shortcuts: editor.Keys("G"), Viewing: true, Checked: (*editor.Editor).Walking,
			Run: func(e *editor.Editor) {
				if e.Walking() {
					e.StopWalking()
				} else {
					e.Walk()
				}
			},
		},
		editor.Command{Name: "view.bookmark", Menu: "View", Order: 100, Label: "Bookmark this view", Shortcuts: editor.Keys("Ctrl+B"), Viewing: true, Run: addBookmark},
		editor.Command{Name: "view.bookmarks", Menu: "View", Order: 101, Label: "Bookmarks", Viewing: true, Items: bookmarks},
	)
	for i := range keyedBookmarks {
		editor.AddCommands(editor.Command{
			Name: fmt.Sprint("view.recall", i+1), Shortcuts: bookmarkKeys(i), Viewing: true,
			Enabled: func(e *editor.Editor) bool { return i < len(e.Prefs.Bookmarks[e.Path()]) },
			Run:     func(e *editor.Editor) { e.Recall(e.Prefs.Bookmarks[e.Path()][i]) },
		})
	}
}

func frame(e *editor.Editor) {
	s, list := e.Shape(), e.Selected()
	bounds := brush.Bounds(list[0], s)
	for _, b := range list[1:] {
		bounds = bounds.Union(brush.Bounds(b, s))
	}
	if i := e.SelectedPoint(); i != editor.NoPoint {
		bounds = terrain.Ball{Center: s.Point(list[0].Path[i].At), Radius: 4 * list[0].Radius}
	}
	point, _ := s.Drop(bounds.Center)
	e.Show(point, bounds.Radius)
}

// faceNorth turns round the ground in the middle of the view, so that it stays there.
func faceNorth(e *editor.Editor) {
	s, view := e.Shape(), e.Camera
	if pivot := e.Pick(e.Viewport.Center()); pivot.OnGround {
		view.Orbit(e.World(), pivot.Position, -view.Heading(s), 0)
	}
	view.Look(s, -view.Heading(s), 0)
	e.FlyTo(view)
}

func goTo(e *editor.Editor) {
	at := e.Place(e.Beneath())
	altitude := min(widget.Tidy(e.Camera.Altitude(e.World())), 500)
	axes := shapes.Of(e.Shape()).Axes()
	e.Ask(&editor.Dialog{
		Name: "go_to", Title: "Go to a place", Width: 340, Submits: true,
		Draw: func() {
			for i := range at {
				form.Row(axes[i].Label, "", func(width float32) {
					widget.Number{Unit: axes[i].Unit()}.Draw(fmt.Sprintf("go_to.at[%d]", i), &at[i], width)
				})
			}
			form.Row("Altitude", "Above the ground.", func(width float32) {
				widget.Number{Unit: "m", Low: camera.Clearance, High: 1e12}.Draw("go_to.altitude", &altitude, width)
			})
			if err := e.Shape().CheckPlace(at); err != nil {
				widget.Note("go_to.problem", err.Error(), widget.Danger)
			}
		},
		Buttons: []editor.Button{{
			Label: "Go", Enabled: func() bool { return e.Shape().CheckPlace(at) == nil },
			Do: func() {
				s := e.Shape()
				point := s.Point(at)
				_, surface := s.Drop(e.Sight(point).Position)
				view := camera.At(s, point, surface+altitude, 0, -90)
				view.KeepAboveGround(e.World())
				if altitude < 20 {
					view.Pitch = -10
				}
				e.FlyTo(view)
			},
		}, editor.Cancel},
	})
	widget.StartTyping("go_to.at[0]", fmt.Sprint(at[0]))
}

func bookmarkKeys(i int) []input.Shortcut {
	if i >= keyedBookmarks {
		return nil
	}
	return editor.Keys(input.Shortcut(fmt.Sprint("Ctrl+", i+1)))
}

func addBookmark(e *editor.Editor) {
	list := e.Prefs.Bookmarks[e.Path()]
	name := ""
	for n := len(list) + 1; name == "" || slices.ContainsFunc(list, func(b editor.Bookmark) bool { return b.Name == name }); n++ {
		name = fmt.Sprint("View ", n)
	}
	e.Prefs.Bookmarks[e.Path()] = append(list, e.Bookmark(name))
	e.Check(e.Prefs.Save())
	keys := (&editor.Command{Shortcuts: bookmarkKeys(len(list))}).Shortcut()
	e.Say(strings.TrimSpace("Bookmarked as " + name + "   " + keys))
}

func bookmarks(e *editor.Editor) (items []editor.Command) {
	for i, b := range e.Prefs.Bookmarks[e.Path()] {
		items = append(items, editor.Command{Name: b.Name, Label: b.Name, Shortcuts: bookmarkKeys(i), Run: func(e *editor.Editor) { e.Recall(b) }})
	}
	return items
}
