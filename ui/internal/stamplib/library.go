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
		return &library{Deps: deps, collections: []collection{builtinCollection()}, previews: map[stamp]*preview{}}
	}})
	fileManager.OnDrop(filedialog.ImageExtensions, func(path string) {
		if doc := deps.Session.Doc; doc == nil {
			deps.Notices.ShowToast("A compiled cache takes no stamps: open its project")
		} else if reference, err := doc.Import(path); deps.Notices.Check(err) {
			tools.UseStamp(deps.Tools, reference)
		}
	})
}

// library is the panel's state. It reads folders and images in the background, one at a time, and only those that are
// visible.
type library struct {
	Deps
	collections []collection
	previews    map[stamp]*preview
	search      string

	scanned   []string // the folders of collections; nil forces a rescan
	lastFrame int      // in which the panel was drawn
	busy      bool
}

type preview struct {
	picture     *image.NRGBA
	description string
	err         error
	lastFrame   int // the last frame that showed it
}

// runInBackground runs work on another goroutine, and then the function that it returns on the UI thread.
func (l *library) runInBackground(work func() (then func())) {
	l.busy = true
	l.Tasks.Go(func() func() {
		then := work()
		return func() {
			l.busy = false
			then()
		}
	})
}

// rescan reads the folders again if their list has changed, or if the panel was hidden in the previous frame.
func (l *library) rescan() {
	if l.Frame.Number > l.lastFrame+1 {
		l.scanned = nil
	}
	l.lastFrame = l.Frame.Number
	collections := []collection{l.collections[0]}
	if l.Session.Path() != "" {
		folder := filepath.Join(filepath.Dir(l.Session.Path()), "stamps")
		collections = append(collections, collection{name: "project", title: "This project", folder: folder})
	}
	for _, folder := range l.Prefs.StampFolders {
		collections = append(collections, collection{name: folder, title: filepath.Base(folder), folder: folder, removable: true})
	}
	var folders []string
	for _, s := range collections {
		folders = append(folders, s.folder)
	}
	if l.busy || slices.Equal(folders, l.scanned) {
		return
	}
	l.scanned = folders
	l.runInBackground(func() func() {
		for i := range collections[1:] {
			collections[1+i].scan()
		}
		return func() { l.collections = collections }
	})
}

// preview returns a stamp's thumbnail, or nil while that is still to be made.
func (l *library) preview(s stamp) *preview {
	if p := l.previews[s]; p != nil {
		p.lastFrame = l.Frame.Number
		return p
	}
	if !l.busy {
		l.runInBackground(func() func() {
			img, description, err := thumbnail(s.source)
			return func() {
				l.evictPreviews()
				l.previews[s] = &preview{img, description, err, l.Frame.Number}
			}
		})
	}
	return nil
}

// evictPreviews frees the thumbnails that are not visible, once there are many.
func (l *library) evictPreviews() {
	const maxKept = 400
	if len(l.previews) >= maxKept {
		maps.DeleteFunc(l.previews, func(_ stamp, p *preview) bool { return p.lastFrame < l.Frame.Number-1 })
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
