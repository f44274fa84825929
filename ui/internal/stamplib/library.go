// Package stamplib is the Stamps panel: the built-in stamps and those in the user's folders, as thumbnails.
package stamplib

import (
	"image"
	"maps"
	"path/filepath"
	"slices"

	"example.com/planetview/ui/internal/editor"
)

const panelName = "Stamps"

func init() {
	editor.AddPanel(editor.Panel{Name: panelName, Dock: editor.Left, Order: 10, New: func() editor.Content {
		return &library{shelves: []shelf{builtinShelf()}, previews: map[stamp]*preview{}}
	}})
}

// library reads folders and images in the background, one at a time, and only for what is in sight.
type library struct {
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
func (l *library) background(e *editor.Editor, work func() (then func())) {
	l.busy = true
	e.Go(func() {
		then := work()
		e.Post(func() {
			l.busy = false
			then()
		})
	})
}

// follow reads the folders when they are others than before, and when the panel comes back into sight.
func (l *library) follow(e *editor.Editor) {
	if e.Frame.Number > l.lastFrame+1 {
		l.scanned = nil
	}
	l.lastFrame = e.Frame.Number
	shelves := []shelf{l.shelves[0]}
	if e.Path() != "" {
		shelves = append(shelves, shelf{name: "project", title: "This project", folder: filepath.Join(filepath.Dir(e.Path()), "stamps")})
	}
	for _, folder := range e.Prefs.StampFolders {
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
	l.background(e, func() func() {
		for i := range shelves[1:] {
			shelves[1+i].scan()
		}
		return func() { l.shelves = shelves }
	})
}

// preview returns a stamp's thumbnail, or nil while that is still to be made.
func (l *library) preview(e *editor.Editor, s stamp) *preview {
	if p := l.previews[s]; p != nil {
		p.seen = e.Frame.Number
		return p
	}
	if !l.busy {
		l.background(e, func() func() {
			img, about, err := thumbnail(s.source)
			return func() {
				l.forget(e)
				l.previews[s] = &preview{img, about, err, e.Frame.Number}
			}
		})
	}
	return nil
}

// forget frees the thumbnails that are out of sight, once there are many.
func (l *library) forget(e *editor.Editor) {
	const mostKept = 400
	if len(l.previews) >= mostKept {
		maps.DeleteFunc(l.previews, func(_ stamp, p *preview) bool { return p.seen < e.Frame.Number-1 })
	}
}

func addFolder(e *editor.Editor) {
	e.ChooseFile(editor.FileRequest{Title: "Add a folder of stamps", Mode: editor.Folder}, func(path string) {
		if !slices.Contains(e.Prefs.StampFolders, path) {
			e.Prefs.StampFolders = append(e.Prefs.StampFolders, path)
			e.Check(e.Prefs.Save())
		}
	})
}

func removeFolder(e *editor.Editor, path string) {
	e.Prefs.StampFolders = slices.DeleteFunc(e.Prefs.StampFolders, func(folder string) bool { return folder == path })
	e.Check(e.Prefs.Save())
}
