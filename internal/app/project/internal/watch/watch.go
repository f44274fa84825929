// Package watch tells when any of a set of files may have changed.
package watch

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// debounce is how long files must be quiet before a change is reported, since programs save in several steps.
	debounce = 120 * time.Millisecond
	// pollEvery is the polling interval where the system cannot watch, as when it has no inotify instances left.
	pollEvery = time.Second
)

// Watcher watches the folders of its files, because most programs save by putting a new file in the old one's place.
type Watcher struct {
	system  *fsnotify.Watcher // nil if there is none to be had
	timer   *time.Timer
	changed atomic.Bool

	mutex   sync.Mutex
	wanted  map[string]bool // in lower case: files, and folders on the way to missing ones
	polling bool            // some folder cannot be watched
	closed  bool
}

// New returns a watcher of no files. It calls wake, on its own goroutine, when TakeChanged would return true.
func New(wake func()) *Watcher {
	w := &Watcher{}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.timer = time.AfterFunc(time.Hour, func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		if w.closed {
			return
		} else if w.polling {
			w.timer.Reset(pollEvery)
		}
		w.changed.Store(true)
		wake()
	})
	w.timer.Stop()
	if system, err := fsnotify.NewWatcher(); err == nil {
		w.system = system
		go w.listen()
	}
	return w
}

func (w *Watcher) listen() {
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			w.mutex.Lock()
			if w.wanted[strings.ToLower(event.Name)] {
				w.timer.Reset(debounce)
			}
			w.mutex.Unlock()
		case _, open := <-w.system.Errors: // events were lost
			if !open {
				return
			}
			w.timer.Reset(debounce)
		}
	}
}

// Set replaces the watched files, given by absolute paths. They need not exist. Adding a file counts as a change,
// because it may have changed since the caller read it.
func (w *Watcher) Set(files []string) {
	wanted, folders := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		if target, err := filepath.EvalSymlinks(file); err == nil && target != file {
			wanted[strings.ToLower(target)], folders[filepath.Dir(target)] = true, true
		}
		for wanted[strings.ToLower(file)] = true; file != filepath.Dir(file); {
			file = filepath.Dir(file)
			wanted[strings.ToLower(file)] = true
			if _, err := os.Stat(file); err == nil {
				folders[file] = true
				break
			}
		}
	}
	polling := w.system == nil
	if w.system != nil {
		for _, folder := range w.system.WatchList() {
			if !folders[folder] {
				_ = w.system.Remove(folder) // it fails only for a folder that is gone
			}
		}
		for folder := range folders {
			polling = w.system.Add(folder) != nil || polling
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for file := range wanted {
		if !w.wanted[file] || polling && !w.polling {
			w.timer.Reset(debounce)
			break
		}
	}
	w.wanted, w.polling = wanted, polling
}

// Trigger reports a change after the debounce delay, whether or not there was one.
func (w *Watcher) Trigger() { w.timer.Reset(debounce) }

// TakeChanged reports whether a file may have changed since the last call.
func (w *Watcher) TakeChanged() bool { return w.changed.Swap(false) }

// Close ends the watching. Once it returns, wake is not called again.
func (w *Watcher) Close() {
	w.mutex.Lock()
	w.closed = true
	w.timer.Stop()
	w.mutex.Unlock()
	if w.system != nil {
		_ = w.system.Close()
	}
}
