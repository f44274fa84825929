package project

import (
	"context"
	"path/filepath"

	"example.com/planetview/internal/format/textureset"
	"example.com/planetview/terrain"
)

// Preloader copies and decodes files on another goroutine, so that the edit which then names them does not wait. A file
// that cannot be decoded is no error here: the edit marks it.
type Preloader struct {
	doc, fork *Document
	clamp     int                // the planet's texture_clamp
	decoded   []*terrain.Texture // the library does not keep them alive
}

// NewPreloader returns one for edits of this planet. Until Finish, one other goroutine may use it.
func (p *Planet) NewPreloader() *Preloader {
	return &Preloader{doc: p.doc, fork: p.doc.Fork(), clamp: p.Settings().TextureClamp}
}

// TextureSets decodes the maps that AddTextureSet will ask for.
func (l *Preloader) TextureSets(ctx context.Context, sets []textureset.Set, progress func(fraction float64)) error {
	maps := mapFiles(new(terrain.GroundMaterial))
	for i, set := range sets {
		for role, file := range set.Files {
			if err := ctx.Err(); err != nil {
				return err
			} else if file != "" {
				l.decode(l.fork.Reference(filepath.FromSlash(file)), maps[role])
			}
			progress(float64(i*len(maps)+role+1) / float64(len(sets)*len(maps)))
		}
	}
	return nil
}

func (l *Preloader) decode(reference string, m mapFile) {
	texture, _ := l.fork.library.Texture(reference, m.kind, max(l.clamp, 1))
	l.decoded = append(l.decoded, texture)
}

// File returns the reference of the file at path for the setting with a key. A stamp, a model or a material's map from
// outside the project's folder is first copied into it, and the last two are decoded.
func (l *Preloader) File(key, path string) (reference string, err error) {
	for _, m := range mapFiles(new(terrain.GroundMaterial)) {
		if m.key == key {
			if reference, err = l.fork.importInto("materials", path); err == nil {
				l.decode(reference, m)
			}
			return reference, err
		}
	}
	if key != "texture" && key != "mesh" {
		return l.fork.Reference(path), nil
	}
	if reference, err = l.fork.Import(path); err == nil && key == "mesh" {
		_, _ = l.fork.Model(reference)
	}
	return reference, err
}

// Finish gives the document what was decoded, and calls edit while that lasts. It runs on the document's goroutine.
func (l *Preloader) Finish(edit func()) {
	l.doc.library.Merge(l.fork.library)
	edit()
	l.decoded = nil
}
