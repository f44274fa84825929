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
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/files"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/widget"
)

const panelName = "Console"

var extensions = []string{".star"}

// Deps is what the panel uses.
type Deps struct {
	Session     *session.Session
	Selection   *selection.Selection
	Commands    *command.Registry
	Tasks       *task.Runner
	Notices     *notify.Center
	Chooser     *filedialog.Chooser
	Loop        *eventloop.Loop
	Clipboard   input.Clipboard
	History     *[]string // the entries of earlier runs, oldest first
	StopWalking func()
}

// Register adds the panel, its commands, and the handler of dropped scripts.
func Register(docks *dock.Manager, fileManager *files.Manager, deps Deps) {
	docks.Add(dock.Panel{Name: panelName, Side: dock.Bottom, Order: 10, Shortcut: "F4", New: func() dock.Content {
		return &console{Deps: deps, show: func() { docks.Show(panelName) }, prompt: prompt{history: deps.History}}
	}})
	current := func() *console { return docks.Content(panelName).(*console) }
	deps.Commands.Add(command.Command{
		Name: "console.file", Menu: "File", Order: 150, Label: "Run a script…",
		Enabled: func() bool { return current().task == nil },
		Run: func() {
			deps.Chooser.Choose(filedialog.Request{Title: "Run a script", Start: current().file, Extensions: extensions}, current().runFile)
		},
	}, command.Command{
		Name: "console.again", Menu: "File", Order: 151, Label: "Run the last script again",
		Enabled: func() bool { return current().task == nil && current().file != "" },
		Run:     func() { current().runFile(current().file) },
	})
	fileManager.OnDrop(extensions, func(path string) {
		if deps.Session.Doc == nil {
			deps.Notices.ShowToast("A compiled cache takes no scripts: open its project")
		} else {
			current().runFile(path)
		}
	})
}

type console struct {
	Deps
	show    func()         // brings the panel to the front
	globals script.Session // the variables of earlier entries
	log     log
	prompt  prompt
	task    *task.Task // nil unless a script is running
	queue   []string   // entries that wait for the running script
	file    string     // the last that was run
}

// Focus gives the keyboard focus to the prompt, so that typing is not taken for shortcuts.
func (c *console) Focus() {
	c.StopWalking()
	c.prompt.wantsFocus = true
}

func (c *console) Draw() {
	if c.task != nil {
		c.Loop.RequestFrame(eventloop.PollInterval) // to show what it prints
	}
	widget.PushFont(widget.Mono)
	c.log.draw(-c.prompt.height() - imgui.CurrentStyle().ItemSpacing().Y)
	const icons = 4
	buttonWidth := widget.Px(52)
	entered := c.prompt.draw(imgui.ContentRegionAvail().X - buttonWidth - icons*imgui.FrameHeight() - widget.Px(20))
	widget.PopFont()

	imgui.SameLine()
	if c.task != nil {
		if widget.WideButton("console.stop", "Stop", buttonWidth) || widget.KeyPressed(imgui.KeyEscape) {
			c.task.Cancel()
		}
		widget.Tooltip("Stop the script. It then changes nothing.")
	} else {
		if widget.WideButton("console.run", "Run", buttonWidth) {
			entered = c.prompt.take()
		}
		widget.Tooltip("Enter runs. Shift+Enter starts another line. Up and Down go through the history.")
	}
	imgui.SameLine()
	c.Commands.IconButton("console.file.button", style.IconFolder, "console.file")
	imgui.SameLineV(0, 0)
	c.Commands.IconButton("console.again.button", style.IconRedo, "console.again")
	imgui.SameLineV(0, 0)
	if widget.IconButton("console.copy", style.IconCopy, "Copy the log", false) {
		c.Clipboard.SetText(c.log.text())
	}
	imgui.SameLineV(0, 0)
	if widget.IconButton("console.clear", style.IconTrash, "Clear the log", false) {
		c.log.clear()
	}
	if entered != "" {
		c.queue = append(c.queue, entered)
		c.runNext()
	}
}

// runNext runs the oldest queued entry, unless a script is running.
func (c *console) runNext() {
	if c.task != nil || len(c.queue) == 0 {
		return
	}
	text := c.queue[0]
	c.queue = c.queue[1:]
	c.log.add("> "+strings.ReplaceAll(text, "\n", "\n  "), style.TextMuted)
	firstLine, _, _ := strings.Cut(text, "\n")
	c.run(fmt.Sprintf("Console: %.60s", firstLine), script.Options{Name: "console", Source: text, Echo: true}, &c.globals)
}

// runFile runs a file as the command line does, without the console's variables.
func (c *console) runFile(path string) {
	c.show()
	if c.task != nil {
		c.Notices.ShowToast("A script is running already")
		return
	}
	name := filepath.Base(path)
	c.file = path
	c.log.add("Running "+path, style.TextMuted)
	source, err := project.ReadText(path)
	if err != nil {
		c.log.add(err.Error(), style.Error)
		return
	}
	c.run("Run "+name, script.Options{Name: name, Source: source}, &script.Session{})
}

// run runs a script on a fork of the document, so that the window stays responsive and a failure changes nothing.
func (c *console) run(label string, o script.Options, globals *script.Session) {
	doc, fork := c.Session.Doc, c.Session.Doc.Fork()
	o.Planet, o.Selected = c.Session.Planet().Settings().Name, c.Selection.Serials()
	o.Print = func(line string) { c.log.add(line, style.Text) }
	var failure error
	c.task = c.Tasks.Start("Running "+o.Name, func(ctx context.Context, _ func(float64)) error {
		failure = globals.Run(ctx, fork, o)
		return nil
	}, func() {
		if c.task = nil; c.Session.Doc != doc {
			return
		}
		revision, brushes := doc.Revision(), brushCount(doc)
		if failure == nil {
			failure = doc.Merge(label, fork)
		}
		if failure != nil {
			c.log.add(describeError(failure, o)+"\nThe project is as it was.", style.Error)
			if len(c.queue) > 0 {
				c.log.add("What was entered meanwhile was not run. It is in the history.", style.TextMuted)
			}
			c.queue = nil
			c.show()
		} else if doc.Revision() != revision {
			c.log.add(fmt.Sprintf("Done, as one undo step. Brushes: %d, from %d.", brushCount(doc), brushes), style.TextMuted)
		} else if !o.Echo {
			c.log.add("Done. It changed nothing.", style.TextMuted)
		}
		c.runNext()
	})
	c.Loop.RequestFrame(eventloop.PollInterval)
}

func brushCount(doc *project.Document) (count int) {
	for _, p := range doc.Planets() {
		count += p.BrushCount()
	}
	return count
}

// describeError formats an error, with the source line that it refers to.
func describeError(failure error, o script.Options) string {
	scriptError, located := errors.AsType[*script.Error](failure)
	switch {
	case errors.Is(failure, project.ErrEditedMeanwhile):
		return "The project was edited while the script ran, so its outcome was dropped. Run it again."
	case !located:
		return failure.Error()
	}
	message := scriptError.Message
	if errors.Is(failure, context.Canceled) {
		message = "stopped"
	}
	text := fmt.Sprintf("%s, line %d: %s", scriptError.File, scriptError.Line, message)
	if lines := strings.Split(o.Source, "\n"); scriptError.Line <= len(lines) {
		text += fmt.Sprintf("\n  %d | %s", scriptError.Line, strings.TrimRight(lines[scriptError.Line-1], "\r"))
	}
	return text
}

// Close stops a running script when its project is closed.
func (c *console) Close() {
	if c.task != nil {
		c.task.Cancel()
	}
}
