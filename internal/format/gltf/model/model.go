// Package model reads a glTF 2.0 file, .glb or .gltf, as one triangle mesh with its materials and textures.
package model

import (
	"errors"
	"fmt"

	"github.com/qmuntal/gltf"

	"example.com/planetview/terrain"
)

// The limits on a file. A model is drawn many times, so a useful one is far below them.
const (
	maxBytes    = 4 << 30
	maxElements = 1 << 24 // vertices, or indices
	maxNodes    = 1 << 16 // visits to nodes, which also ends a cycle
)

// Locate returns the path on disk of a side file: a buffer or an image that a model names. The name has forward slashes,
// and is relative to the model's folder.
type Locate func(name string) (path string, err error)

// Read flattens the file's default scene, at rest, to one mesh that has a part for each material. A texture that cannot be
// read is left out, and has an entry in warnings.
func Read(path string, locate Locate) (mesh *terrain.Model, warnings []error, err error) {
	// The glTF library follows the file's indices unchecked, and so does this package.
	defer func() {
		if cause := recover(); cause != nil {
			mesh, warnings, err = nil, nil, fmt.Errorf("the glTF file is damaged (%v)", cause)
		}
	}()
	doc, size, err := readDocument(path)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{doc: doc, locate: locate, accessors: map[int]*values{}, images: map[int]*decodedImage{}, unread: map[int]bool{}}
	if err := r.loadBuffers(size); err != nil {
		return nil, nil, err
	}
	if err := r.scene(); err != nil {
		return nil, nil, err
	}
	if len(r.parts) == 0 {
		return nil, nil, errors.New("the glTF file has no triangles")
	}
	return join(r.parts), r.warnings, nil
}

type reader struct {
	doc    *gltf.Document
	locate Locate

	accessors map[int]*values
	images    map[int]*decodedImage
	unread    map[int]bool // the images that are missing or damaged
	parents   map[int]int  // of each node that has one
	warnings  []error

	parts                     []*part
	visits, vertices, indices int // so far
}
