package model

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/terrain"
)

// values is an accessor's elements as numbers, whatever their type in the file. A matrix is listed row by row.
type values struct {
	numbers []float32
	width   int // numbers an element
}

func (v *values) count() int { return len(v.numbers) / v.width }

func (v *values) at(i int) []float32 { return v.numbers[i*v.width : (i+1)*v.width : (i+1)*v.width] }

func (v *values) vec(i int) terrain.Vec {
	e := v.at(i)
	return terrain.Vec{X: float64(e[0]), Y: float64(e[1]), Z: float64(e[2])}
}

// values reads an accessor, once. Normalised integers become 0..1 or −1..1.
func (r *reader) values(index int) (*values, error) {
	if known := r.accessors[index]; known != nil {
		return known, nil
	}
	a := r.doc.Accessors[index]
	data, err := modeler.ReadAccessor(r.doc, a, nil)
	if err != nil {
		return nil, fmt.Errorf("the glTF file is damaged (accessor %d: %w)", index, err)
	}
	v := &values{make([]float32, 0, a.Count*a.Type.Components()), a.Type.Components()}
	v.numbers = appendNumbers(v.numbers, reflect.ValueOf(data), a.Normalized)
	r.accessors[index] = v
	return v, nil
}

func appendNumbers(dst []float32, v reflect.Value, normalized bool) []float32 {
	switch {
	case v.CanFloat():
		return append(dst, float32(v.Float()))
	case v.CanUint() && normalized:
		return append(dst, float32(v.Uint())/float32(uint64(1)<<v.Type().Bits()-1))
	case v.CanUint():
		return append(dst, float32(v.Uint()))
	case v.CanInt() && normalized:
		return append(dst, max(float32(v.Int())/float32(int64(1)<<(v.Type().Bits()-1)-1), -1))
	case v.CanInt():
		return append(dst, float32(v.Int()))
	}
	for i := range v.Len() {
		dst = appendNumbers(dst, v.Index(i), normalized)
	}
	return dst
}

// attribute returns a primitive's attribute with its morph targets applied, or nil if it has none of that name.
func (r *reader) attribute(p *gltf.Primitive, name string, morphWeights []float64) (*values, error) {
	index, ok := p.Attributes[name]
	if !ok {
		return nil, nil
	}
	if a := r.doc.Accessors[index]; a.Count < r.doc.Accessors[p.Attributes[gltf.POSITION]].Count {
		return nil, fmt.Errorf("the glTF file is damaged (%s has fewer elements than POSITION)", name)
	} else if name == gltf.COLOR_0 && a.ComponentType != gltf.ComponentFloat {
		a.Normalized = true // as it must be; some exporters leave it out
	}
	v, err := r.values(index)
	if err != nil {
		return nil, err
	}
	for k, weight := range morphWeights[:min(len(morphWeights), len(p.Targets))] {
		if index, ok = p.Targets[k][name]; !ok || weight == 0 {
			continue
		}
		target, err := r.values(index)
		if err != nil {
			return nil, err
		}
		v = &values{append([]float32(nil), v.numbers...), v.width}
		for i := range v.count() {
			for c, difference := range target.at(i) {
				v.at(i)[c] += float32(float32(weight) * difference)
			}
		}
	}
	return v, nil
}

var errNotFinite = errors.New("a vertex of the mesh is not finite")

// finite reports whether numbers stay finite as float32.
func finite(numbers ...float64) bool {
	for _, x := range numbers {
		if !(math.Abs(x) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}
