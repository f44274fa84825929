package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/internal/app/project/internal/library"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/format/gltf/model"
)

// IsModel reports whether a file is named as a glTF file is.
func IsModel(path string) bool {
	return slices.Contains([]string{".glb", ".gltf"}, strings.ToLower(filepath.Ext(path)))
}

// importModel copies a model and its side files, which keep their places relative to it. They go into models/, so that the
// models of one pack share their textures, or into a folder within it if other files there have the same names.
func (d *Document) importModel(path string) (reference string, err error) {
	files, own, err := modelFiles(path)
	if err != nil {
		return "", err
	}
	home := library.FolderOf(d.storage.path)
	folder := home.Resolve("models")
	for n := 1; !fitsInto(folder, files); n++ {
		folder = filepath.Join(home.Resolve("models"), numbered(stem(path), "-", n))
	}
	for name, data := range files {
		target := filepath.Join(folder, name)
		if hasContent(target, data) {
			continue
		}
		for dir := filepath.Dir(target); len(dir) > len(home); dir = filepath.Dir(dir) {
			if _, err := os.Lstat(dir); err == nil && !home.Contains(dir) {
				return "", fmt.Errorf("%s leads out of the project's folder", dir)
			}
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return "", err
		}
		if err := atomicfile.WriteNew(target, data); err != nil {
			return "", err
		}
	}
	return d.Reference(filepath.Join(folder, own)), nil
}

// modelFiles reads a model and its side files. Their names, of which own is the model's, start from the nearest folder
// that holds them all. A side file that is missing is left out, and a damaged model has none: using it says what is wrong.
func modelFiles(path string) (files map[string][]byte, own string, err error) {
	paths, root := []string{path}, filepath.Dir(path)
	names, _ := model.SideFiles(path)
	for _, name := range names {
		side := library.SideFilePath(path, name)
		if _, _, err := library.Find(side); err == nil {
			paths = append(paths, side)
			for !filepath.IsLocal(library.Folder(root).Reference(side)) && root != filepath.Dir(root) {
				root = filepath.Dir(root)
			}
		}
	}
	files = map[string][]byte{}
	for _, file := range paths {
		if files[library.Folder(root).Reference(file)], err = os.ReadFile(library.TrueCase(file)); err != nil {
			return nil, "", err
		}
	}
	return files, library.Folder(root).Reference(path), nil
}

// fitsInto reports whether each file either is in a folder already or has a name that is free there.
func fitsInto(folder string, files map[string][]byte) bool {
	for name, data := range files {
		target := filepath.Join(folder, name)
		if _, err := os.Lstat(target); err == nil && !hasContent(target, data) {
			return false
		}
	}
	return true
}
