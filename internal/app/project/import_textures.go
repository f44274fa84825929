package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/textureset"
	"example.com/planetview/terrain"
)

// GatherTextures finds the materials in some folders, zip archives and image files, for AddTextureSet. Maps from outside
// the folder of the project at projectPath are copied into materials/NAME/ there, and no file is ever replaced. An untitled
// project, whose path is "", uses them where they are, and unpacks an archive beside itself. Any goroutine may call it.
func GatherTextures(ctx context.Context, projectPath string, paths []string) ([]textureset.Set, []textureset.Unused, error) {
	source, err := textureset.Open(ctx, paths)
	if err != nil {
		return nil, nil, err
	}
	defer source.Close()
	home := library.FolderOf(projectPath)
	sets, unused := textureset.Match(source.Files)
	for i := range sets {
		for role, file := range sets[i].Files {
			var folder string
			archive := source.Archive(file)
			switch {
			case ctx.Err() != nil:
				return nil, nil, ctx.Err()
			case file == "" || archive == "" && (projectPath == "" || home.Contains(library.Absolute(file))):
				continue
			case projectPath == "":
				folder = strings.TrimSuffix(archive, filepath.Ext(archive))
			default:
				if folder = home.Resolve("materials/" + notInFolderNames.ReplaceAllString(sets[i].Name, "_")); !home.Contains(folder) {
					return nil, nil, fmt.Errorf("%s leads out of the project's folder", folder)
				}
			}
			data, err := source.Read(file)
			if err == nil {
				file, err = writeCopy(folder, path.Base(file), data)
			}
			if err != nil {
				return nil, nil, err
			}
			sets[i].Files[role] = filepath.ToSlash(file)
		}
	}
	return sets, unused, nil
}

var notInFolderNames = regexp.MustCompile(`[^\pL\pN]+`)

// writeCopy returns the path of a file in a folder that has this content, and this name or a numbered one.
func writeCopy(folder, name string, data []byte) (string, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		target := filepath.Join(folder, numbered(stem(name), "-", n)+filepath.Ext(name))
		if hasContent(target, data) {
			return target, nil
		} else if err := atomicfile.WriteNew(target, data); !errors.Is(err, fs.ErrExist) {
			return target, err
		}
	}
}

// AddTextureSet adds a material of a set's files, and returns the name that it got. If the normal map's name does not say
// which way its green points, its texels do.
func (p *Planet) AddTextureSet(set textureset.Set) (name string, err error) {
	m := terrain.NewGroundMaterial()
	m.Name, m.NormalDirectX = set.Name, set.Convention == textureset.DirectX
	for role, reference := range []*string{&m.Albedo, &m.Normal, &m.Roughness, &m.Occlusion, &m.Height} {
		if file := set.Files[role]; file != "" {
			*reference = p.doc.Reference(filepath.FromSlash(file))
		}
	}
	p.doc.Begin("Add material")
	if name, err = p.AddMaterial(m); err == nil && set.Convention == textureset.Unstated {
		i := p.Settings().MaterialIndex(name)
		if normal := p.Settings().Materials[i].Maps.Normal; normal != nil && textureset.ConventionOf(normal) == textureset.DirectX {
			settings := setting.Clone(p.Settings())
			settings.Materials[i].NormalDirectX = true
			err = p.SetSettings("Add material", settings)
		}
	}
	if err != nil {
		p.doc.Cancel()
		return "", err
	}
	return name, p.doc.End()
}
