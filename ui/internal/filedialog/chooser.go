// Package filedialog asks the user for a file or a folder, with the system's dialog or a built-in one.
package filedialog

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ncruces/zenity"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/fileinfo"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/task"
)

// Mode is what a Request asks for.
type Mode int

// The modes.
const (
	Open Mode = iota
	Save
	Folder
)

// Request describes the file or folder to choose.
type Request struct {
	Title      string
	Mode       Mode
	Start      string   // a folder, or a suggested path; "" is the folder that was last read from, or the project's
	Extensions []string // such as ".png"; a name to save under that has no extension gets the first
}

// Chooser shows file dialogs.
type Chooser struct {
	Session *session.Session
	Notices *notify.Center
	Tasks   *task.Runner
	Prefs   *prefs.Prefs
	Owner   []zenity.Option // ties the system's dialogs to the window

	lastOpened string // the folder of the last file or folder that was chosen to be read
}

// Choose asks for a path, and calls use unless the user cancels. By then the user has agreed to replace any file there.
func (c *Chooser) Choose(r Request, use func(path string)) {
	if r.Start == "" {
		r.Start = cmp.Or(c.lastOpened, filepath.Dir(c.Session.SiblingPath("")))
		then := use
		use = func(path string) {
			c.lastOpened = filepath.Dir(path)
			then(path)
		}
	}
	if start, err := filepath.Abs(r.Start); err == nil {
		r.Start = start
	}
	if c.Prefs.BuiltinFileDialog || !zenity.IsAvailable() {
		c.showBuiltin(r, use)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	waiting := &notify.Dialog{
		Name: "native", Title: r.Title, Text: "Choose in the system's dialog.", Buttons: []notify.Button{notify.Cancel}, OnClose: cancel,
	}
	c.Notices.ShowDialog(waiting)
	c.Tasks.Go(func() func() {
		path, err := r.showNative(ctx, c.Owner)
		return func() {
			if c.Notices.TopDialog() != waiting {
				return
			}
			c.Notices.CloseDialog(waiting.Name)
			switch {
			case errors.Is(err, zenity.ErrCanceled):
			case err != nil:
				c.showBuiltin(r, use)
			default:
				c.confirmReplace(r, path, r.withExtension(path) == path, use)
			}
		}
	})
}

// ChooseReference asks for a file for a setting that holds some content, and goes on as Import does.
func (c *Chooser) ChooseReference(holds setting.Content, use func(reference string)) {
	r := Request{Title: "Choose an image", Extensions: ImageExtensions}
	if holds == setting.Model {
		r = Request{Title: "Choose a mesh", Extensions: []string{".glb", ".gltf"}}
	}
	c.Choose(r, func(path string) { c.Import(holds, path, use) })
}

// Import calls use with the reference of a file for such a setting, unless the user cancels. A stamp, a model or a
// map is copied into the project's folder and read in the background. Meanwhile a dialog keeps the setting as it is.
func (c *Chooser) Import(holds setting.Content, path string, use func(reference string)) {
	var reference string
	preloader := c.Session.Planet().NewPreloader()
	c.wait("Reading the file", filepath.Base(path), func(context.Context, func(float64)) (err error) {
		reference, err = preloader.File(holds, path)
		return err
	}, func() { preloader.Finish(func() { use(reference) }) })
}

// Preload reads in the background the files that an action needs, and then repeats it, unless the user cancels.
func (c *Chooser) Preload(preloader *project.Preloader, action func()) {
	c.wait("Reading images and models", "The change is made once they have been read.", preloader.Read, func() { preloader.Finish(action) })
}

// wait runs a task behind a dialog, which keeps the document as it is and can cancel the task.
func (c *Chooser) wait(label, text string, work func(ctx context.Context, progress func(float64)) error, done func()) {
	doc, cancelled := c.Session.Doc, false
	waiting := &notify.Dialog{Name: "reading", Title: label + "…", Text: text, Buttons: []notify.Button{notify.Cancel}}
	c.Notices.ShowDialog(waiting)
	var err error
	running := c.Tasks.Start(label, func(ctx context.Context, progress func(float64)) error {
		err = cmp.Or(work(ctx, progress), ctx.Err())
		return nil // so that the dialog closes whatever happened
	}, func() {
		if cancelled {
			return
		}
		if c.Notices.CloseDialog(waiting.Name); c.Session.Doc == doc && !errors.Is(err, context.Canceled) && c.Notices.Check(err) {
			done()
			c.Session.Refresh()
		}
	})
	waiting.OnClose = func() {
		cancelled = true
		running.Cancel()
	}
}

func (r Request) showNative(ctx context.Context, owner []zenity.Option) (string, error) {
	options := []zenity.Option{zenity.Context(ctx), zenity.Title(r.Title), zenity.Filename(r.Start)}
	if fileinfo.IsFolder(r.Start) {
		options[2] = zenity.Filename(r.Start + string(filepath.Separator))
	}
	if len(r.Extensions) > 0 {
		patterns := strings.Fields("*" + strings.Join(r.Extensions, " *"))
		options = append(options, zenity.FileFilters{
			{Name: strings.Join(patterns, " "), Patterns: patterns, CaseFold: true}, {Name: "All files", Patterns: []string{"*"}},
		})
	}
	options = append(options, owner...)
	switch r.Mode {
	case Save:
		return zenity.SelectFileSave(append(options, zenity.ConfirmOverwrite())...)
	case Folder:
		options = append(options, zenity.Directory())
	}
	return zenity.SelectFile(options...)
}

func (c *Chooser) showBuiltin(r Request, use func(string)) {
	b := newBrowser(r.Start, r.Extensions, r.Mode == Folder, r.Mode == Open)
	accept := func() {
		if path, ok := b.accept(); ok {
			c.confirmReplace(r, path, false, use)
		}
	}
	c.Notices.ShowDialog(&notify.Dialog{
		Name: "file", Title: r.Title, Width: 560, SubmitOnEnter: true,
		Draw: func() {
			if b.draw() {
				accept()
			}
		},
		Buttons: []notify.Button{{Label: [...]string{"Open", "Save", "Choose"}[r.Mode], Do: accept, KeepOpen: true}, notify.Cancel},
	})
}

// hasExtension matches a name that has an extension. "isle v1.2" and "St. Helens" have none.
var hasExtension = regexp.MustCompile(`\.[A-Za-z]\w*$`)

func (r Request) withExtension(path string) string {
	if r.Mode == Save && len(r.Extensions) > 0 && !hasExtension.MatchString(path) {
		return path + r.Extensions[0]
	}
	return path
}

// confirmReplace calls use, after asking if that would replace a file and the user has not confirmed it yet.
func (c *Chooser) confirmReplace(r Request, path string, confirmed bool, use func(string)) {
	path = r.withExtension(path)
	if _, err := os.Lstat(path); r.Mode != Save || confirmed || err != nil {
		c.Notices.CloseDialog("file")
		use(path)
		return
	}
	c.Notices.ShowDialog(&notify.Dialog{
		Name: "replace", Title: "Replace the file?", Text: path + " exists already.",
		Buttons: []notify.Button{{Label: "Replace", Do: func() { c.confirmReplace(r, path, true, use) }}, notify.Cancel},
	})
}
