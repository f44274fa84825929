// Package stamplib is the Stamps panel: the built-in stamps and those in the user's folders, as thumbnails.
package stamplib

import (
	"image"
	"maps"
	"path/filepath"
	"slices"

	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/fileext"
	"example.com/planetview/ui/internal/files"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/sceneview"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/tools"
)

// Deps is what the panel uses.
type Deps struct {
	Session   *session.Session
	Selection *selection.Selection
	Tools     *tool.Box
	Tasks     *task.Runner
	Notices   *notify.Center
	Chooser   *filedialog.Chooser
	Prefs     *prefs.Prefs
	Loop      *eventloop.Loop
	Frame     *sceneview.Frame // the last one drawn
}

// Register adds the panel, and the handler of dropped images.
func Register(docks *dock.Manager, fileManager *files.Manager, deps Deps) {
	docks.Add(dock.Panel{Name: "Stamps", Side: dock.Left, Order: 10, New: func() dock.Content {
		return &library{Deps: deps, shelves: []shelf{builtinShelf()}, previews: map[stamp]*preview{}}
	}})
	fileManager.OnDrop(fileext.Images, func(path string) {
		if doc := deps.Session.Doc; doc == nil {
			deps.Notices.ShowToast("A compiled cache takes no stamps: open its project")
		} else if reference, err := doc.Import(path); deps.Notices.Check(err) {
			tools.UseStamp(deps.Tools, reference)
		}
	})
}

// library reads folders and images in the background, one at a time, and only for what is in sight.
type library struct {
	Deps
	shelves  []shelf
	previews map[stamp]*preview
	search   string

	scanned   []string // the folders that shelves shows; nil when they are to be read again
	lastFrame int      // in which the panel was drawn
	busy      bool
}

type preview struct {
	picture *image.NRGBA
	about   string
	problem error
	seen    int // the last frame that showed it
}

// background runs work on another goroutine, and then what it returns on the window's thread.
func (l *library) background(work func() (then func())) {
	l.busy = true
	l.Tasks.Go(func() func() {
		then := work()
		return func() {
			l.busy = false
			then()
		}
	})
}

// follow reads the folders when they are others than before, and when the panel comes back into sight.
func (l *library) follow() {
	if l.Frame.Number > l.lastFrame+1 {
		l.scanned = nil
	}
	l.lastFrame = l.Frame.Number
	shelves := []shelf{l.shelves[0]}
	if l.Session.Path() != "" {
		shelves = append(shelves, shelf{name: "project", title: "This project", folder: filepath.Join(filepath.Dir(l.Session.Path()), "stamps")})
	}
	for _, folder := range l.Prefs.StampFolders {
		shelves = append(shelves, shelf{name: folder, title: filepath.Base(folder), folder: folder, removable: true})
	}
	var folders []string
	for _, s := range shelves {
		folders = append(folders, s.folder)
	}
	if l.busy || slices.Equal(folders, l.scanned) {
		return
	}
	l.scanned = folders
	l.background(func() func() {
		for i := range shelves[1:] {
			shelves[1+i].scan()
		}
		return func() { l.shelves = shelves }
	})
}

// preview returns a stamp's thumbnail, or nil while that is still to be made.
func (l *library) preview(s stamp) *preview {
	if p := l.previews[s]; p != nil {
		p.seen = l.Frame.Number
		return p
	}
	if !l.busy {
		l.background(func() func() {
			img, about, err := thumbnail(s.source)
			return func() {
				l.forget()
				l.previews[s] = &preview{img, about, err, l.Frame.Number}
			}
		})
	}
	return nil
}

// forget frees the thumbnails that are out of sight, once there are many.
func (l *library) forget() {
	const mostKept = 400
	if len(l.previews) >= mostKept {
		maps.DeleteFunc(l.previews, func(_ stamp, p *preview) bool { return p.seen < l.Frame.Number-1 })
	}
}

func (l *library) addFolder() {
	l.Chooser.Choose(filedialog.Request{Title: "Add a folder of stamps", Mode: filedialog.Folder}, func(path string) {
		if !slices.Contains(l.Prefs.StampFolders, path) {
			l.Prefs.StampFolders = append(l.Prefs.StampFolders, path)
			l.Notices.Check(l.Prefs.Save())
		}
	})
}

func (l *library) removeFolder(path string) {
	l.Prefs.StampFolders = slices.DeleteFunc(l.Prefs.StampFolders, func(folder string) bool { return folder == path })
	l.Notices.Check(l.Prefs.Save())
}
