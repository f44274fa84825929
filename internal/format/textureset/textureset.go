// Package textureset sorts image files into the maps of materials, by the names that ambientCG, Poly Haven and Substance
// give them: Rock030_2K-JPG_NormalGL.jpg, rock_face_nor_gl_2k.exr, Rock_Normal_OpenGL.png.
package textureset

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/planetview/internal/format/raster"
)

// Role is what a material uses an image for.
type Role int

// The roles.
const (
	Albedo Role = iota
	Normal
	Roughness
	Occlusion
	Height
	roleCount
)

func (r Role) String() string {
	return [...]string{"albedo", "normal", "roughness", "occlusion", "height"}[r]
}

// Convention is the way that a normal map's green points.
type Convention int

// The conventions, in order of preference.
const (
	OpenGL Convention = iota - 1 // up the image
	Unstated
	DirectX // down it
)

// A Set is the files of one material.
type Set struct {
	Name       string
	Files      [roleCount]string // by role; "" for a map that it lacks. A packed file has two roles
	Convention Convention        // as the normal map's name gives it
}

// An Unused is a file that is in no set.
type Unused struct{ File, Reason string }

var imageExtensions = raster.ReadExtensions(func(f *raster.Format) bool { return !f.NeedsLayout })

// IsImage reports whether a file's extension is that of an image.
func IsImage(file string) bool {
	return slices.Contains(imageExtensions, strings.ToLower(path.Ext(file)))
}

// IsAlbedo reports whether a file is named as a material's albedo.
func IsAlbedo(file string) bool {
	return IsImage(file) && slices.Contains(parse(file).kind.roles, Albedo)
}

// Match sorts files, given by paths with forward slashes. Those of one folder whose names start alike are a set, if one of
// them is an albedo or a normal map. A lone image whose name says nothing is an albedo.
func Match(files []string) (sets []Set, unused []Unused) {
	files = slices.Sorted(slices.Values(files))
	var names []name
	reasons := map[string]string{}
	for _, file := range files {
		if reasons[file] = "not an image"; IsImage(file) {
			names = append(names, parse(file))
		}
	}
	if len(names) == 1 && !names[0].known {
		names[0].kind, names[0].known = kind{roles: []Role{Albedo}}, true
	}
	var keys []string
	groups := map[string][]name{}
	for _, n := range names {
		switch key := strings.ToLower(n.folder + "/" + n.stem); {
		case !n.known:
			reasons[n.path] = "a preview, or its name does not say which map it is"
		case n.kind.roles == nil:
			reasons[n.path] = "a kind of map that the ground does not use"
		default:
			if groups[key] == nil {
				keys = append(keys, key)
			}
			groups[key], reasons[n.path] = append(groups[key], n), "it has no albedo or normal map of the same name"
		}
	}
	for _, key := range keys {
		set := choose(groups[key])
		if set.Files[Albedo] == "" && set.Files[Normal] == "" {
			continue
		}
		sets = append(sets, set)
		for _, n := range groups[key] {
			if reasons[n.path] = "another file has the same map"; slices.Contains(set.Files[:], n.path) {
				delete(reasons, n.path)
			}
		}
	}
	for _, file := range files {
		if reason, ok := reasons[file]; ok {
			unused = append(unused, Unused{file, reason})
		}
	}
	return sets, unused
}

// choose takes the best file for each role: a map of its own before a packed one, OpenGL's normals, the size nearest 2K,
// and the formats that are quickest to read.
func choose(group []name) Set {
	cost := func(n name) []int {
		format := slices.Index([]string{".jpeg", ".jpg", ".png"}, strings.ToLower(path.Ext(n.path)))
		return []int{n.kind.rank, int(n.convention), max(n.thousandsWide-2, 3*(2-n.thousandsWide)), -format}
	}
	slices.SortStableFunc(group, func(a, b name) int { return slices.Compare(cost(b), cost(a)) })
	set := Set{Name: group[0].stem}
	if set.Name == "" || strings.EqualFold(set.Name, "Default Material") { // Substance's name for an unnamed one
		set.Name = cmp.Or(group[0].folder, "Material")
	}
	letters := []rune(set.Name)
	set.Name = strings.ToUpper(string(letters[0])) + string(letters[1:])
	for _, n := range group { // the best comes last
		for _, role := range n.kind.roles {
			if set.Files[role] = n.path; role == Normal {
				set.Convention = n.convention
			}
		}
	}
	return set
}
