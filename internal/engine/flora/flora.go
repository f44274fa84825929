// Package flora makes the built-in foliage meshes with their textures, and the simpler copies and impostors of any model.
//
// Sizes are metres and +Y is up. Each built-in mesh reaches a little below its origin, so that it meets sloping ground.
// Its leaves are two-sided cutout cards, whose normals are those of the crown and hold for both sides.
package flora

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// LOD is a level of detail.
type LOD int

// The levels of detail. Far has about a tenth of the triangles of Near, and the same outline. In a user's model with parts,
// Middle is Near without the detail that is finer than its radius over MiddleCells.
const (
	Near LOD = iota
	Middle
	Far
)

// MiddleCells is how many cells of the grid that Middle's vertices are merged on fit in a model's radius.
const MiddleCells = 32

// MaxForms is how many forms a built-in species has. A user's model has one.
const MaxForms = 3

// Names lists the built-in meshes in order, without setting.Builtin.
func Names() []string { return slices.Sorted(maps.Keys(builtIn)) }

// speciesOf returns a rule's built-in species, or nil if it has a model of its own or names none.
func speciesOf(rule *terrain.Foliage) *species {
	if rule.Model != nil {
		return nil
	}
	return builtIn[strings.TrimPrefix(strings.ToLower(rule.Mesh), setting.Builtin)]
}

type variant struct {
	species *species
	form    int
	lod     LOD
	tint    color
}

// maxCached bounds the cache, which dragging a colour picker would otherwise fill for ever.
const maxCached = 1024

var cache struct {
	sync.Mutex
	models map[variant]*terrain.Model
}

// Model returns the mesh that a rule scatters: its own, or the first form of a built-in one in its tint. It is nil if the
// rule has neither. Equal rules share a Model, which must not be changed.
func Model(rule *terrain.Foliage, lod LOD) *terrain.Model { return Form(rule, 0, lod) }

// Forms returns how many forms a rule's mesh has: 0 if it has no mesh.
func Forms(rule *terrain.Foliage) int {
	switch {
	case rule.Model != nil:
		return 1
	case speciesOf(rule) != nil:
		return MaxForms
	}
	return 0
}

// Form is Model for one of the rule's Forms.
func Form(rule *terrain.Foliage, form int, lod LOD) *terrain.Model {
	s := speciesOf(rule)
	switch {
	case s == nil && rule.Model != nil && lod != Near:
		return simplified(rule.Model, lod)
	case s == nil:
		return rule.Model
	}
	v := variant{s, form, lod, s.tintOf(rule)}
	cache.Lock()
	model := cache.models[v]
	cache.Unlock()
	if model != nil {
		return model
	}
	model = s.shape(form, lod).model(v.tint) // this may paint textures, which other rules should not wait for

	cache.Lock()
	defer cache.Unlock()
	if cache.models == nil || len(cache.models) >= maxCached {
		cache.models = map[variant]*terrain.Model{}
	}
	if cache.models[v] == nil {
		cache.models[v] = model
	}
	return cache.models[v]
}

// Radius returns that of the bounding sphere of a rule's mesh about its origin, in metres at scale 1.
func Radius(rule *terrain.Foliage) float64 {
	if s := speciesOf(rule); s != nil {
		return s.radius()
	}
	if rule.Model == nil {
		return 0
	}
	return infoOf(rule.Model).radius
}

// Reach returns the radius in metres, about its origin, of the bounding sphere of a rule's largest instance.
func Reach(rule *terrain.Foliage) float64 { return Radius(rule) * max(rule.Scale[0], rule.Scale[1]) }

// Prepare makes what drawing a rule needs, so that the first frame to draw it need not wait.
func Prepare(rule *terrain.Foliage) {
	Model(rule, Middle)
	ImpostorOf(rule)
}
