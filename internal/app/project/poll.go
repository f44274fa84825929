package project

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/internal/app/project/internal/watch"
)

// NoticeKind says what has happened behind the user's back.
type NoticeKind int

// The kinds of notice.
const (
	// Reloaded: another program saved a file, and the document has followed it, as one undo step.
	Reloaded NoticeKind = iota
	// Broken: another program saved a file that has errors. The document is as it was.
	Broken
	// Conflict: another program saved a file that also has unsaved edits. Ask the user, then call Reload or KeepMine.
	Conflict
	// Failed: work in the background went wrong.
	Failed
)

// Notice is something to tell the user.
type Notice struct {
	Kind NoticeKind
	Text string
}

// watchState follows the project's files. A nil one does nothing.
type watchState struct {
	files  *watch.Watcher
	wanted []string // files that a broken version of the project names
	store  *store   // whose files are being watched
	images int      // how many references are
	told   string   // the last notice about the project's text, with the content that caused it
}

func (d *Document) startWatching() *watchState { return &watchState{files: watch.New(d.options.Wake)} }

func (w *watchState) close() {
	if w != nil {
		w.files.Close()
	}
}

func (w *watchState) stir() {
	if w != nil {
		w.files.Stir()
	}
}

func (w *watchState) alsoWatch(files map[string][]byte) {
	if w != nil {
		w.wanted, w.store = slices.Collect(maps.Keys(files)), nil
	}
}

// Poll takes up what has happened in the background: files saved by other programs, heightmaps that have loaded. It
// is cheap when nothing has. During a bulk edit or a drag it waits.
func (d *Document) Poll() (notices []Notice) {
	if err := d.recovery.failure(); err != nil {
		notices = append(notices, Notice{Failed, "Unsaved edits are not safe from a crash: " + err.Error()})
	}
	w := d.watch
	if w == nil || d.Editing() {
		return notices
	}
	if arrived, err := d.library.Arrived(); err != nil {
		notices = append(notices, Notice{Failed, err.Error()})
	} else if arrived {
		d.showLoadedImages()
	}
	if w.files.Stirred() {
		w.store = nil // a folder may have come or gone
		imagesChanged := d.library.Forget(false)
		notices = append(notices, d.followText()...)
		if imagesChanged {
			notices = append(notices, d.followImages()...)
		}
	}
	if w.store != d.store || w.images != d.library.Len() {
		w.store, w.images = d.store, d.library.Len()
		w.files.Set(slices.Concat(slices.Collect(maps.Keys(d.store.disk)), w.wanted, d.library.Paths()))
	}
	return notices
}

func (d *Document) showLoadedImages() {
	for _, ps := range d.current.planets {
		ps.handle.shown.settings = nil
	}
	d.revision++
	_ = d.publish() // the same settings compiled with the stand-in
}

func (d *Document) followImages() (notices []Notice) {
	changed, err := d.reloadImages("Reload images")
	if changed {
		notices = append(notices, Notice{Reloaded, "Reloaded the images that changed."})
	}
	if err != nil {
		notices = append(notices, Notice{Broken, err.Error()})
	}
	return notices
}

// followText reloads the project if its files have changed. Unsaved edits to other files than those are kept.
func (d *Document) followText() []Notice {
	changed := d.changedOnDisk()
	if len(changed) == 0 {
		d.watch.told = ""
		return nil
	}
	var mine map[string][]byte
	if d.Dirty() || d.store.untitled {
		mine = d.latest.Load().render().files
	}
	var names []string
	content, conflict := sha256.New(), false
	for _, path := range slices.Sorted(maps.Keys(changed)) {
		names, conflict = append(names, filepath.Base(path)), conflict || mine[path] != nil
		content.Write(changed[path])
	}
	notice := Notice{Reloaded, "Reloaded " + strings.Join(names, ", ") + "."}
	if conflict {
		notice = Notice{Conflict, "Another program has changed " + strings.Join(names, ", ") + ", and you have unsaved edits."}
	} else if err := d.reload("Reload", d.newLoader(mine)); err != nil {
		notice = Notice{Broken, err.Error()}
	}
	told := fmt.Sprintf("%s %x", notice.Text, content.Sum(nil))
	if told == d.watch.told && notice.Kind != Reloaded {
		return nil
	}
	d.watch.told = told
	return []Notice{notice}
}
