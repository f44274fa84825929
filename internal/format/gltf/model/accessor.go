package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/binary"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/terrain"
)

// values is an accessor's elements as numbers, whatever their type in the file. A matrix is listed column by column.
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

// values reads an accessor, once. modeler.ReadAccessor would not do: it takes three bytes or shorts to be padded to four,
// which in the sparse values of a quantised mesh they are not.
func (r *reader) values(index int) (*values, error) {
	if known := r.accessors[index]; known != nil {
		return known, nil
	}
	a := r.doc.Accessors[index]
	v := &values{make([]float32, a.Count*a.Type.Components()), a.Type.Components()}
	var err error
	if a.BufferView != nil {
		err = r.readElements(a, *a.BufferView, a.ByteOffset, a.Count, v.at)
	}
	if sparse := a.Sparse; sparse != nil && err == nil {
		var replaced []uint32
		replaced, err = modeler.ReadIndices(r.doc, &gltf.Accessor{
			BufferView: &sparse.Indices.BufferView, ByteOffset: sparse.Indices.ByteOffset, ComponentType: sparse.Indices.ComponentType,
			Count: sparse.Count, Type: gltf.AccessorScalar,
		}, nil)
		if err == nil {
			err = r.readElements(a, sparse.Values.BufferView, sparse.Values.ByteOffset, sparse.Count, func(k int) []float32 { return v.at(int(replaced[k])) })
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the glTF file is damaged (accessor %d: %w)", index, err)
	}
	r.accessors[index] = v
	return v, nil
}

// readElements decodes count elements of an accessor's type from a buffer view. Element k goes into dst(k).
func (r *reader) readElements(a *gltf.Accessor, view, offset, count int, dst func(k int) []float32) error {
	data, err := modeler.ReadBufferView(r.doc, r.doc.BufferViews[view])
	size := a.ComponentType.ByteSize()
	stride := cmp.Or(r.doc.BufferViews[view].ByteStride, size*a.Type.Components())
	if err != nil || offset+(count-1)*stride+size*a.Type.Components() > len(data) {
		return errors.New("it runs past the end of its data")
	}
	for k := range count {
		element := dst(k)
		for c := range element {
			value, unit := component(a.ComponentType, data[offset+k*stride+c*size:])
			if element[c] = value; a.Normalized {
				element[c] = max(value/unit, -1)
			}
		}
	}
	return nil
}

// component decodes one number. unit is the value that stands for 1 if it is normalised.
func component(kind gltf.ComponentType, data []byte) (value, unit float32) {
	switch kind {
	case gltf.ComponentByte:
		return float32(binary.Byte.Scalar(data)), math.MaxInt8
	case gltf.ComponentUbyte:
		return float32(binary.Ubyte.Scalar(data)), math.MaxUint8
	case gltf.ComponentShort:
		return float32(binary.Short.Scalar(data)), math.MaxInt16
	case gltf.ComponentUshort:
		return float32(binary.Ushort.Scalar(data)), math.MaxUint16
	case gltf.ComponentUint:
		return float32(binary.Uint.Scalar(data)), math.MaxUint32
	default:
		return binary.Float.Scalar(data), 1
	}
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
