package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/atomicfile"
	"example.com/planetview/internal/project/internal/library"
	"example.com/planetview/internal/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// fileUse is a setting of a planet that names a file.
type fileUse struct {
	key       string // such as "biome[2].material.albedo"
	reference *string
	// load puts the file's content beside the reference. If it cannot, the content stays as it is.
	load func(*library.Library) error
	// unload takes the content away.
	unload func()
}

// fileUses lists the settings of a planet that can name a file, whether or not they do.
func fileUses(p *terrain.Planet) (uses []fileUse) {
	addLayers := func(prefix string, layers []terrain.Layer) {
		for i := range layers {
			layer := &layers[i]
			uses = append(uses, use(fmt.Sprintf("%slayer[%d].file", prefix, i), &layer.File, &layer.Image, func(l *library.Library) (*field.Map, error) {
				if layer.Kind != terrain.Heightmap {
					return nil, nil
				}
				return l.Heightmap(layer.File, layer.Raw)
			}))
		}
	}
	addLayers("", p.Layers)
	for i := range p.Biomes {
		prefix, material := fmt.Sprintf("biome[%d].", i), &p.Biomes[i].Material
		addLayers(prefix, p.Biomes[i].Layers)
		uses = append(uses, use(prefix+"material.albedo", &material.Albedo, &material.AlbedoImage, func(l *library.Library) ([3]*field.Field, error) {
			return l.Albedo(material.Albedo)
		}))
		for j := range p.Biomes[i].Foliage {
			foliage := &p.Biomes[i].Foliage[j]
			uses = append(uses, use(fmt.Sprintf("%sfoliage[%d].mesh", prefix, j), &foliage.Mesh, &foliage.Model, func(l *library.Library) (*terrain.Model, error) {
				return l.Model(foliage.Mesh)
			}))
		}
	}
	return uses
}

func use[T any](key string, reference *string, content *T, read func(*library.Library) (T, error)) fileUse {
	return fileUse{
		key: key, reference: reference, unload: func() { *content = *new(T) },
		load: func(l *library.Library) error {
			if *reference == "" {
				return nil
			}
			value, err := read(l)
			if err == nil {
				*content = value
			}
			return err
		},
	}
}

// Reference returns what a setting has to hold to name the file at path.
func (d *Document) Reference(path string) string {
	if strings.HasPrefix(path, setting.Builtin) {
		return path
	}
	return d.folder.Reference(library.Absolute(path))
}

// Resolve returns the system's path of the file that a setting names. A built-in name stays as it is.
func (d *Document) Resolve(reference string) string { return d.folder.Resolve(reference) }

// Uses reports whether the file at path is the project, or one that it includes or takes an image or a mesh from.
func (d *Document) Uses(path string) bool {
	path = library.Absolute(path)
	same := func(own string) bool { return sameFile(own, path) }
	return slices.ContainsFunc(d.Files(), same)
}

// Files lists the paths of the project and of its includes, images and meshes.
func (d *Document) Files() []string {
	return slices.AppendSeq(d.library.Paths(), maps.Keys(d.store.disk))
}

// Owns reports whether a reference stays within the project: it is built in, already in use, or in the project's folder.
func (d *Document) Owns(reference string) bool {
	reference = library.Tidy(reference)
	return strings.HasPrefix(reference, setting.Builtin) || d.library.PathOf(reference) != "" ||
		library.FolderOf(d.store.path).Holds(library.TrueCase(d.Resolve(reference)))
}

// FileProblem says why an image or mesh that a setting names is not there, or returns nil.
func (d *Document) FileProblem(reference string) error { return d.library.Fault(reference) }

// MaskBits returns the size of a sample in a brush's image, or 0 if it has none. Eight bits show as terraces.
func (d *Document) MaskBits(b *brushes.Brush) int { return d.library.Bits(b.Texture) }

// Import returns the reference of a file, which it first copies into stamps/ beside the project if it lies outside the
// project's folder. An untitled project has no folder, and refers to the file where it is.
func (d *Document) Import(path string) (reference string, err error) {
	home := library.FolderOf(d.store.path)
	if strings.HasPrefix(path, setting.Builtin) || d.store.untitled || home.Holds(library.Absolute(path)) {
		return d.Reference(path), nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	stamps := home.Resolve("stamps")
	if !home.Holds(stamps) {
		return "", fmt.Errorf("%s leads out of the project's folder", stamps)
	}
	if err := os.MkdirAll(stamps, 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		target := filepath.Join(stamps, numbered(stem(path), "-", n)+filepath.Ext(path))
		if holdsBytes(target, data) {
			return d.Reference(target), nil
		} else if err := atomicfile.WriteNew(target, data); !errors.Is(err, fs.ErrExist) {
			return d.Reference(target), err
		}
	}
}

// holdsBytes reports whether path is a plain file with exactly this content.
func holdsBytes(path string, data []byte) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	there, err := os.ReadFile(path)
	return err == nil && bytes.Equal(there, data)
}

// numbered gives "name", "name 2", "name 3" and so on.
func numbered(name, separator string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s%s%d", name, separator, n)
}
