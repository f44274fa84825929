// Package ground is the runtime that a game imports. It opens a compiled cache and answers what the ground is: samples,
// posts, meshes, ray casts and foliage, from any number of goroutines. It is pure Go, and needs no editor, OpenGL,
// project file or image.
//
// A Scene holds planets. A Planet hands out snapshots, and makes a new one for each edit. A Snapshot never changes, so
// everything read from one agrees.
package ground

import (
	"sync"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Snapshot is a planet at one revision. It is immutable and safe for concurrent use.
type Snapshot struct {
	generator *terrain.Generator
	brushes   *brushes.Set
	// settingsKey hashes the settings that shape the ground; baseKey adds the composed cells.
	settingsKey, baseKey uint64
	brushCount           int

	journal *journalEntry
	// firstEdited is the earliest primitive that the last edit touched, or nil.
	firstEdited *brushes.Primitive

	memo      *memo
	heights   *survey
	surveying *sync.Once
}

// Settings returns the planet's settings, for reading only.
func (s *Snapshot) Settings() *terrain.Planet { return s.generator.Planet() }

// Shape returns the planet's geometry.
func (s *Snapshot) Shape() *terrain.Shape { return s.generator.Shape() }

// Revision rises by one with each snapshot of a planet.
func (s *Snapshot) Revision() uint64 { return s.journal.revision }

// BrushCount returns how many brushes the planet was compiled from, disabled ones included.
func (s *Snapshot) BrushCount() int { return s.brushCount }

// Approximate reports whether any part of the planet is not final: a filter awaits baking, or an image is still loading.
func (s *Snapshot) Approximate() bool {
	pending, _ := s.brushes.Pending()
	return pending > 0 || s.generator.Approximate()
}

// Cells returns each biome cell's site and its biome, which is terrain.ByRings where the rings decide. The lists are shared.
func (s *Snapshot) Cells() (sites []terrain.Vec, biomes []uint8) {
	sites, _, biomes = s.generator.Cells()
	return sites, biomes
}

// CellsTakenBy lists the cells that a generation brush takes.
func (s *Snapshot) CellsTakenBy(b *brushes.Brush) []int { return b.CellsTaken(s.generator) }

// Climate returns a cell's climate.
func (s *Snapshot) Climate(cell int) terrain.Climate { return s.generator.Climate(cell) }

// successor starts the next snapshot as a copy of this one, with an empty journal entry to fill in.
func (s *Snapshot) successor() *Snapshot {
	next := *s
	next.journal, next.firstEdited = s.journal.successor(), nil
	next.heights, next.surveying = new(survey), new(sync.Once)
	return &next
}

func firstSnapshot(g *terrain.Generator, set *brushes.Set) *Snapshot {
	s := &Snapshot{
		brushes: set, journal: &journalEntry{revision: 1, changes: Changes{Everything: true}},
		memo: newMemo(), heights: new(survey), surveying: new(sync.Once), settingsKey: groundKey(g.Planet()),
	}
	s.setGenerator(g)
	return s
}
