// Package ground is the runtime that a game imports. It opens a compiled cache and answers what the ground is: samples,
// posts, meshes, ray casts and foliage, from any number of goroutines. It is pure Go, and needs no editor, OpenGL,
// project file or image.
//
// A Scene holds planets. A Planet hands out snapshots, and makes a new one for each edit. A Snapshot never changes, so
// everything read from one agrees.
package ground

import (
	"sync"

	"example.com/planetview/internal/engine/compiled"
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// Snapshot is a planet at one revision. It is immutable and safe for concurrent use.
type Snapshot struct {
	sealed // the generator and the brushes
	// settingsKey hashes the settings that shape the ground; baseKey adds the composed cells.
	settingsKey, baseKey uint64
	brushCount           int

	journal *journalEntry
	// firstEdited is the earliest primitive that the last edit touched, or nil.
	firstEdited *primitive.Primitive

	memo      *memo
	heights   *survey
	surveying *sync.Once
}

// sealed is an alias so that the embedded field's name is not exported.
type sealed = compiled.Sealed

func (s *Snapshot) generator() *procedural.Generator { return compiled.Of(&s.sealed).Generator }
func (s *Snapshot) brushes() *primitive.Set          { return compiled.Of(&s.sealed).Brushes }

// Settings returns the planet's settings, for reading only.
func (s *Snapshot) Settings() *terrain.Planet { return s.generator().Planet() }

// Shape returns the planet's geometry.
func (s *Snapshot) Shape() *terrain.Shape { return s.generator().Shape() }

// Revision rises by one with each snapshot of a planet.
func (s *Snapshot) Revision() uint64 { return s.journal.revision }

// BrushCount returns how many brushes the planet was compiled from, disabled ones included.
func (s *Snapshot) BrushCount() int { return s.brushCount }

// Approximate reports whether any part of the planet is not final: a filter awaits baking, or an image is still loading.
func (s *Snapshot) Approximate() bool {
	pending, _ := s.brushes().Pending()
	return pending > 0 || s.generator().Approximate()
}

// successor starts the next snapshot as a copy of this one, with an empty journal entry to fill in.
func (s *Snapshot) successor() *Snapshot {
	next := *s
	next.journal, next.firstEdited = s.journal.successor(), nil
	next.heights, next.surveying = new(survey), new(sync.Once)
	return &next
}

func firstSnapshot(g *procedural.Generator, set *primitive.Set) *Snapshot {
	s := &Snapshot{
		journal: &journalEntry{revision: 1, changes: Changes{Everything: true}},
		memo:    newMemo(), heights: new(survey), surveying: new(sync.Once), settingsKey: groundKey(g.Planet()),
	}
	compiled.Of(s).Brushes = set
	s.setGenerator(g)
	return s
}
