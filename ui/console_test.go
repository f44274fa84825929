package ui_test

import (
	"path/filepath"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/uitest"
)

func waitForLine(w *uitest.Window, text string) { waitForControl(w, "console.line/"+text) }

func TestConsole(t *testing.T) {
	w := startSmall(t, "")
	w.Keys("F4")
	w.Click("console.input")
	w.Type("n = 3\nfor i in range(n):\nadd_brush(at=[i, 0], name='%d##' % i)\n\n[b.name for b in brushes()]\n")
	waitForLine(w, `["0##", "1##", "2##"]`)
	wantSteps(t, w, 1)

	w.Keys("Up", "Up", "Up", "Up", "Down", "Up", "BackSpace")
	w.Type("7\nn * 6\n")
	waitForLine(w, "42")

	w.Type("add_brush(at=[9, 9])")
	w.Keys("shift+Return")
	w.Type("1 // 0\n")
	waitForLine(w, "console, line 2: floored division by zero")
	waitForLine(w, "  2 | 1 // 0")
	w.SaveScreenshot("console")
	wantNames(t, "after a failure", w.Brushes(), "0##", "1##", "2##")

	script := filepath.Join(t.TempDir(), "a script.star")
	write(t, script, "\ufefffor b in selected():\r\n    b.radius += 5\r\n")
	w.Do(func(e *editor.Editor) { e.Selection.SetBrushes(e.Session.Planet().Brushes()[:1]) })
	w.Click("console.file.button")
	answerFileDialog(w, script)
	w.WaitIdle()
	w.Click("console.again.button")
	w.WaitIdle()
	if list := w.Brushes(); list[0].Radius != 110 || list[1].Radius != 100 {
		t.Errorf("the radii are %v and %v", list[0].Radius, list[1].Radius)
	}
	if steps := w.UndoSteps(); !slices.Equal(steps[1:], []string{"Run a script.star", "Run a script.star"}) {
		t.Errorf("the steps are %q", steps)
	}

	w.Do(func(e *editor.Editor) {
		e.Files.Drop([]string{script})
		e.Session.EditBrushes("Meanwhile", e.Selection.Brushes(), func(b *brushes.Brush) { b.Radius = 1 })
	})
	w.WaitIdle()
	w.Click("console.copy")
	var copied string
	w.Shell(func(s *shell.Shell) { copied = s.Clipboard() })
	wantText(t, copied, "edited while the script ran")
	wantNear(t, "the radius that was edited while a dropped script ran", w.Brushes()[0].Radius, 1, 0)
}

func TestTheConsoleOpensWithTheKeyboard(t *testing.T) {
	w := startSmall(t, "")
	stampMiddle(w)
	for _, text := range []string{"hello", "hook"} { // as shortcuts, these would hide and lock the stamp
		w.Keys("F4")
		w.Type("print('" + text + "')\n")
		if steps := w.UndoSteps(); len(steps) != 1 {
			t.Fatalf("typing made the steps %q", steps)
		}
		waitForLine(w, text)
		w.Keys("F4")
		if w.Has("console.input") {
			t.Fatal("F4 did not close the console")
		}
	}
	w.Keys("h")
	wantSteps(t, w, 2)
}

func TestAnEndlessScriptLeavesTheWindowResponsiveAndStops(t *testing.T) {
	w := startSmall(t, "")
	w.Keys("F4")
	w.Click("console.input")
	// Each turn is slow, so that the limit on steps is far off.
	w.Type("add_brush(at=[0, 0]); print('begun')")
	w.Keys("shift+Return")
	w.Type("while True: ('x' * 1000000).count('xx')\n")
	waitForLine(w, "begun")
	w.Click("tab.Planet")
	if !w.Has("planet.radius") {
		t.Error("the window does not answer while a script runs")
	}
	w.Click("console.stop")
	waitForLine(w, "console, line 2: stopped")
	wantSteps(t, w, 0)
	wantNames(t, "after the stop", w.Brushes())
}

// ImGui's own undo would replay the typing on the emptied prompt, and write outside its buffer.
func TestUndoInThePromptBringsBackWhatWasEntered(t *testing.T) {
	w := startSmall(t, "")
	w.Keys("F4")
	w.Type("12\n")
	waitForLine(w, "12")
	w.Keys("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+y")
	w.Type("3 * 2\n")
	waitForLine(w, "246")
}

func TestUndoInAFieldGoesBackOnlyToWhatTheEditBeganWith(t *testing.T) {
	w := startSmall(t, "")
	stampMiddle(w)
	w.Enter("brush.radius", "123.456")
	w.Do(func(e *editor.Editor) {
		e.Session.EditBrushes("Shrink", e.Selection.Brushes(), func(b *brushes.Brush) { b.Radius = 7 })
	})
	w.Click("brush.radius")
	w.Type("25")
	w.Keys("Left")
	w.Type("99")
	w.Keys("ctrl+z", "ctrl+z") // the cursor stays between the digits
	w.Type("0\n")
	wantNear(t, "the radius", w.Brushes()[0].Radius, 205, 0)

	w.Click("brush.radius")
	w.Type("1")
	w.Keys("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "Return")
	wantNear(t, "the radius after undoing all the typing", w.Brushes()[0].Radius, 205, 0)
}
