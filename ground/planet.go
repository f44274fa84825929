package ground

import (
	"fmt"
	"sync"
	"sync/atomic"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/compiled"
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// Planet is a world that can be edited. Each edit publishes a new Snapshot. It is safe for concurrent use.
type Planet struct {
	current atomic.Pointer[Snapshot]

	mutex    sync.Mutex        // held while a snapshot is made, and for the fields below
	sources  map[uint64]source // by serial
	edits    []Edit
	onChange func()
	baker    baker
}

// source is a brush with what it compiled to, which is nil for one that does nothing.
type source struct {
	brush     *brushes.Brush
	primitive *primitive.Primitive
}

// everywhere touches every ball.
var everywhere = []terrain.Ball{{Radius: 1e12}}

// Compile makes a planet from settings and brushes, none of which may change afterwards. The brushes must pass
// CheckBrush and have different serials. Filters are left to Exact or BakeInBackground.
func Compile(settings *terrain.Planet, list []*brushes.Brush) (*Planet, error) {
	if err := checkSettings(settings); err != nil {
		return nil, err
	}
	g := procedural.New(settings, nil)
	p := newPlanet(firstSnapshot(g, primitive.NewSet(g.Shape())))
	p.sources = make(map[uint64]source, len(list))
	first := p.Snapshot()
	if err := p.replaceBrushes(first, nil, list); err != nil {
		return nil, err
	}
	first.journal.changes, first.firstEdited = Changes{Everything: true}, nil
	return p, nil
}

func newPlanet(first *Snapshot) *Planet {
	p := &Planet{sources: map[uint64]source{}, baker: newBaker()}
	p.current.Store(first)
	return p
}

// CheckBrush lists everything that keeps a brush from being compiled for a planet. shape is that of the settings.
func CheckBrush(b *brushes.Brush, settings *terrain.Planet, shape *terrain.Shape) []terrain.Problem {
	return primitive.Check(b, settings, shape)
}

func checkSettings(settings *terrain.Planet) error {
	if problems := settings.Check(); problems != nil {
		return fmt.Errorf("planet %q: %w", settings.Name, problems[0])
	}
	return nil
}

// Snapshot returns the newest snapshot, without waiting.
func (p *Planet) Snapshot() *Snapshot { return p.current.Load() }

// OnChange sets the function that is called after each new snapshot, on the goroutine that made it.
func (p *Planet) OnChange(changed func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.onChange = changed
}

// publish makes the next snapshot with edit, unless that fails.
func (p *Planet) publish(edit func(next *Snapshot) error) error {
	changed, err := func() (func(), error) {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		next := p.Snapshot().successor()
		if err := edit(next); err != nil {
			return nil, err
		}
		p.current.Store(next)
		p.steerBaker()
		return p.onChange, nil
	}()
	if changed != nil {
		changed()
	}
	return err
}

// EditBrushes takes out some brushes and puts in others, as one revision. A changed brush is in both lists, with the
// same serial. The cost follows these brushes alone. After an error nothing has changed.
func (p *Planet) EditBrushes(removed, added []*brushes.Brush) error {
	return p.publish(func(next *Snapshot) error { return p.replaceBrushes(next, removed, added) })
}

func (p *Planet) replaceBrushes(next *Snapshot, removed, added []*brushes.Brush) error {
	gone := make(map[uint64]source, len(removed))
	for _, b := range removed {
		old, held := p.sources[b.Serial]
		if !held {
			return fmt.Errorf("the planet has no brush with serial %d to remove", b.Serial)
		}
		gone[b.Serial] = old
	}
	made, err := compileAll(added, next.generator())
	if err != nil {
		return err
	}
	if err := p.replaceSources(gone, made); err != nil {
		return err
	}
	next.brushCount += len(made) - len(gone)

	var out, in []*primitive.Primitive
	for _, now := range made {
		if old, held := gone[now.brush.Serial]; held && primitive.Same(old.primitive, now.primitive) {
			p.sources[now.brush.Serial] = source{now.brush, old.primitive} // renamed, say: the ground stays
			delete(gone, now.brush.Serial)
		} else if now.primitive != nil {
			in = append(in, now.primitive)
		}
	}
	for _, b := range removed {
		if old := gone[b.Serial].primitive; old != nil {
			out = append(out, old)
			delete(gone, b.Serial)
		}
	}
	next.take(next.brushes().Edit(out, in))
	return nil
}

func compileAll(list []*brushes.Brush, g *procedural.Generator) ([]source, error) {
	made := make([]source, len(list))
	for i, b := range list {
		p, err := primitive.Compile(b, g.Planet(), g.Shape())
		if err != nil {
			return nil, err
		}
		made[i] = source{b, p}
	}
	return made, nil
}

// replaceSources puts everything back if a serial turns out to be taken.
func (p *Planet) replaceSources(gone map[uint64]source, made []source) error {
	for serial := range gone {
		delete(p.sources, serial)
	}
	for i, now := range made {
		if _, taken := p.sources[now.brush.Serial]; !taken {
			p.sources[now.brush.Serial] = now
			continue
		}
		for _, undone := range made[:i] {
			delete(p.sources, undone.brush.Serial)
		}
		for serial, old := range gone {
			p.sources[serial] = old
		}
		return fmt.Errorf("two brushes have serial %d", now.brush.Serial)
	}
	return nil
}

// take puts an edited set into a snapshot that is not yet published, with all that follows from the edit.
func (s *Snapshot) take(set *primitive.Set, change primitive.Change) {
	compiled.Of(s).Brushes = set
	s.journal.changes.Regions = append(s.journal.changes.Regions, change.Regions...)
	if s.firstEdited == nil {
		s.firstEdited = change.First
	}
	if change.Sites == nil {
		return
	}
	if g, moved := set.ComposeCells(s.generator(), change.Sites); moved != nil {
		s.setGenerator(g)
		s.journal.changes.Regions = append(s.journal.changes.Regions, moved...)
		s.take(set.Outdate(moved))
	}
}
