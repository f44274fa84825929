package exports

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/widget"
)

// dialog is one kind of export: its choices, its run and its last outcome. It floats, so that the region can be picked
// and the planet edited while it is open.
type dialog struct {
	name, title string
	regional    bool
	options     options
	area        *area

	stem, ending string // of the output's path; the stem is "" until the user names one
	window       *editor.Dialog
	task         *editor.Task
	result       *export.Result
}

func (d *dialog) open(e *editor.Editor) {
	d.window = &editor.Dialog{
		Name: "export", Title: d.title, Width: 320, Floating: true,
		Draw:    func() { d.draw(e) },
		OnClose: func() { holdTool(e, false) },
		Buttons: []editor.Button{
			{Label: "Export", Stays: true, Enabled: func() bool { return !d.running(e) }, Do: func() { d.confirm(e) }},
			{Label: "Close"},
		},
	}
	e.Ask(d.window)
	d.suit(e)
	holdTool(e, d.regional && d.area.region)
}

func (d *dialog) suit(e *editor.Editor) {
	d.area.follow(e)
	d.ending = d.options.suit(e, d.area)
}

func (d *dialog) running(e *editor.Editor) bool { return slices.Contains(e.Tasks(), d.task) }

func (d *dialog) draw(e *editor.Editor) {
	d.suit(e)
	widget.Disabled(d.running(e), func() {
		d.options.draw(e, d)
		d.outputRow(e)
	})
	switch {
	case d.running(e):
		bar := widget.RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight() + widget.Px(2)})
		imgui.SetCursorScreenPos(bar.CutRight(widget.ButtonWidth("Cancel")).Min)
		if widget.Button("export.cancel", "Cancel") {
			d.task.Cancel()
		}
		bar.CutRight(widget.Px(6))
		widget.Progress("export.progress", bar, d.task.Progress(), fmt.Sprintf("%.0f%%", 100*d.task.Progress()))
	case d.result != nil:
		d.drawResult(e)
	}
}

func (d *dialog) drawResult(e *editor.Editor) {
	text := strings.Join(append([]string{d.result.Summary}, d.result.Notes...), "\n")
	imgui.Separator()
	imgui.PushFont(widget.Small)
	widget.Paragraph(breakAtSpaces(text, imgui.ContentRegionAvail().X-widget.Px(2)), widget.Ink)
	imgui.PopFont()
	widget.Name("export.result")
	if widget.Tip("Click to copy."); imgui.IsItemClicked() {
		e.System.SetClipboard(text)
		e.Say("Copied")
	}
}

// breakAtSpaces wraps text ahead of ImGui, which would also break a number at its decimal point.
func breakAtSpaces(text string, width float32) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		for i, word := range strings.Split(paragraph, " ") {
			if i > 0 && widget.Width(lines[len(lines)-1]+" "+word) <= width {
				lines[len(lines)-1] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return strings.Join(lines, "\n")
}

// output returns the path to write. Until the user names one, it is beside the open file.
func (d *dialog) output(e *editor.Editor) string {
	path := cmp.Or(d.stem, e.Beside("-"+d.name)) + d.ending
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// setOutput takes a path, which may start from the present output's folder. Its ending picks a heightmap's format.
func (d *dialog) setOutput(e *editor.Editor, path string) {
	if path = strings.TrimSpace(path); path == "" {
		return
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(d.output(e)), path)
	}
	d.stem = path
	ending := strings.ToLower(filepath.Ext(path))
	heightmap, isHeightmap := d.options.(*heightmapOptions)
	if isHeightmap && isFormat(ending) {
		heightmap.format = ending
	} else if ending != d.ending {
		return
	}
	d.stem = strings.TrimSuffix(path, filepath.Ext(path))
}

func (d *dialog) outputRow(e *editor.Editor) {
	label, request := "File", editor.FileRequest{Title: d.title, Mode: editor.SaveFile, Start: d.output(e), Endings: []string{d.ending}}
	if d.ending == "" {
		label, request = "Folder", editor.FileRequest{Title: d.title, Mode: editor.Folder, Start: filepath.Dir(d.output(e))}
	}
	form.Row(label, d.output(e), func(width float32) {
		if name := filepath.Base(d.output(e)); widget.TextField("export.output", "", &name, width) {
			d.setOutput(e, name)
		}
		widget.Tip(d.output(e))
		imgui.SameLineV(0, 0)
		if widget.IconButton("export.browse", widget.IconFolder, "Choose where…", false) {
			e.Defer(func() { e.ChooseFile(request, func(path string) { d.setOutput(e, path) }) })
		}
	})
}

// confirm starts the export, after asking if it would replace anything.
func (d *dialog) confirm(e *editor.Editor) {
	d.suit(e)
	warning := d.collision(d.output(e))
	if warning == "" {
		d.start(e, false)
		return
	}
	e.Ask(&editor.Dialog{
		Name: "export_replace", Title: "Replace what is there?", Text: warning,
		Buttons: []editor.Button{{Label: "Replace", Do: func() { d.start(e, false) }}, editor.Cancel},
	})
}

// collision words what an export to a path would write over, or returns "".
func (d *dialog) collision(output string) string {
	if d.ending == "" {
		if files, _ := os.ReadDir(output); len(files) > 0 {
			return output + " is not empty. Files of the same names will be replaced."
		}
		return ""
	}
	paths := []string{output}
	if _, isHeightmap := d.options.(*heightmapOptions); isHeightmap {
		paths = append(paths, strings.TrimSuffix(output, d.ending)+".json") // its manifest, which stands for its tiles too
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return path + " exists already."
		}
	}
	return ""
}

func (d *dialog) start(e *editor.Editor, force bool) {
	planet, output, work := e.Ground(), d.output(e), d.options.work(*d.area)
	var list []*brushes.Brush
	inputs := []string{e.Path()}
	if p := e.Planet(); p != nil {
		var err error
		if planet, err = p.Compile(); err != nil {
			e.Alert("Nothing was exported", err)
			return
		}
		list, inputs = slices.Clone(p.Brushes()), e.Doc.Files()
	}
	var result *export.Result
	var tooMuch *export.TooMuchError
	d.result = nil
	d.task = e.Start("Exporting "+filepath.Base(output), func(ctx context.Context, progress func(float64)) (err error) {
		job := export.Job{Output: output, Inputs: inputs, Force: force, Progress: progress}
		if result, err = work(ctx, planet, list, job); errors.As(err, &tooMuch) {
			return nil
		}
		return err
	}, func() {
		if tooMuch != nil {
			d.askToForce(e, tooMuch)
			return
		}
		if d.result = result; e.Dialog() != d.window {
			e.Say(result.Summary)
		}
	})
}

func (d *dialog) askToForce(e *editor.Editor, estimate error) {
	text := estimate.Error()
	e.Ask(&editor.Dialog{
		Name: "export_large", Title: "Go on with a very large export?", Text: strings.ToUpper(text[:1]) + text[1:] + ".",
		Buttons: []editor.Button{editor.Cancel, {Label: "Export anyway", Do: func() { d.start(e, true) }}},
	})
}
