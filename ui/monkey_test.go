package ui_test

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/glcount"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/uitest"
	"example.com/planetview/ui/internal/widget"
)

var (
	monkeyActions = flag.Int("monkey.actions", 600, "how many random actions the monkey takes")
	monkeySeed    = flag.Uint64("monkey.seed", 1, "the seed of the monkey's actions")
)

// forbidden are the name prefixes of the commands and controls that would end the run, leave the project, or only slow
// it.
var forbidden = []string{
	"file.quit", "file.new", "file.recent", "file.reload", "window.own_dialog", "view.quality", "scene.quality", "planet.add/",
	"export_large.",
}

func allowed(name string) bool {
	return !slices.ContainsFunc(forbidden, func(start string) bool { return strings.HasPrefix(name, start) })
}

// monkey sends the events of random actions through the editor's own routing of input.
type monkey struct {
	*rand.Rand
	shell *shell.Shell
	at    imgui.Vec2
	mods  input.Mods
	uses  int // of useTool
}

func oneOf[T any](m *monkey, list ...T) T { return list[m.IntN(len(list))] }

func (m *monkey) send(event input.Event) {
	event.X, event.Y, event.Mods = float64(m.at.X), float64(m.at.Y), m.mods
	for name, r := range widget.NamedRects() {
		if !allowed(name) && r.Contains(m.at) {
			event.X, event.Y = -1, -1
		}
	}
	m.shell.Inject(event)
	// It must not choose files, which could be anywhere.
	m.shell.Editor().Notices.CloseDialog("file")
}

func (m *monkey) move(to imgui.Vec2) {
	m.at = imgui.Vec2{X: float32(int(to.X)), Y: float32(int(to.Y))}
	m.send(input.Event{Kind: input.Move})
}

func (m *monkey) within(r widget.Rect) imgui.Vec2 {
	return r.Min.Plus(imgui.Vec2{X: m.Float32() * r.Size().X, Y: m.Float32() * r.Size().Y})
}

// control returns the middle of a control, most often of one that the last click brought up.
func (m *monkey) control(before map[string]widget.Rect) imgui.Vec2 {
	names := slices.Sorted(maps.Keys(widget.NamedRects()))
	fresh := slices.DeleteFunc(slices.Clone(names), func(name string) bool { _, old := before[name]; return old })
	if len(fresh) > 0 && m.IntN(4) > 0 {
		names = fresh
	}
	return widget.NamedRects()[oneOf(m, names...)].Center()
}

func (m *monkey) drag(button input.Button, from imgui.Vec2, steps int) {
	m.move(from)
	m.send(input.Event{Kind: input.Press, Button: button})
	for range steps {
		m.move(m.at.Plus(imgui.Vec2{X: m.Float32()*80 - 40, Y: m.Float32()*80 - 40}))
		m.shell.Editor().Tick()
		if m.IntN(25) == 0 {
			m.shortcut()
		}
	}
	m.send(input.Event{Kind: input.Release, Button: button})
}

func (m *monkey) key(shortcut input.Shortcut, key input.Key) {
	held := m.mods
	defer func() { m.mods = held }()
	m.mods = 0
	name := string(shortcut)
	for i, mod := range []string{"Ctrl+", "Shift+", "Alt+"} {
		if strings.Contains(name, mod) {
			name, m.mods = strings.Replace(name, mod, "", 1), m.mods|1<<i
		}
	}
	m.send(input.Event{Kind: input.KeyDown, Key: key, Name: name})
	m.send(input.Event{Kind: input.KeyUp, Key: key, Name: name})
}

func (m *monkey) shortcut() {
	shortcuts := []input.Shortcut{"Esc", "Esc", "Esc", "Enter", "[", "]", ",", "Ctrl+Z"}
	for _, c := range m.shell.Editor().Commands.All() {
		if allowed(c.Name) {
			shortcuts = append(shortcuts, c.Shortcuts...)
		}
	}
	m.key(oneOf(m, shortcuts...), input.KeyUnknown)
}

// drainage does what random clicks seldom reach: it starts, changes and cancels bakes of the rivers.
func (m *monkey) drainage() {
	e := m.shell.Editor()
	switch m.IntN(6) {
	case 0:
		e.Commands.RunLater(e.Commands.Find("planet.toggle_drainage"))
	case 1:
		e.Session.PauseBaking(!e.Session.BakingPaused())
	case 2:
		e.Session.EditSettings("Change drainage", func(s *terrain.Planet) {
			s.Drainage = new(terrain.NewDrainage())
			s.Drainage.Resolution, s.Drainage.Erosion, s.Drainage.Lakes = new(16+m.IntN(32)), m.Float64(), m.IntN(2) == 0
		})
	default:
		stage := oneOf(m, brushes.Geography, brushes.Geography, brushes.Surface)
		e.Session.EditBrushes("Change stage", e.Selection.Brushes(), func(b *brushes.Brush) { b.Stage = stage })
	}
}

