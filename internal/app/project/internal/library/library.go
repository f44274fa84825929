// Package library finds and reads the images and meshes that a project names, each once.
//
// A reference is builtin:NAME, or a path with forward slashes that is absolute or relative to the library's folder.
package library

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"
	"weak"

	"example.com/planetview/assets"
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/fileinfo"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Library belongs to one goroutine.
type Library struct {
	folder Folder
	files  map[string]*file
	// decoded is the last image read, for the next channel or range of it.
	decoded struct {
		of    *file
		raw   field.Raw
		image *raster.Image
	}

	// Wake, if set, lets large heightmaps load in the background. It is called from there when one has.
	Wake     func()
	finished sync.Map // the *backgroundLoads that TakeLoaded has not yet reported

	deferral *deferral // nil unless Defer is in force
	pinning  bool
	pinned   []any // see Pin
}

// file is one reference as it was when first asked for.
type file struct {
	path    string      // on disk, in its true letter case
	info    fs.FileInfo // nil if it is missing or built in
	stamp   *field.Field
	openErr error // why it cannot be opened at all
	lastErr error // the error of its last use, or nil

	masks      map[maskKey]decoded[field.Field]
	heightmaps map[raster.Options]decoded[field.Map]
	traits     map[raster.Options]raster.Traits
	textures   map[textureKey]decoded[terrain.Texture]
	albedo     [3]*field.Field
	albedoErr  error
	model      modelResult
}

type maskKey struct {
	channel    string
	valueRange [2]float64
	hasRange   bool
	raw        field.Raw
	clamp      int
}

// decoded is an image that was made of a file, or why it could not be. The pointer is weak, so an image is freed once
// neither the document nor its history has it.
type decoded[T any] struct {
	image       weak.Pointer[T]
	err         error
	loneChannel string // of a heightmap
}

func (d decoded[T]) known() bool { return d.err != nil || d.image.Value() != nil }

// addUnknown copies the images of one map that another lacks.
func addUnknown[K comparable, T any](to, from map[K]decoded[T]) {
	for key, d := range from {
		if !to[key].known() {
			to[key] = d
		}
	}
}

// New returns an empty library.
func New(folder Folder) *Library {
	return &Library{folder: folder, files: map[string]*file{}}
}

// Fork returns a library for another goroutine, which starts with all that this one has read.
func (l *Library) Fork() *Library {
	fork := New(l.folder)
	for reference, f := range l.files {
		c := *f
		c.masks, c.heightmaps, c.traits = maps.Clone(f.masks), maps.Clone(f.heightmaps), maps.Clone(f.traits)
		c.textures = maps.Clone(f.textures)
		fork.files[reference] = &c
	}
	return fork
}

// Merge adds the files that only the fork has read, and what it has made of the others.
func (l *Library) Merge(fork *Library) {
	for reference, f := range fork.files {
		if own := l.files[reference]; own == nil {
			l.files[reference] = f
		} else if fileinfo.SameVersion(own.info, f.info) {
			addUnknown(own.masks, f.masks)
			addUnknown(own.heightmaps, f.heightmaps)
			addUnknown(own.textures, f.textures)
			if own.albedo[0] == nil {
				own.albedo, own.albedoErr = f.albedo, f.albedoErr
			}
			if own.model.model == nil && own.model.err == nil {
				own.model = f.model
			}
		}
	}
}

func (l *Library) file(reference string) *file {
	f := l.files[reference]
	if f != nil {
		return f
	}
	f = &file{
		masks: map[maskKey]decoded[field.Field]{}, heightmaps: map[raster.Options]decoded[field.Map]{},
		traits: map[raster.Options]raster.Traits{}, textures: map[textureKey]decoded[terrain.Texture]{},
	}
	l.files[reference] = f
	if name, ok := strings.CutPrefix(reference, setting.Builtin); ok {
		if f.stamp, ok = assets.Stamp(name); !ok {
			f.openErr = noSuchBuiltin("stamp", name, assets.StampNames())
		}
	} else {
		f.path, f.info, f.openErr = Find(l.folder.Resolve(reference))
	}
	return f
}

func noSuchBuiltin(kind, name string, names []string) error {
	return fmt.Errorf("there is no such built-in %s: choose from %s%s", kind, strings.Join(names, ", "), setting.Suggest(name, names))
}

func rawKey(raw *field.Raw) field.Raw {
	if raw == nil {
		return field.Raw{}
	}
	return *raw
}

