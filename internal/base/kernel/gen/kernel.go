package main

import (
	"fmt"
	"log"
	"strings"
)

// batch is the length of each plane of a Vectors.
const batch = 512

// A kernel is a function of a batch of points. Its description declares each parameter, in order, through the methods
// below, computes with the values that they return, and writes the results with set or store.
type kernel struct {
	name, doc string
	params    []*param
	stores    []*node
	// unpadded kernels touch exactly their n points, and leave those past the last whole vector to the scalar version.
	// The others may read and write up to Padded(n).
	unpadded bool
}

// A param is one parameter after the count of points.
type param struct {
	name, goType string
	first        string // a Go expression for the address of its first number; empty if it is passed by value
	element      string // the type of those numbers
	perPoint     bool
	lookahead    int // how many points past the last it is read
}

func (p *param) isValue() bool { return p.first == "" }

// array returns the slice or array that starts with that number.
func (p *param) array() string { return strings.TrimSuffix(p.first[1:], "[0]") }

// An address is a location in a parameter.
type address struct {
	param  *param
	offset int    // in bytes
	goExpr string // for point i
}

func newKernel(name, doc string) *kernel { return &kernel{name: name, doc: doc} }

func newUnpaddedKernel(name, doc string) *kernel {
	return &kernel{name: name, doc: doc, unpadded: true}
}

func (k *kernel) declare(p param) *param {
	k.params = append(k.params, &p)
	return &p
}

func leaf(o op, goType string, p address) *node {
	n := newNode(o, goType)
	n.address = p
	return n
}

// uniform and uniform64 declare a float32 and a float64 that all points share.
func (k *kernel) uniform(name string) float   { return float{k.value(name, "float32")} }
func (k *kernel) uniform64(name string) float { return float{k.value(name, "float64")} }

func (k *kernel) uniformVector64(name string) vector {
	return vector{k.uniform64(name + "X"), k.uniform64(name + "Y"), k.uniform64(name + "Z")}
}

func (k *kernel) value(name, goType string) *node {
	return leaf(opUniform, goType, address{k.declare(param{name: name, goType: goType}), 0, name})
}

// uniformStruct declares a struct whose fields, all named here in order, are numbers of one type that all points share.
func (k *kernel) uniformStruct(name, goType, element string, fields ...string) map[string]float {
	p := k.declare(param{name, "*" + goType, "&" + name + "." + fields[0], element, false, 0})
	values := map[string]float{}
	for i, field := range fields {
		values[field] = float{leaf(opUniform, element, address{p, i * pick(element == "float64", 8, 4), name + "." + field})}
	}
	return values
}

// float32s, float64s and uint32s declare a slice with a number for each point.
func (k *kernel) float32s(name string) float { return float{k.slice(name, "float32")} }
func (k *kernel) float64s(name string) float { return float{k.slice(name, "float64")} }
func (k *kernel) uint32s(name string) bits   { return bits{k.slice(name, "uint32")} }

func (k *kernel) slice(name, element string) *node {
	return leaf(opLoad, element, address{k.declare(param{name, "[]" + element, "&" + name + "[0]", element, true, 0}), 0, name + "[i]"})
}

// shifted reads element i + points of a slice of float64s.
func (a float) shifted(points int) float {
	p := a.address.param
	p.lookahead = max(p.lookahead, points)
	return float{leaf(opLoad, a.goType, address{p, 8 * points, fmt.Sprintf("%s[i+%d]", p.name, points)})}
}

// lanes declares a word for each lane of a vector, which every step of the loop reads and writes again.
func (k *kernel) lanes(name string) bits {
	p := k.declare(param{name: name, goType: "*[Lanes]uint32", first: "&" + name + "[0]", element: "uint32"})
	return bits{leaf(opLoad, "uint32", address{p, 0, name + "[0]"})}
}

// points declares the slices x, y and z.
func (k *kernel) points() vector { return vector{k.float64s("x"), k.float64s("y"), k.float64s("z")} }

// vectors declares a *Vectors.
func (k *kernel) vectors(name string) (v vector) {
	p := k.declare(param{name, "*Vectors", "&" + name + "[0][0]", "float32", true, 0})
	for axis := range v {
		v[axis] = float{leaf(opLoad, "float32", address{p, axis * batch * 4, fmt.Sprintf("%s[%d][i]", name, axis)})}
	}
	return v
}

// planeStruct declares a struct whose fields, all named here in order, are arrays of one type and length.
func (k *kernel) planeStruct(name, goType, element string, length int, fields ...string) map[string]float {
	p := k.declare(param{name, "*" + goType, "&" + name + "." + fields[0] + "[0]", element, true, 0})
	planes := map[string]float{}
	for i, field := range fields {
		planes[field] = float{leaf(opLoad, element, address{p, i * length * pick(element == "float64", 8, 4), name + "." + field + "[i]"})}
	}
	return planes
}

// lattice mirrors the parent package's Lattice.
type lattice struct {
	rows [3][4]float
	axes [3]vector
}

func (k *kernel) lattice() (l lattice) {
	p := k.declare(param{"lattice", "*Lattice", "&lattice.rows[0][0]", "float64", false, 0})
	for i := range l.rows {
		for j := range l.rows[i] {
			l.rows[i][j] = float{leaf(opUniform, "float64", address{p, (i*4 + j) * 8, fmt.Sprintf("lattice.rows[%d][%d]", i, j)})}
		}
		for j := range l.axes[i] {
			l.axes[i][j] = float{leaf(opUniform, "float32", address{p, 96 + (i*3+j)*4, fmt.Sprintf("lattice.axes[%d][%d]", i, j)})}
		}
	}
	return l
}

// store writes a value to the parameter that target was loaded from.
func (k *kernel) store(target, value *node) {
	if target.goType != value.goType {
		log.Panicf("%s stores a %s in %s", k.name, value.goType, target.address.goExpr)
	}
	n := newNode(opStore, target.goType, value)
	n.address = target.address
	k.stores = append(k.stores, n)
}

// set is store for floats.
func (k *kernel) set(target, value float) { k.store(target.node, value.node) }

func (k *kernel) setVector(target, value vector) {
	for axis := range target {
		k.set(target[axis], value[axis])
	}
}
