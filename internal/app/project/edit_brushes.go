package project

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// NewID returns an id that no brush or prop of the planet has, made of the bits that random gives. It is long enough that two
// artists do not draw the same one.
func (p *Planet) NewID(random func() uint64) string {
	const alphabet = "0123456789abcdefghjkmnpqrstvwxyz"
	for {
		var id [10]byte
		bits := random()
		for i := range id {
			id[i], bits = alphabet[bits%32], bits/32
		}
		if p.BrushByID(string(id[:])) == nil && p.PropByID(string(id[:])) == nil {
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
	return ps.brushEditor().insert(list)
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
	return p.change(label, func(ps *planetState) error { return ps.brushEditor().replace(list) })
}
