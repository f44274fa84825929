package main

import "fmt"

// batch is the length of each plane of a Vectors.
const batch = 512

// A kernel is a function of a batch of points.
type kernel struct {
	name, doc string
	params    []*param
	stores    []*node
}

// A param is one parameter after the count of points.
type param struct {
	name, goType string
	array        string // the first array of numbers that it leads to, as Go; empty for a plain number
	element      string // the type of those numbers
	perPoint     bool
}

func (p *param) isValue() bool { return p.array == "" }

// A place is memory that a parameter leads to.
type place struct {
	param  *param
	offset int    // in bytes
	goExpr string // for point i
}

func newKernel(name, doc string) *kernel { return &kernel{name: name, doc: doc} }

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
func (k *kernel) uniform(name string) float {
	return float{leaf(opUniform, "float32", place{k.declare(param{name: name, goType: "float32"}), 0, name})}
}

// floats declares a number for each point.
func (k *kernel) floats(name string) float {
	return float{leaf(opLoad, "float32", place{k.declare(param{name, "[]float32", name, "float32", true}), 0, name + "[i]"})}
}

func (k *kernel) wides(name string) wide {
	return wide{leaf(opLoad, "float64", place{k.declare(param{name, "[]float64", name, "float64", true}), 0, name + "[i]"})}
}

func (k *kernel) points() [3]wide { return [3]wide{k.wides("x"), k.wides("y"), k.wides("z")} }

func (k *kernel) vectors(name string) (v vector) {
	p := k.declare(param{name, "*Vectors", name + "[0]", "float32", true})
	for axis := range v {
		v[axis] = float{leaf(opLoad, "float32", place{p, axis * batch * 4, fmt.Sprintf("%s[%d][i]", name, axis)})}
	}
	return v
}

// planes declares a struct whose fields, all named here in order, are float32 arrays of one length.
func (k *kernel) planes(name, goType string, length int, fields ...string) map[string]float {
	p := k.declare(param{name, "*" + goType, name + "." + fields[0], "float32", true})
	planes := map[string]float{}
	for i, field := range fields {
		planes[field] = float{leaf(opLoad, "float32", place{p, i * length * 4, name + "." + field + "[i]"})}
	}
	return planes
}

// lattice mirrors the parent package's Lattice.
type lattice struct {
	rows [3][4]wide
	axes [3]vector
}

func (k *kernel) lattice() (l lattice) {
	p := k.declare(param{"lattice", "*Lattice", "lattice.rows[0]", "float64", false})
	for i := range l.rows {
		for j := range l.rows[i] {
			l.rows[i][j] = wide{leaf(opUniform, "float64", place{p, (i*4 + j) * 8, fmt.Sprintf("lattice.rows[%d][%d]", i, j)})}
		}
		for j := range l.axes[i] {
			l.axes[i][j] = float{leaf(opUniform, "float32", place{p, 96 + (i*3+j)*4, fmt.Sprintf("lattice.axes[%d][%d]", i, j)})}
		}
	}
	return l
}

// store writes a value to the parameter that target was loaded from.
func (k *kernel) store(target, value *node) {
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