// tune does what random clicks seldom reach: it switches stages, views and variants, and opens the map and the seeds.
func (m *monkey) tune() {
	e := m.shell.Editor()
	e.Commands.RunLater(e.Commands.Find(oneOf(m,
		"planet.toggle_tectonics", "planet.toggle_climate", "planet.climate_biomes", "variant.keep", "variant.flip", "variant.flip",
		"variant.drop", "window.Map", "window.Seeds", "view.mode/plates", "view.mode/wind", "view.mode/koppen", "view.mode/biomes")))
}

// useTool does what random clicks seldom do: it takes the next tool and draws with it to the end, by clicks or by a drag.
func (m *monkey) useTool() {
	e, view := m.shell.Editor(), widget.NamedRects()["viewport"]
	for e.Notices.TopDialog() != nil {
		e.Notices.CloseDialog(e.Notices.TopDialog().Name)
	}
	m.uses, m.mods = m.uses+1, 0
	e.Tools.Activate(e.Tools.All()[m.uses%len(e.Tools.All())])
	middle := view.Inset(view.Size().X/4, view.Size().Y/4)
	if m.IntN(2) == 0 {
		m.drag(input.Left, m.within(middle), 8)
	}
	for range 1 + m.IntN(4) {
		m.drag(input.Left, m.within(middle), 0)
	}
	m.key("Enter", input.KeyUnknown)
}

// editCondition clicks a control of a list of conditions. If none shows, it gives the selected brushes a condition.
func (m *monkey) editCondition() {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(widget.NamedRects())), func(name string) bool { return !strings.Contains(name, ".where") })
	if len(names) > 0 && m.IntN(4) > 0 {
		m.drag(input.Left, widget.NamedRects()[oneOf(m, names...)].Center(), oneOf(m, 0, 0, 3))
		return
	}
	e := m.shell.Editor()
	c := terrain.Condition{By: oneOf(m, terrain.ByHeight, terrain.BySlope, terrain.ByAspect), Range: [2]float64{0, 30}, Fade: 5}
	e.Session.EditBrushes("Add condition", e.Selection.Brushes(), func(b *brushes.Brush) { b.Where = append(b.Where, c) })
}

// monkeyKinds are the kinds of work that a long run must have made, lest a change of the interface put one out of its reach.
var monkeyKinds = map[string]func(*brushes.Brush) bool{
	"river":     func(b *brushes.Brush) bool { return b.Operation == brushes.River },
	"lake":      func(b *brushes.Brush) bool { return b.Operation == brushes.Lake },
	"road":      func(b *brushes.Brush) bool { return b.Operation == brushes.Road },
	"material":  func(b *brushes.Brush) bool { return b.Material != "" },
	"climate":   (*brushes.Brush).ChangesClimate,
	"condition": func(b *brushes.Brush) bool { return len(b.Where) > 0 },
}

// noteKinds adds to a set the kinds of work that the planet has, with "prop" for props.
func noteKinds(made map[string]bool, p *project.Planet) {
	for kind, is := range monkeyKinds {
		if slices.ContainsFunc(p.Brushes(), is) {
			made[kind] = true
		}
	}
	if p.Props().Len() > 0 {
		made["prop"] = true
	}
}

func (m *monkey) act(before map[string]widget.Rect) {
	e := m.shell.Editor()
	m.mods = oneOf[input.Mods](m, 0, 0, 0, 0, 0, 0, input.Ctrl, input.Shift, input.Alt)
	switch n := m.IntN(100); {
	case imgui.CurrentIO().WantTextInput() && n < 80:
		for _, char := range oneOf(m, "0", "1", "-5", "0.5", "3", "30", "200", "1e9", "nan", "%n%s##\"é", "") {
			m.send(input.Event{Kind: input.Char, Char: char})
		}
		for range m.IntN(3) {
			m.key(oneOf[input.Shortcut](m, "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+A", "Up", "Left", "Backspace"), input.KeyUnknown)
		}
		m.key(oneOf[input.Shortcut](m, "Enter", "Enter", "Tab", "Esc"), input.KeyUnknown)
	case e.Navigator.Walking() && n < 30:
		m.key("Esc", input.KeyEscape)
	case n < 5:
		m.useTool()
	case n < 9:
		m.editCondition()
	case n < 35:
		m.drag(oneOf(m, input.Left, input.Left, input.Left, input.Left, input.Right), m.control(before), 0)
	case n < 45:
		m.drag(input.Left, m.control(before), 3)
	case n < 60:
		m.drag(input.Left, m.within(widget.NamedRects()["viewport"]), 0)
	case n < 72:
		m.drag(input.Left, m.within(widget.NamedRects()["viewport"]), 1+m.IntN(8))
	case n < 75:
		m.drag(oneOf(m, input.Right, input.Middle), m.within(widget.NamedRects()["viewport"]), 3)
	case n < 81:
		m.move(m.within(widget.Rect{Max: imgui.MainViewport().Size()}))
		m.send(input.Event{Kind: input.Wheel, WheelY: float64(m.IntN(9) - 3)})
	case n < 83:
		m.key("", oneOf(m, input.KeyW, input.KeyA, input.KeyE, input.KeyQ, input.KeySpace))
	case n < 86:
		m.drainage()
	case n < 87:
		m.send(input.Event{Kind: oneOf(m, input.Blur, input.Leave)})
	case n < 89:
		m.tune()
	default:
		m.shortcut()
	}
}

