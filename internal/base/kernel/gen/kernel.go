package main

import (
	"fmt"
	"log"
	"strings"
)

// batch is the length of each plane of a Vectors.
const batch = 512

// A kernel is a function of a batch of points.
type kernel struct {
	name, doc string
	params    []*param
	stores    []*node
	// tidy kernels touch exactly their n points, and leave those past the last whole vector to the scalar twin.
	tidy bool
}

// A param is one parameter after the count of points.
type param struct {
	name, goType string
	first        string // the address of the first number that it leads to, as Go; empty for a plain number
	element      string // the type of those numbers
	perPoint     bool
	overreach    int // how many points past the last it is read
}

func (p *param) isValue() bool { return p.first == "" }

// array returns the slice or array that starts with that number.
func (p *param) array() string { return strings.TrimSuffix(p.first[1:], "[0]") }

// A place is memory that a parameter leads to.
type place struct {
	param  *param
	offset int    // in bytes
	goExpr string // for point i
}

func newKernel(name, doc string) *kernel { return &kernel{name: name, doc: doc} }

func newTidyKernel(name, doc string) *kernel { return &kernel{name: name, doc: doc, tidy: true} }

func (k *kernel) declare(p param) *param {
	k.params = append(k.params, &p)
	return &p
}

func leaf(o op, goType string, p place) *node {
	n := newNode(o, goType)
	n.place = p
	return n
}

// uniform declares a number that all points share.
func (k *kernel) uniform(name string) float     { return float{k.value(name, "float32")} }
func (k *kernel) wideUniform(name string) float { return float{k.value(name, "float64")} }

func (k *kernel) wideUniforms(name string) vector {
	return vector{k.wideUniform(name + "X"), k.wideUniform(name + "Y"), k.wideUniform(name + "Z")}
}

func (k *kernel) value(name, goType string) *node {
	return leaf(opUniform, goType, place{k.declare(param{name: name, goType: goType}), 0, name})
}

// record declares a struct whose fields, all named here in order, are float64s that all points share.
func (k *kernel) record(name, goType string, fields ...string) map[string]float {
	p := k.declare(param{name, "*" + goType, "&" + name + "." + fields[0], "float64", false, 0})
	values := map[string]float{}
	for i, field := range fields {
		values[field] = float{leaf(opUniform, "float64", place{p, 8 * i, name + "." + field})}
	}
	return values
}

// floats declares a number for each point.
func (k *kernel) floats(name string) float { return float{k.slice(name, "float32")} }
func (k *kernel) wides(name string) float  { return float{k.slice(name, "float64")} }
func (k *kernel) words(name string) bits   { return bits{k.slice(name, "uint32")} }

func (k *kernel) slice(name, element string) *node {
	return leaf(opLoad, element, place{k.declare(param{name, "[]" + element, "&" + name + "[0]", element, true, 0}), 0, name + "[i]"})
}

// ahead reads a slice of float64s so many points farther on.
func (a float) ahead(points int) float {
	p := a.place.param
	p.overreach = max(p.overreach, points)
	return float{leaf(opLoad, a.goType, place{p, 8 * points, fmt.Sprintf("%s[i+%d]", p.name, points)})}
}

// lanes declares a word for each lane of a vector, which every step of the loop reads and writes again.
func (k *kernel) lanes(name string) bits {
	p := k.declare(param{name: name, goType: "*[Lanes]uint32", first: "&" + name + "[0]", element: "uint32"})
	return bits{leaf(opLoad, "uint32", place{p, 0, name + "[0]"})}
}

func (k *kernel) points() vector { return vector{k.wides("x"), k.wides("y"), k.wides("z")} }

func (k *kernel) vectors(name string) (v vector) {
	p := k.declare(param{name, "*Vectors", "&" + name + "[0][0]", "float32", true, 0})
	for axis := range v {
		v[axis] = float{leaf(opLoad, "float32", place{p, axis * batch * 4, fmt.Sprintf("%s[%d][i]", name, axis)})}
	}
	return v
}

// planes declares a struct whose fields, all named here in order, are arrays of one type and length.
func (k *kernel) planes(name, goType, element string, length int, fields ...string) map[string]float {
	p := k.declare(param{name, "*" + goType, "&" + name + "." + fields[0] + "[0]", element, true, 0})
	planes := map[string]float{}
	for i, field := range fields {
		planes[field] = float{leaf(opLoad, element, place{p, i * length * pick(element == "float64", 8, 4), name + "." + field + "[i]"})}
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
			l.rows[i][j] = float{leaf(opUniform, "float64", place{p, (i*4 + j) * 8, fmt.Sprintf("lattice.rows[%d][%d]", i, j)})}
		}
		for j := range l.axes[i] {
			l.axes[i][j] = float{leaf(opUniform, "float32", place{p, 96 + (i*3+j)*4, fmt.Sprintf("lattice.axes[%d][%d]", i, j)})}
		}
	}
	return l
}

// store writes a value to the parameter that target was loaded from.
func (k *kernel) store(target, value *node) {
	if target.goType != value.goType {
		log.Panicf("%s stores a %s in %s", k.name, value.goType, target.place.goExpr)
	}
	n := newNode(opStore, target.goType, value)
	n.place = target.place
	k.stores = append(k.stores, n)
}

func (k *kernel) set(target, value float) { k.store(target.node, value.node) }

func (k *kernel) setVector(target, value vector) {
	for axis := range target {
		k.set(target[axis], value[axis])
	}
}
