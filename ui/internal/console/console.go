// Package console is the Console panel, which runs Starlark on the open project.
package console

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/app/script"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

const panelName = "Console"

var endings = []string{".star"}

func init() {
	editor.AddPanel(editor.Panel{Name: panelName, Dock: editor.Bottom, Order: 10, Shortcut: "F4", New: func() editor.Content { return &console{} }})
	editor.AddCommands(editor.Command{
		Name: "console.file", Menu: "File", Order: 150, Label: "Run a script…",
		Enabled: func(e *editor.Editor) bool { return of(e).task == nil },
		Run: func(e *editor.Editor) {
			e.ChooseFile(editor.FileRequest{Title: "Run a script", Start: of(e).file, Endings: endings}, func(path string) { of(e).runFile(e, path) })
		},
	}, editor.Command{
		Name: "console.again", Menu: "File", Order: 151, Label: "Run the last script again",
		Enabled: func(e *editor.Editor) bool { return of(e).task == nil && of(e).file != "" },
		Run:     func(e *editor.Editor) { of(e).runFile(e, of(e).file) },
	})
	editor.AddOpener(func(e *editor.Editor, path string) bool {
		if !editor.HasEnding(path, endings) {
			return false
		}
		if e.Doc == nil {
			e.Say("A compiled cache takes no scripts: open its project")
		} else {
			of(e).runFile(e, path)
		}
		return true
	})
}

type console struct {
	session script.Session
	log     log
	prompt  prompt
	task    *editor.Task // nil unless a script is running
	waiting []string     // what was entered meanwhile
	file    string       // the last that was run
}

func of(e *editor.Editor) *console { return e.Content(panelName).(*console) }

// Focus gives the keyboard to the prompt, so that what is typed next is not taken for shortcuts.
func (c *console) Focus(e *editor.Editor) {
	e.StopWalking()
	c.prompt.wantsKeyboard = true
}

func (c *console) Draw(e *editor.Editor) {
	if c.task != nil {
		e.WakeIn(editor.ProgressInterval) // to show what it prints
	}
	imgui.PushFont(widget.Mono)
	c.log.draw(-c.prompt.height() - imgui.CurrentStyle().ItemSpacing().Y)
	const icons = 4
	buttonWidth := widget.Px(52)
	entered := c.prompt.draw(e, imgui.ContentRegionAvail().X-buttonWidth-icons*imgui.FrameHeight()-widget.Px(20))
	imgui.PopFont()

	imgui.SameLine()
	if c.task != nil {
		if widget.WideButton("console.stop", "Stop", buttonWidth) || imgui.IsKeyPressed(imgui.KeyIndex(imgui.KeyEscape)) {
			c.task.Cancel()
		}
		widget.Tip("Stop the script. It then changes nothing.")
	} else {
		if widget.WideButton("console.run", "Run", buttonWidth) {
			entered = c.prompt.take(e)
		}
		widget.Tip("Enter runs. Shift+Enter starts another line. Up and Down go through the history.")
	}
	imgui.SameLine()
	e.IconButton("console.file.button", widget.IconFolder, "console.file")
	imgui.SameLineV(0, 0)
	e.IconButton("console.again.button", widget.IconRedo, "console.again")
	imgui.SameLineV(0, 0)
	if widget.IconButton("console.copy", widget.IconCopy, "Copy the log", false) {
		e.System.SetClipboard(c.log.text())
	}
	imgui.SameLineV(0, 0)
	if widget.IconButton("console.clear", widget.IconTrash, "Clear the log", false) {
		c.log.clear()
	}
	if entered != "" {
		c.waiting = append(c.waiting, entered)
		c.runNext(e)
	}
}

// runNext runs the oldest entry that is waiting, unless a script is running.
func (c *console) runNext(e *editor.Editor) {
	if c.task != nil || len(c.waiting) == 0 {
		return
	}
	text := c.waiting[0]
	c.waiting = c.waiting[1:]
	c.log.add("> "+strings.ReplaceAll(text, "\n", "\n  "), widget.Faint)
	firstLine, _, _ := strings.Cut(text, "\n")
	c.run(e, fmt.Sprintf("Console: %.60s", firstLine), script.Options{Name: "console", Source: text, Echo: true}, &c.session)
}

// runFile runs a file as the command line does, without the console's variables.
func (c *console) runFile(e *editor.Editor, path string) {
	e.ShowPanel(panelName)
	if c.task != nil {
		e.Say("A script is running already")
		return
	}
	name := filepath.Base(path)
	c.file = path
	c.log.add("Running "+path, widget.Faint)
	source, err := project.ReadText(path)
	if err != nil {
		c.log.add(err.Error(), widget.Danger)
		return
	}
	c.run(e, "Run "+name, script.Options{Name: name, Source: source}, &script.Session{})
}

// run works on a fork of the document, so that the window stays alive and a failure leaves nothing behind.
func (c *console) run(e *editor.Editor, label string, o script.Options, session *script.Session) {
	doc, fork := e.Doc, e.Doc.Fork()
	o.Planet, o.Selected = e.Planet().Settings().Name, editor.Serials(e.Selected())
	o.Print = func(line string) { c.log.add(line, widget.Ink) }
	var failure error
	c.task = e.Start("Running "+o.Name, func(ctx context.Context, _ func(float64)) error {
		failure = session.Run(ctx, fork, o)
		return nil
	}, func() {
		if c.task = nil; e.Doc != doc {
			return
		}
		revision, brushes := doc.Revision(), brushCount(doc)
		if failure == nil {
			failure = doc.Merge(label, fork)
		}
		if failure != nil {
			c.log.add(describe(failure, o)+"\nThe project is as it was.", widget.Danger)
			if len(c.waiting) > 0 {
				c.log.add("What was entered meanwhile was not run. It is in the history.", widget.Faint)
			}
			c.waiting = nil
			e.ShowPanel(panelName)
		} else if doc.Revision() != revision {
			c.log.add(fmt.Sprintf("Done, as one undo step. Brushes: %d, from %d.", brushCount(doc), brushes), widget.Faint)
		} else if !o.Echo {
			c.log.add("Done. It changed nothing.", widget.Faint)
		}
		c.runNext(e)
	})
	e.WakeIn(editor.ProgressInterval)
}

func brushCount(doc *project.Document) (count int) {
	for _, p := range doc.Planets() {
		count += p.BrushCount()
	}
	return count
}

// describe words a failure, with the line of the source that it names.
func describe(failure error, o script.Options) string {
	fault, located := errors.AsType[*script.Error](failure)
	switch {
	case errors.Is(failure, project.ErrEditedMeanwhile):
		return "The project was edited while the script ran, so its outcome was dropped. Run it again."
	case !located:
		return failure.Error()
	}
	message := fault.Message
	if errors.Is(failure, context.Canceled) {
		message = "stopped"
	}
	text := fmt.Sprintf("%s, line %d: %s", fault.File, fault.Line, message)
	if lines := strings.Split(o.Source, "\n"); fault.Line <= len(lines) {
		text += fmt.Sprintf("\n  %d | %s", fault.Line, strings.TrimRight(lines[fault.Line-1], "\r"))
	}
	return text
}

// Close stops a script whose project is going away.
func (c *console) Close(*editor.Editor) {
	if c.task != nil {
		c.task.Cancel()
	}
}
