// Command materialgen generates the maps of the built-in materials, as the JPEG files that package assets describes.
//
//	materialgen DIR [NAME...]
//
// A recipe models a patch of ground in metres: it lays a base, and adds stones, blades and leaves one by one through a
// depth buffer. Normals and occlusion then follow from the heights. Everything wraps at the edges, so the maps tile.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"

	"example.com/planetview/internal/base/builtin"
)

// side is the width and the height of a map, in texels.
const side = 512

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: materialgen DIR [NAME...]")
		os.Exit(2)
	}
	names := os.Args[2:]
	if len(names) == 0 {
		names = builtin.Names()
	}
	for _, name := range names {
		if err := write(os.Args[1], name); err != nil {
			fmt.Fprintln(os.Stderr, "materialgen:", err)
			os.Exit(1)
		}
	}
}

func write(dir, name string) error {
	material, err := builtin.Find(name)
	if err != nil {
		return err
	}
	albedo, surface := generate(material)
	if err := writeJPEG(filepath.Join(dir, material.Name+".jpg"), albedo, 88); err != nil {
		return err
	}
	return writeJPEG(filepath.Join(dir, material.Name+"_surface.jpg"), surface, 68)
}

func writeJPEG(path string, picture image.Image, quality int) error {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: quality}); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
