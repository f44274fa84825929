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
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/widget"
)

// dialog is one kind of export: its options, its running task and its last result. It is modeless, so that the region
// can be picked and the planet edited while it is open.
type dialog struct {
	Deps
	name, title string
	options     options
	area        *area

	stem, extension string // of the output's path; the stem is "" until the user names one
	levelChosen     bool
	window          *notify.Dialog
	task            *task.Task
	result          *export.Result
}

func (d *dialog) open() {
	d.window = &notify.Dialog{
		Name: "export", Title: d.title, Width: 320, Modeless: true,
		Draw:    func() { d.draw() },
		OnClose: func() { d.setRegionTool(false) },
		Buttons: []notify.Button{
			{Label: "Export", KeepOpen: true, Enabled: func() bool { return !d.running() }, Do: func() { d.confirm() }},
			{Label: "Close"},
		},
	}
	d.Notices.ShowDialog(d.window)
	d.constrain()
	d.setRegionTool(d.area.region)
}

func (d *dialog) constrain() {
	d.placeRegion()
	d.extension = d.options.constrain(d)
}

func (d *dialog) running() bool { return slices.Contains(d.Tasks.Running(), d.task) }

func (d *dialog) draw() {
	d.constrain()
	widget.Disabled(d.running(), func() {
		d.options.draw(d)
		d.outputRow()
	})
	switch {
	case d.running():
		bar := widget.RectAt(imgui.CursorScreenPos(), imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: imgui.FrameHeight() + widget.Px(2)})
		imgui.SetCursorScreenPos(bar.CutRight(widget.ButtonWidth("Cancel")).Min)
		if widget.Button("export.cancel", "Cancel") {
			d.task.Cancel()
		}
		bar.CutRight(widget.Px(6))
		widget.Progress("export.progress", bar, d.task.Progress(), fmt.Sprintf("%.0f%%", 100*d.task.Progress()))
	case d.result != nil:
		d.drawResult()
	}
}

func (d *dialog) drawResult() {
	text := strings.Join(append([]string{d.result.Summary}, d.result.Notes...), "\n")
	imgui.Separator()
	widget.PushFont(widget.Small)
	widget.Paragraph(widget.BreakAtSpaces(text), style.Text)
	widget.PopFont()
	widget.NameItem("export.result")
	if widget.Tooltip("Click to copy."); imgui.IsItemClicked() {
		d.Clipboard.SetText(text)
		d.Notices.ShowToast("Copied")
	}
}

// output returns the path to write. Until the user names one, it is beside the open file.
func (d *dialog) output() string {
	path := cmp.Or(d.stem, d.Session.SiblingPath("-"+d.name)) + d.extension
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// setOutput sets the output's path, which may be relative to the current output's folder. Its extension selects a
// heightmap's format.
func (d *dialog) setOutput(path string) {
	if path = strings.TrimSpace(path); path == "" {
		return
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(d.output()), path)
	}
	d.stem = path
	extension := strings.ToLower(filepath.Ext(path))
	heightmap, isHeightmap := d.options.(*heightmapOptions)
	if isHeightmap && isFormat(extension) {
		heightmap.format = extension
	} else if extension != d.extension {
		return
	}
	d.stem = strings.TrimSuffix(path, filepath.Ext(path))
}

func (d *dialog) outputRow() {
	label, request := "File", filedialog.Request{Title: d.title, Mode: filedialog.Save, Start: d.output(), Extensions: []string{d.extension}}
	if d.extension == "" {
		label, request = "Folder", filedialog.Request{Title: d.title, Mode: filedialog.Folder, Start: filepath.Dir(d.output())}
	}
	form.Row(label, d.output(), func(width float32) {
		if name := filepath.Base(d.output()); widget.TextField("export.output", "", &name, width) {
			d.setOutput(name)
		}
		widget.Tooltip(d.output())
		imgui.SameLineV(0, 0)
		if widget.IconButton("export.browse", style.IconFolder, "Choose where…", false) {
			d.Loop.Defer(func() { d.Chooser.Choose(request, func(path string) { d.setOutput(path) }) })
		}
	})
}

// confirm starts the export, after asking if it would replace anything.
func (d *dialog) confirm() {
	d.constrain()
	warning := d.overwriteWarning(d.output())
	if warning == "" {
		d.start(false)
		return
	}
	d.Notices.ShowDialog(&notify.Dialog{
		Name: "export_replace", Title: "Replace what is there?", Text: warning,
		Buttons: []notify.Button{{Label: "Replace", Do: func() { d.start(false) }}, notify.Cancel},
	})
}

// overwriteWarning describes what an export to a path would overwrite, or returns "".
func (d *dialog) overwriteWarning(output string) string {
	if d.extension == "" {
		if files, _ := os.ReadDir(output); len(files) > 0 {
			return output + " is not empty. Files of the same names will be replaced."
		}
		return ""
	}
	paths := []string{output}
	if _, isHeightmap := d.options.(*heightmapOptions); isHeightmap {
		paths = append(paths, strings.TrimSuffix(output, d.extension)+".json") // the manifest, which a tiled export also has
	}
	for _, path := range paths {
		if _, err := os.Lstat(path); err == nil {
			return path + " exists already."
		}
	}
	return ""
}

func (d *dialog) start(force bool) {
	planet, output, work := d.Session.Ground(), d.output(), d.options.exporter(*d.area)
	var list []*brushes.Brush
	var unread []string
	inputs := []string{d.Session.Path()}
	if p := d.Session.Planet(); p != nil {
		var err error
		if planet, err = p.Compile(); err != nil {
			d.Notices.Alert("Nothing was exported", err)
			return
		}
		list, inputs, unread = slices.Clone(p.Brushes()), d.Session.Doc.Files(), p.UnreadFiles()
	}
	var result *export.Result
	var tooMuch *export.TooMuchError
	d.result = nil
	overwrite := d.extension == "" // confirm has asked about a folder that is not empty
	d.task = d.Tasks.Start("Exporting "+filepath.Base(output), func(ctx context.Context, progress func(float64)) (err error) {
		job := export.Job{Output: output, Inputs: inputs, Force: force, Overwrite: overwrite, Progress: progress}
		if result, err = work(ctx, planet, list, job); errors.As(err, &tooMuch) {
			return nil
		}
		return err
	}, func() {
		if tooMuch != nil {
			d.askToForce(tooMuch)
			return
		}
		result.Summary += format.UnreadFiles(unread)
		if d.result = result; d.Notices.TopDialog() != d.window {
			d.Notices.ShowToast(result.Summary)
		}
	})
}

func (d *dialog) askToForce(estimate error) {
	text := estimate.Error()
	d.Notices.ShowDialog(&notify.Dialog{
		Name: "export_large", Title: "Go on with a very large export?", Text: strings.ToUpper(text[:1]) + text[1:] + ".",
		Buttons: []notify.Button{notify.Cancel, {Label: "Export anyway", Do: func() { d.start(true) }}},
	})
}
