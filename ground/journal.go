package ground

import (
	"slices"

	"example.com/planetview/terrain"
)

// Changes says where two revisions of a planet differ. The zero value is no change to posts or foliage, though names,
// the looks of materials and the sky may differ.
type Changes struct {
	// Everything is set when the change has no bounds, or the journal no longer reaches back to the earlier revision.
	Everything bool
	// Regions holds the old and the new bounds of each edit, on the smooth surface.
	Regions []terrain.Ball
	// Foliage is set when foliage settings changed, so that it may differ anywhere.
	Foliage bool
}

// Touches reports whether posts within a ball, such as a chunk's, may have changed.
func (c Changes) Touches(b terrain.Ball) bool {
	return c.Everything || slices.ContainsFunc(c.Regions, b.Touches)
}

// journalLength is how many revisions back the journal reaches, at least.
const journalLength = 1024

// journalEntry is what one revision changed. Entries are immutable once their snapshot is published.
type journalEntry struct {
	revision uint64
	changes  Changes
	previous *journalEntry
	length   int // of the chain behind it
}

func (e *journalEntry) successor() *journalEntry {
	previous := e
	if e.length >= 2*journalLength {
		previous = e.shortened(journalLength)
	}
	return &journalEntry{revision: e.revision + 1, previous: previous, length: previous.length + 1}
}

// shortened copies the chain's newest entries, which lets the older ones go.
func (e *journalEntry) shortened(length int) *journalEntry {
	kept := &journalEntry{revision: e.revision, changes: e.changes, length: length}
	if length > 0 {
		kept.previous = e.previous.shortened(length - 1)
	}
	return kept
}

// ChangesSince returns all that changed after an earlier revision, up to this snapshot.
func (s *Snapshot) ChangesSince(revision uint64) (all Changes) {
	for e := s.journal; e.revision != revision; e = e.previous {
		if e.revision < revision || e.changes.Everything {
			return Changes{Everything: true, Foliage: true}
		}
		all.Regions, all.Foliage = append(all.Regions, e.changes.Regions...), all.Foliage || e.changes.Foliage
		if e.revision == revision+1 {
			break
		}
		if e.previous == nil {
			return Changes{Everything: true, Foliage: true}
		}
	}
	return all
}
