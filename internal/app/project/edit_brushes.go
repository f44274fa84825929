package project

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/brushtable"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

var errTooManyBrushes = errors.New("a planet has more than the limit of 1,000,000 brushes")

// NewID returns an id that no brush of the planet has, made of the bits that random gives. It is long enough that two
// artists do not draw the same one.
func (p *Planet) NewID(random func() uint64) string {
	const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	for {
		var id [10]byte
		bits := random()
		for i := range id {
			id[i], bits = alphabet[bits%32], bits/32
		}
		if p.BrushByID(string(id[:])) == nil {
			return string(id[:])
		}
	}
}

// NextPriority returns the priority that puts a brush on top of all others.
func (p *Planet) NextPriority() float64 { return priorityAbove(p.last.brushes.TopPriority()) }

func priorityAbove(priority float64) float64 {
	return max(priority+1, math.Nextafter(priority, math.MaxFloat64))
}

// validatedBrush returns a normalised, checked copy of a brush with its images loaded. old is the brush that it replaces,
// whose mask it may reuse, or nil.
func (ps *planetState) validatedBrush(given, old *brushes.Brush) (*brushes.Brush, error) {
	b := setting.Clone(given)
	setting.Normalize(b)
	b.Texture = library.NormalizeReference(b.Texture)
	for i := range b.Layers {
		b.Layers[i].File, b.Layers[i].Image = library.NormalizeReference(b.Layers[i].File), nil
	}
	if err := problemsError(ps.checkBrush(b)); err != nil {
		return nil, err
	}
	doc := ps.handle.doc
	for i := range b.Layers {
		// A fork of the editor's document must be able to edit a brush whose image was missing already.
		file := b.Layers[i].File
		named := old != nil && slices.ContainsFunc(old.Layers, func(l terrain.Layer) bool { return l.File == file })
		if err := doc.loadBrushLayer(&b.Layers[i]); err != nil && !doc.options.Editor && !named {
			return nil, fmt.Errorf("layer[%d].file: %q: %w", i, file, err)
		}
	}
	switch {
	case b.Texture == "":
		b.Mask = nil
	case old != nil && sameTexture(b, old):
		b.Mask = old.Mask
	default:
		var err error
		if b.Mask, err = doc.library.Mask(b, ps.settings.TextureClamp); err != nil && !doc.options.Editor {
			return nil, fmt.Errorf("texture: %q: %w", b.Texture, err)
		}
	}
	return b, nil
}

func sameTexture(a, b *brushes.Brush) bool {
	return a.Texture == b.Texture && a.TextureChannel == b.TextureChannel &&
		setting.Equal(a.TextureRange, b.TextureRange) && setting.Equal(a.Raw, b.Raw)
}

// insert adds brushes with the priorities that they have.
func (ps *planetState) insert(list []*brushes.Brush) ([]*brushes.Brush, error) {
	if ps.brushes.Len()+len(list) > maxBrushes {
		return nil, errTooManyBrushes
	}
	p := ps.handle
	added, entries, ids := make([]*brushes.Brush, len(list)), make([]brushtable.Entry, len(list)), map[string]bool{}
	for i, given := range list {
		b, err := ps.validatedBrush(given, nil)
		if err != nil {
			return nil, err
		}
		for b.ID == "" || ids[b.ID] || p.BrushByID(b.ID) != nil {
			b.ID = p.NewID(rand.Uint64)
		}
		p.lastSerial++
		b.Serial, ids[b.ID] = p.lastSerial, true
		added[i], entries[i] = b, brushtable.Entry{Brush: b, FileID: ps.fileIDOf(b.Group)}
	}
	ps.brushes = ps.brushes.With(entries...)
	return added, nil
}

// insertOnTop adds brushes on top of all others, in the order given.
func (ps *planetState) insertOnTop(list []*brushes.Brush) ([]*brushes.Brush, error) {
	raised, priority := make([]*brushes.Brush, len(list)), ps.brushes.TopPriority()
	for i, b := range list {
		c := *b
		priority = priorityAbove(priority)
		c.Priority, raised[i] = priority, &c
	}
	return ps.insert(raised)
}

// Add puts copies of brushes on top of all others, and returns the copies. One without an id, or with one that is
// taken, gets a random id.
func (p *Planet) Add(label string, list ...*brushes.Brush) ([]*brushes.Brush, error) {
	return p.add(label, list, (*planetState).insertOnTop)
}

// Insert is Add, except that the brushes keep their priorities.
func (p *Planet) Insert(label string, list ...*brushes.Brush) ([]*brushes.Brush, error) {
	return p.add(label, list, (*planetState).insert)
}

