// Package flora makes the built-in foliage meshes, and simplifies users' for the distance.
//
// Sizes are metres and +Y is up. Each built-in mesh reaches a little below its origin, so that it meets sloping ground, and is
// closed or has both sides, so that back faces may be culled. A vertex's alpha is 255 on leaves, which let light
// through, and 0 on wood and stone.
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

// The levels of detail. Far has about a tenth of the triangles of Near, and the same outline. Middle is Near without the
// detail that is finer than its radius over MiddleCells; only a model with parts has one of its own.
const (
	Near LOD = iota
	Middle
	Far
)

// MiddleCells is how many cells of the grid that Middle's vertices are merged on fit in a model's radius.
const MiddleCells = 32

// species is a built-in mesh: its generator and its default tint.
type species struct {
	tint  color // of its leaves or stone, unless the rule gives one
	build func(b *builder, tint color, lod LOD)
}

var builtIn = map[string]species{
	"conifer":   {color{0.16, 0.33, 0.19}, conifer},
	"broadleaf": {color{0.30, 0.47, 0.17}, broadleaf},
	"palm":      {color{0.29, 0.50, 0.17}, palm},
	"cactus":    {color{0.33, 0.48, 0.28}, cactus},
	"bush":      {color{0.29, 0.42, 0.18}, bush},
	"rock":      {color{0.50, 0.48, 0.45}, rock},
	"grass":     {color{0.40, 0.55, 0.22}, grass},
}

// Names lists the built-in meshes in order, without setting.Builtin.
func Names() []string { return slices.Sorted(maps.Keys(builtIn)) }

type variant struct {
	name string
	tint color
	lod  LOD
}

// maxCached bounds the cache, which dragging a colour picker would otherwise fill for ever.
const maxCached = 1024

var cache struct {
	sync.Mutex
	models map[variant]*terrain.Model
}

// Model returns the mesh that a rule scatters: its own, or a built-in one in its tint. It is nil if the rule has
// neither. Equal rules share a Model, which must not be changed.
func Model(rule *terrain.Foliage, lod LOD) *terrain.Model {
	switch {
	case rule.Model != nil && lod != Near:
		return simplified(rule.Model, lod)
	case rule.Model != nil:
		return rule.Model
	case lod == Middle:
		lod = Near
	}
	v := variant{name: strings.TrimPrefix(strings.ToLower(rule.Mesh), setting.Builtin), lod: lod}
	kind, ok := builtIn[v.name]
	if !ok {
		return nil
	}
	if v.tint = kind.tint; rule.Tint != nil {
		v.tint = *rule.Tint
	}

	cache.Lock()
	defer cache.Unlock()
	if model := cache.models[v]; model != nil {
		return model
	}
	if cache.models == nil || len(cache.models) >= maxCached {
		cache.models = map[variant]*terrain.Model{}
	}
	var b builder
	kind.build(&b, v.tint, lod)
	cache.models[v] = &b.model
	return &b.model
}

// Reach returns the radius in metres, about its origin, of the bounding sphere of a rule's largest instance.
func Reach(rule *terrain.Foliage) float64 {
	model := Model(rule, Near)
	if model == nil {
		return 0
	}
	return infoOf(model).radius * max(rule.Scale[0], rule.Scale[1])
}