func TestMonkey(t *testing.T) {
	const actionsAFrame, actionsARound = 10, 200
	goroutines := runtime.NumGoroutine()
	t.Run("run", func(t *testing.T) {
		text := "# The monkey's world\n" + uitest.SmallProject + scenery + hills + drained + "\n[[planet]]\nname = 'Disc'  # flat\nshape = 'flat'\nradius = 300\nposition = [5000, 0, 0]\n"
		w := uitest.Start(t, uitest.Options{Project: text, Width: 800, Height: 520, View: render.Biomes})
		m := &monkey{Rand: rand.New(rand.NewPCG(*monkeySeed, 0))}
		var before map[string]widget.Rect
		maxSteps, maxObjects, made := 0, 0, map[string]bool{}
		for done := 0; done < *monkeyActions; done += actionsAFrame {
			if done > 0 && done%1000 == 0 {
				t.Log(done, "actions")
			}
			w.Shell(func(s *shell.Shell) {
				if m.shell = s; done%actionsARound == 0 {
					resetEditor(s.Editor())
				}
				for range actionsAFrame {
					now := maps.Clone(widget.NamedRects())
					m.act(before)
					before = now
				}
				noteKinds(made, s.Editor().Session.Planet())
				labels, _ := s.Editor().Session.Doc.History()
				maxSteps, maxObjects = max(maxSteps, len(labels)), max(maxObjects, glcount.Live)
			})
		}
		t.Logf("%d actions made %d undo steps, and held at most %d OpenGL objects", *monkeyActions, maxSteps, maxObjects)
		if t.Log("it made", slices.Sorted(maps.Keys(made))); *monkeyActions >= 10_000 && len(made) <= len(monkeyKinds) {
			t.Error("the monkey has not reached every kind of work")
		}
		if maxSteps < *monkeyActions/100 {
			t.Error("the monkey has hardly edited anything")
		}
		w.Do(resetEditor)
		w.WaitFor("the tasks to stop", func(e *editor.Editor) bool { return len(e.Tasks.Running()) == 0 })
		wantRebuiltRivers(t, w)
		if err := uitest.Get(w, func(e *editor.Editor) error {
			e.Session.Doc.JumpTo(0)
			return e.Session.Doc.Save()
		}); err != nil {
			t.Fatal(err)
		}
		if got := read(t, w.File); got != text {
			t.Errorf("undoing everything gave another file:\n%s", got)
		}
	})
	eventually(t, "the editor's goroutines to end", func() bool { return runtime.NumGoroutine() <= goroutines })
}

// wantRebuiltRivers checks that the drainage, after all its edits, previews and cancelled bakes, is that of a planet
// compiled afresh.
func wantRebuiltRivers(t *testing.T, w *uitest.Window) {
	t.Helper()
	w.Do(func(e *editor.Editor) {
		e.Session.EditSettings("Drain", func(s *terrain.Planet) { s.Drainage = cmp.Or(s.Drainage, new(terrain.NewDrainage())) })
	})
	var edited *ground.Planet
	var err error
	w.Do(func(e *editor.Editor) { edited, err = e.Session.Planet().Compile() })
	if err != nil {
		t.Fatal(err)
	}
	fresh, err := ground.Compile(edited.Snapshot().Settings(), w.Brushes())
	if err != nil {
		t.Fatal(err)
	}
	var rivers [2][]ground.River
	for i, planet := range []*ground.Planet{edited, fresh} {
		s, err := planet.Exact(t.Context())
		if err == nil {
			rivers[i], err = s.Rivers(t.Context(), ground.RiverQuery{})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if !sameRivers(rivers[0], rivers[1]) {
		t.Error("the rivers differ from those of a full rebuild")
	}
}

// resetEditor returns the editor to a known state, from wherever random input has taken it.
func resetEditor(e *editor.Editor) {
	for e.Notices.TopDialog() != nil {
		e.Notices.CloseDialog(e.Notices.TopDialog().Name)
	}
	e.Keyboard.Blur()
	e.Tasks.StopAll()
	e.Prefs.Docks, e.Prefs.Scale, e.View.Animate = prefs.DefaultDocks, 0, false
	e.Notices.Check(e.Navigator.StartAt(""))
}
