package ground

import (
	"sync/atomic"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
)

// Snapshot is a planet at one revision. It is immutable and safe for concurrent use.
type Snapshot struct {
	world   *pipeline.World
	props   *prop.Set
	journal *journalEntry

	chunkRanges *lru.Cache[terrain.ChunkID, heightSpan] // each counts as 1
	extremes    *extremes
	// latestExtremes is shared by a planet's snapshots, so that each can start from the last search.
	latestExtremes *atomic.Pointer[extremes]
}

func firstSnapshot(world pipeline.World) *Snapshot {
	return &Snapshot{
		world: &world, props: prop.NewSet(world.Shape()), journal: &journalEntry{revision: 1, changes: Changes{Everything: true}},
		extremes: new(extremes), latestExtremes: new(atomic.Pointer[extremes]), chunkRanges: newChunkRanges(),
	}
}

// successor starts the next snapshot as a copy of this one, with an empty journal entry to fill in.
func (s *Snapshot) successor() *Snapshot {
	return &Snapshot{
		world: new(s.world.Next()), props: s.props, journal: s.journal.successor(), extremes: new(extremes), latestExtremes: s.latestExtremes,
		chunkRanges: newChunkRanges(),
	}
}

// Settings returns the planet's settings, for reading only.
func (s *Snapshot) Settings() *terrain.Planet { return s.world.Settings() }

// Shape returns the planet's geometry.
func (s *Snapshot) Shape() *terrain.Shape { return s.world.Shape() }

// Revision rises by one with each snapshot of a planet.
func (s *Snapshot) Revision() uint64 { return s.journal.revision }

// BrushCount returns how many brushes the planet was compiled from, disabled ones included.
func (s *Snapshot) BrushCount() int { return s.world.BrushCount }

// Approximate reports whether any part of the planet is not final: a bake is pending, or an image is
// still loading.
func (s *Snapshot) Approximate() bool { return s.world.Approximate() }

// PendingStages lists the planet-wide stages that await their full bake, in the order in which they are baked, by their
// keys in the settings, such as "climate" and "drainage". Planet.Baking counts these and the filters.
func (s *Snapshot) PendingStages() []string { return s.world.PendingStages() }

// BakeCost estimates, to a factor of about two, the seconds that Planet.Exact would take on one core and the bytes
// that it would take at its peak.
func (s *Snapshot) BakeCost() (seconds, bytes float64) { return s.world.BakeCost() }

// DetailLevels lists, in rising order, the levels above 0 at which some brush that reaches into a ball first shows.
// Only there can the ground differ from the level before by more than its posts' spacing explains.
func (s *Snapshot) DetailLevels(b terrain.Ball) []int { return s.world.Brushes.DetailLevels(b) }

// CellCount returns how many Voronoi cells the biome map has.
func (s *Snapshot) CellCount() int {
	sites, _, _ := s.world.Generator.Cells()
	return len(sites)
}

// Cell returns the site of one of the biome map's cells, on the smooth surface, and the climate that picks its biome.
func (s *Snapshot) Cell(cell int) (site terrain.Vec, climate terrain.Climate) {
	sites, _, _ := s.world.Generator.Cells()
	return sites[cell], s.world.Generator.Climate(cell)
}

// CellsTaken lists the cells that a brush would take as a generation brush, whatever later brushes do. With the climate
// layout it takes its own outline, and no cell.
func (s *Snapshot) CellsTaken(b *brushes.Brush) []int {
	if s.Settings().BiomeMap.Layout == terrain.ClimateLayout {
		return nil
	}
	return brush.CellsTaken(b, s.world.Generator)
}
