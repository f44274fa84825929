package project

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project/internal/brushtable"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Rebuild reads every image again and recompiles every planet. If an image has changed, that is one undo step.
func (d *Document) Rebuild() error {
	d.library.Invalidate(true)
	for _, ps := range d.current.planets {
		ps.handle.compiledFrom.settings = nil
	}
	_, err := d.reloadImages("Rebuild")
	return cmp.Or(d.compileChanges(), err)
}

// Mask returns the mask that a brush would have on the planet, or nil if it names no image.
func (p *Planet) Mask(b *brushes.Brush) (*field.Field, error) {
	if b.Texture == "" {
		return nil, nil
	}
	return p.doc.library.Mask(b, p.Settings().TextureClamp)
}

// reloadImages reads again the files that the library has invalidated. One that cannot be read keeps its last content,
// and the error says why.
func (d *Document) reloadImages(label string) (changed bool, err error) {
	planets := slices.Clone(d.current.planets)
	for i, old := range planets {
		ps := *old
		err = cmp.Or(err, ps.reloadMasks())
		settings := setting.Clone(ps.settings)
		for _, use := range fileUses(settings) {
			if failure := use.load(d.library); failure != nil {
				err = cmp.Or(err, fmt.Errorf("%s: %w", *use.reference, failure))
			}
		}
		if !reflect.DeepEqual(contents(settings), contents(ps.settings)) {
			ps.settings = settings
		}
		if ps.settings != old.settings || ps.brushes != old.brushes {
			planets[i], changed = &ps, true
		}
	}
	d.library.Release()
	d.revision++ // FileProblem may have changed
	if changed {
		err = cmp.Or(d.step(label, d.current.withPlanets(planets)), err)
	}
	return changed, err
}

// reloadMasks gives each brush the mask that the library now has for it.
func (ps *planetState) reloadMasks() (err error) {
	var entries []brushtable.Entry
	for e := range ps.brushes.All() {
		if e.Brush.Texture == "" {
			continue
		}
		mask, failure := ps.handle.doc.library.Mask(e.Brush, ps.settings.TextureClamp)
		if old := e.Brush.Mask; failure != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", e.Brush.Texture, failure))
		} else if old == nil || old != mask && old.Hash() != mask.Hash() {
			b := *e.Brush
			b.Mask, e.Brush = mask, &b
			entries = append(entries, e)
		}
	}
	ps.brushes = ps.brushes.With(entries...)
	return err
}

// content is what the files of a planet's settings hold, with each image as its hash.
type content struct {
	images     [][sha256.Size]byte
	placements []*field.Placement
	previews   []uintptr // by address, since equal previews may come from different images
	models     []*terrain.Model
}

func contents(p *terrain.Planet) (c content) {
	add := func(f *field.Field) {
		var hash [sha256.Size]byte
		if f != nil {
			hash = f.Hash()
		}
		c.images = append(c.images, hash)
	}
	for _, layer := range allLayers(p) {
		if layer.Image != nil {
			add(layer.Image.Field)
			c.placements = append(c.placements, layer.Image.Placement)
		}
		if isApproximate(layer) {
			c.previews = append(c.previews, reflect.ValueOf(layer.Image).Pointer())
		}
	}
	for i := range p.Biomes {
		for _, channel := range p.Biomes[i].Material.AlbedoImage {
			add(channel)
		}
		for _, foliage := range p.Biomes[i].Foliage {
			c.models = append(c.models, foliage.Model)
		}
	}
	return c
}
