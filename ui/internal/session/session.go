// Package session is the open file and its current planet: reading the ground, and changing the document in undo steps.
package session

import (
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/notify"
)

// File is a project or a compiled cache that has been read. Exactly one of Doc and Cache is set.
type File struct {
	Doc   *project.Document
	Cache *ground.Scene
	Path  string // absolute; "" for an untitled project
}

// Close closes a project, which deletes its recovery file.
func (f File) Close() {
	if f.Doc != nil {
		f.Doc.Close()
	}
}

// Session belongs to the UI thread, except for WriteRecovery. Open must be called before any other use.
type Session struct {
	// Doc is the open project, or nil while a cache is open, which is read-only.
	Doc *project.Document
	// OnChange is called by Refresh, and OnSetPlanet by SetPlanet. Either may be nil.
	OnChange, OnSetPlanet func()
	// Preload reads files in the background and then repeats an action, for WithFiles. If nil, they are read at once.
	Preload func(preloader *project.Preloader, action func())

	notices     *notify.Center
	file        File
	planet      *ground.Planet
	pausedBakes map[*ground.Planet]bool
	gesture     gesture
	samples     sampleCache
	placements  placementCache
	sketches    sketchCache
	sharedDoc   atomic.Pointer[project.Document] // Doc, for other goroutines
}

// New returns a session that shows failed edits in notices.
func New(notices *notify.Center) *Session { return &Session{notices: notices} }

// Open closes the current file, and makes the first planet of another the current one.
func (s *Session) Open(f File) {
	s.Close()
	s.file, s.Doc, s.pausedBakes = f, f.Doc, map[*ground.Planet]bool{}
	s.sketches, s.gesture.postponed = nil, nil
	s.sharedDoc.Store(f.Doc)
	s.SetPlanet(s.Planets()[0])
	s.Refresh()
}

// Close closes the current file.
func (s *Session) Close() { s.file.Close() }

// Refresh must follow anything that may have changed the document other than through Edit: an undo, a reload, a
// script. If the current planet has been removed, the first becomes current.
func (s *Session) Refresh() {
	if planets := s.Planets(); !slices.Contains(planets, s.planet) {
		s.SetPlanet(planets[0])
	}
	if s.OnChange != nil {
		s.OnChange()
	}
}

// WriteRecovery writes unsaved work to the recovery file now. Any goroutine may call it.
func (s *Session) WriteRecovery() error {
	if doc := s.sharedDoc.Load(); doc != nil {
		return doc.WriteRecovery()
	}
	return nil
}

// Dirty reports whether there are unsaved changes.
func (s *Session) Dirty() bool { return s.Doc != nil && s.Doc.Dirty() }

// Path returns the absolute path of the open file, or "" for an untitled project.
func (s *Session) Path() string {
	if s.Doc == nil {
		return s.file.Path
	}
	return s.Doc.Path()
}

// FileName returns the name of the open file, for display.
func (s *Session) FileName() string {
	if s.Path() == "" {
		return "Untitled"
	}
	return filepath.Base(s.Path())
}

// SiblingPath returns the open file's path with a suffix in place of its extension.
func (s *Session) SiblingPath(suffix string) string {
	if s.Path() == "" {
		return "planet" + suffix
	}
	return strings.TrimSuffix(s.Path(), filepath.Ext(s.Path())) + suffix
}