func (p *Planet) add(label string, list []*brushes.Brush, put func(*planetState, []*brushes.Brush) ([]*brushes.Brush, error)) (added []*brushes.Brush, err error) {
	err = p.change(label, func(ps *planetState) (err error) {
		added, err = put(ps, list)
		return err
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// Replace puts copies of brushes in place of those with their serials.
func (p *Planet) Replace(label string, list ...*brushes.Brush) error {
	return p.change(label, func(ps *planetState) error { return ps.replace(list) })
}

func (ps *planetState) replace(list []*brushes.Brush) error {
	var entries []brushtable.Entry
	renamed := map[string]bool{}
	for _, given := range list {
		old := ps.brushes.Get(given.Serial)
		if old.Brush == nil {
			return errors.New("the brush is no longer on the planet")
		}
		b, err := ps.validatedBrush(given, old.Brush)
		if err != nil {
			return err
		}
		if b.ID != old.Brush.ID {
			if b.ID == "" {
				return errors.New("id: a brush that has an id cannot lose it")
			} else if renamed[b.ID] || ps.handle.BrushByID(b.ID) != nil {
				return fmt.Errorf("id: another brush already has the id %q", b.ID)
			}
			renamed[b.ID] = true
		}
		entry := brushtable.Entry{Brush: b, FileID: old.FileID}
		if b.Group != old.Brush.Group {
			entry.FileID = ps.fileIDOf(b.Group)
		}
		if !setting.Equal(b, old.Brush) {
			entries = append(entries, entry)
		}
	}
	ps.put(entries)
	return nil
}

// put stores entries whose brushes are not yet shared. Brushes without an id apply in file order, so those that change
// file get ids, which keep them in order among themselves.
func (ps *planetState) put(entries []brushtable.Entry) {
	slices.SortStableFunc(entries, func(a, b brushtable.Entry) int { return cmp.Compare(a.Brush.Serial, b.Brush.Serial) })
	prefix := ""
	for i, e := range entries {
		if e.Brush.ID == "" && e.FileID != ps.brushes.Get(e.Brush.Serial).FileID {
			if prefix == "" {
				prefix = "zz" + ps.handle.NewID(deterministicRand(ps))[:6]
			}
			for n := 0; e.Brush.ID == "" || ps.handle.BrushByID(e.Brush.ID) != nil; n++ {
				e.Brush.ID = numbered(fmt.Sprintf("%s%07d", prefix, i), "-", n+1)
			}
		}
	}
	ps.brushes = ps.brushes.With(entries...)
}

// deterministicRand returns random bits seeded from the document's state, so that a script gives the same ids on every
// run.
func deterministicRand(ps *planetState) func() uint64 {
	return rand.NewPCG(ps.handle.doc.revision, ps.handle.lastSerial).Uint64
}

// rewrite replaces brushes with copies that change has changed.
func (ps *planetState) rewrite(list []*brushes.Brush, change func(*brushes.Brush)) error {
	copies := make([]*brushes.Brush, len(list))
	for i, b := range list {
		copies[i] = setting.Clone(b)
		change(copies[i])
	}
	return ps.replace(copies)
}

// Remove deletes brushes. Serials that name none are passed over.
func (p *Planet) Remove(serials ...uint64) error {
	list := p.inOrder(serials)
	return p.change(undoLabel("Delete", list), func(ps *planetState) error {
		ps.remove(list)
		return nil
	})
}

func (ps *planetState) remove(list []*brushes.Brush) {
	serials := make([]uint64, len(list))
	for i, b := range list {
		serials[i] = b.Serial
	}
	slices.Sort(serials)
	ps.brushes = ps.brushes.Without(serials...)
}

func undoLabel(verb string, list []*brushes.Brush) string {
	if len(list) == 1 {
		return verb + " brush"
	}
	return fmt.Sprintf("%s %d brushes", verb, len(list))
}

// Duplicate adds copies of brushes on top of all others, and returns them.
func (p *Planet) Duplicate(serials ...uint64) ([]*brushes.Brush, error) {
	list := p.inOrder(serials)
	return p.Add(undoLabel("Duplicate", list), list...)
}

// MoveTo takes brushes to the same places on another planet, and returns them as they are there. A biome that they
// need goes with them, as one that is not natural.
func (p *Planet) MoveTo(to *Planet, serials ...uint64) ([]*brushes.Brush, error) {
	list := p.inOrder(serials)
	if to == p || list == nil {
		return list, nil
	}
	from, err := p.editableCopy()
	if err != nil {
		return nil, err
	}
	target, err := to.editableCopy()
	if err != nil {
		return nil, err
	}
	for _, b := range list {
		if _, unknown := findBiome(target.settings, b.Biome); b.Biome != "" && unknown != nil {
			if _, err := target.addBiome(from.settings.Biomes[from.settings.BiomeIndex(b.Biome)]); err != nil {
				return nil, err
			}
		}
	}
	moved, err := target.insertOnTop(list)
	if err != nil {
		return nil, err
	}
	from.remove(list)
	return moved, p.doc.edit(undoLabel("Move", list)+" to "+target.settings.Name, p.doc.current.with(from, target))
}
