package main

import (
	"cmp"
	"log"
	"math"
	"slices"
)

// An op is one operation on every lane.
type op int

const (
	opConstant op = iota // imm holds the bits
	opUniform            // the same for every point: from a parameter
	opLoad               // one for each point: from a parameter
	opTable              // eight floats
	opPattern            // imm holds a byte shuffle
	opEvens              // the indices of the low words in two vectors of float64s
	opStore
	opCast
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opFMA // the sum comes first
	opIfLess
	opAnd
	opXor
	opShiftRight
	opToFloat
	opAddBytes
	opMul32
	opMul16
	opMulHigh16
	opShuffle
	opIndex
	opLookup
	opLowWord
	opNarrow
	opWiden
)

// A node of a kernel's expression graph is a value, or a store.
type node struct {
	op      op
	goType  string
	args    []*node
	imm     uint64
	value   float64 // of a constant, before it is given a precision
	table   [8]float32
	address address
	order   int
	half    int // which of its two vectors, once a float64 value is split in two
}

// The types of a lane.
type (
	float struct{ *node } // float32 or float64
	bits  struct{ *node } // uint32
)

var nodeCount int

func newNode(o op, goType string, args ...*node) *node {
	nodeCount++
	return &node{op: o, goType: goType, args: args, order: nodeCount}
}

func (n *node) with(imm uint64) *node { n.imm = imm; return n }
func (n *node) isFloat64() bool       { return n.goType == "float64" }

// isLeaf reports whether the value lies in memory, so that it can be fetched again and never needs spilling.
func (n *node) isLeaf() bool { return n.op < opStore }

func float32Op(o op, args ...*node) float { return float{newNode(o, "float32", args...)} }
func bitsOp(o op, args ...*node) bits     { return bits{newNode(o, "uint32", args...)} }
func float64Op(o op, args ...*node) float { return float{newNode(o, "float64", args...)} }

// arithmetic works in the precision of its arguments, which must agree. As in Go, a constant takes that of the others.
func arithmetic(o op, args ...*node) float {
	if !slices.ContainsFunc(args, (*node).isFloat64) {
		return float32Op(o, args...)
	}
	for i, arg := range args {
		if arg.op == opConstant {
			args[i] = float64Op(opConstant).with(math.Float64bits(arg.value))
			args[i].value = arg.value
		} else if !arg.isFloat64() {
			log.Panic("a float32 meets a float64")
		}
	}
	return float64Op(o, args...)
}

// num is a floating-point constant, and word a uint32 one.
func num(x float64) float {
	n := float32Op(opConstant).with(uint64(math.Float32bits(float32(x))))
	n.value = x
	return float{n}
}

func word(x uint32) bits { return bits{bitsOp(opConstant).with(uint64(x))} }

func (a float) add(b float) float { return arithmetic(opAdd, a.node, b.node) }
func (a float) sub(b float) float { return arithmetic(opSub, a.node, b.node) }
func (a float) mul(b float) float { return arithmetic(opMul, a.node, b.node) }
func (a float) div(b float) float { return arithmetic(opDiv, a.node, b.node) }
func (a float) sqrt() float       { return arithmetic(opSqrt, a.node) }
func (a float) bits() bits        { return bitsOp(opCast, a.node) }
func (a float) toFloat64() float  { return float64Op(opWiden, a.node) }
func (a float) toFloat32() float  { return float32Op(opNarrow, a.node) }
func (a float) lowWord() bits     { return bitsOp(opLowWord, a.node) }

// Processors differ on NaN and on the sign of a zero in min and max, so no kernel may depend on either.
func (a float) min(b float) float { return arithmetic(opMin, a.node, b.node) }
func (a float) max(b float) float { return arithmetic(opMax, a.node, b.node) }

// fma returns a×b + c, rounded once.
func (a float) fma(b, c float) float { return arithmetic(opFMA, c.node, a.node, b.node) }

// ifLess returns then where a < b, and otherwise elsewhere, which includes NaN.
func ifLess(a, b, then, otherwise float) float {
	return arithmetic(opIfLess, a.node, b.node, then.node, otherwise.node)
}

func (a bits) and(b bits) bits          { return bitsOp(opAnd, a.node, b.node) }
func (a bits) xor(b bits) bits          { return bitsOp(opXor, a.node, b.node) }
func (a bits) shiftRight(n uint64) bits { return bits{bitsOp(opShiftRight, a.node).with(n)} }
func (a bits) mul(b bits) bits          { return bitsOp(opMul32, a.node, b.node) }
func (a bits) min(b bits) bits          { return bitsOp(opMin, a.node, b.node) }
func (a bits) max(b bits) bits          { return bitsOp(opMax, a.node, b.node) }
func (a bits) float() float             { return float32Op(opCast, a.node) }

// toFloat converts an int32 to a float32.
func (a bits) toFloat() float { return float32Op(opToFloat, a.node) }

// These treat a lane as four bytes or two halves.
func (a bits) addBytes(b bits) bits  { return bitsOp(opAddBytes, a.node, b.node) }
func (a bits) mul16(b bits) bits     { return bitsOp(opMul16, a.node, b.node) }
func (a bits) mulHigh16(b bits) bits { return bitsOp(opMulHigh16, a.node, b.node) }

// topByte copies the lane's highest byte to those that are 0xff in mask, and clears the rest.
func (a bits) topByte(mask uint32) bits {
	return bitsOp(opShuffle, a.node, bitsOp(opPattern).with(uint64(mask)))
}

// An index picks one of a table's eight entries by the low three bits of a lane.
type index struct{ *node }

func (a bits) index() index { return index{newNode(opIndex, "uint32", a.node)} }

func (i index) lookup(table [8]float32) float {
	t := float32Op(opTable)
	t.table = table
	return float32Op(opLookup, i.node, t.node)
}

// reachable lists what the stores depend on, in the order in which it was described. The stores come last, so a load
// always sees its parameter as it was.
func reachable(stores []*node) []*node {
	seen := map[*node]bool{}
	var list []*node
	var visit func(*node)
	visit = func(n *node) {
		for _, arg := range n.args {
			if !seen[arg] {
				seen[arg] = true
				list = append(list, arg)
				visit(arg)
			}
		}
	}
	for _, store := range stores {
		visit(store)
	}
	slices.SortFunc(list, func(a, b *node) int { return cmp.Compare(a.order, b.order) })
	return append(list, stores...)
}