func (l *Library) image(f *file, raw *field.Raw) (*raster.Image, error) {
	switch {
	case f.openErr != nil:
		return nil, f.openErr
	case f.stamp != nil:
		return raster.FromField(f.stamp), nil
	case l.decoded.of != f || l.decoded.raw != rawKey(raw):
		l.Release()
		image, err := raster.Read(f.path, raw)
		if err != nil {
			return nil, err
		}
		l.decoded.of, l.decoded.raw, l.decoded.image = f, rawKey(raw), image
	}
	return l.decoded.image, nil
}

// Release frees the image that was kept in case another mask is made of it.
func (l *Library) Release() { l.decoded.of, l.decoded.image = nil, nil }

// Mask returns the mask that a brush's texture settings ask for. Brushes that ask for the same share it.
func (l *Library) Mask(b *brushes.Brush, clamp int) (*field.Field, error) {
	f := l.file(b.Texture)
	key := maskKey{channel: b.TextureChannel, raw: rawKey(b.Raw), clamp: clamp}
	if b.TextureRange != nil {
		key.valueRange, key.hasRange = *b.TextureRange, true
	}
	known := f.masks[key]
	mask := known.image.Value()
	if mask == nil && known.err == nil {
		if l.defers(request{file: f, mask: key}, imageCost(f, b.Raw), func(fork *Library) { _, _ = fork.Mask(b, clamp) }) {
			return nil, ErrDeferred
		}
		image, err := l.image(f, b.Raw)
		if err == nil {
			mask, err = image.Mask(b.TextureChannel, b.TextureRange, clamp)
		}
		if err == nil {
			l.pin(mask, mask)
		}
		known = decoded[field.Field]{image: weak.Make(mask), err: err}
		f.masks[key] = known
	}
	f.lastErr = known.err
	return mask, known.err
}

// Albedo returns the red, green and blue of an image.
func (l *Library) Albedo(reference string) ([3]*field.Field, error) {
	f := l.file(reference)
	if f.albedo[0] == nil && f.albedoErr == nil {
		if l.defers(request{file: f, albedo: true}, imageCost(f, nil), func(fork *Library) { _, _ = fork.Albedo(reference) }) {
			return f.albedo, ErrDeferred
		}
		var image *raster.Image
		if f.info == nil {
			image, f.albedoErr = l.image(f, nil)
		} else {
			image, f.albedoErr = raster.ReadPicture(f.path)
		}
		if f.albedoErr == nil {
			f.albedo = image.Albedo()
			l.pin(f.albedo, f.albedo[:]...)
		}
	}
	f.lastErr = f.albedoErr
	return f.albedo, f.albedoErr
}

// Traits returns those of an image file, or none if it cannot be read or is built in.
func (l *Library) Traits(reference string, o raster.Options) raster.Traits {
	f := l.file(reference)
	traits, known := f.traits[o]
	if !known && f.info != nil {
		traits, _ = raster.ReadTraits(f.path, o) // reading the image reports the error
		f.traits[o] = traits
	}
	if lone := f.heightmaps[o].loneChannel; lone != "" {
		traits.TakenChannel, traits.BetterChannel = "luminance", lone
	}
	return traits
}

// LastError says why a reference could not be used when it was last asked for.
func (l *Library) LastError(reference string) error {
	if f := l.files[reference]; f != nil {
		return f.lastErr
	}
	return nil
}

// PathOf returns where a reference that has been asked for lies on disk, and "" for a built-in one.
func (l *Library) PathOf(reference string) string {
	if f := l.files[reference]; f != nil {
		return f.path
	}
	return ""
}

// Len returns the number of references asked for.
func (l *Library) Len() int { return len(l.files) }

// Paths lists every file asked for, the missing ones too.
func (l *Library) Paths() (paths []string) {
	for _, f := range l.files {
		if f.path != "" {
			paths = append(paths, f.path)
		}
	}
	return paths
}

// Invalidate drops cached files so that they are read again: all, or those whose size, time or identity on disk has
// changed. It reports whether it dropped any.
func (l *Library) Invalidate(all bool) (invalidated bool) {
	for reference, f := range l.files {
		if f.path == "" {
			continue
		}
		_, info, _ := Find(l.folder.Resolve(reference))
		if all || !fileinfo.SameVersion(info, f.info) {
			delete(l.files, reference)
			invalidated = true
		}
	}
	maps.DeleteFunc(l.files, func(_ string, f *file) bool { return l.lostSideFile(f) })
	return invalidated
}

// IsLFSPointer reports whether a file could not be read because Git LFS has not fetched it.
func IsLFSPointer(err error) bool { return errors.Is(err, raster.ErrLFSPointer) }
