package main

import (
	"maps"
	"slices"
)

// A backend writes the instructions of one loop body for one instruction set.
type backend interface {
	registers() int
	// overwritesFirst reports whether the operation leaves its result in the register of its first argument.
	overwritesFirst(n *node) bool
	// startLoop ends the part that runs once.
	startLoop()
	fetch(register int, leaf *node)
	move(to, from int)
	spill(slot, register int)
	reload(register, slot int)
	// compute may be given a result register that is also an argument's.
	compute(n *node, result int, args []int)
}

// lower lists a kernel's operations on whole vectors: each float64 value becomes two, casts are dropped, and equal
// leaves merge. adapt may replace each node, and any new arguments must be leaves.
func lower(k *kernel, adapt func(*node) *node) []*node {
	type identity struct {
		op      op
		imm     uint64
		table   [8]float32
		address address
		half    int
	}
	leaves := map[identity]*node{}
	parts := map[*node][]*node{}
	var code []*node
	for _, n := range reachable(k.stores) {
		if n.op == opCast {
			parts[n] = parts[n.args[0]]
			continue
		}
		halves := 1
		if n.isFloat64() && n.op != opUniform && n.op != opConstant {
			halves = 2
		}
		for half := range halves {
			part := new(*n)
			part.half, part.args = half, nil
			for _, arg := range n.args {
				if from := parts[arg]; n.isFloat64() {
					part.args = append(part.args, from[half%len(from)])
				} else {
					part.args = append(part.args, from...)
				}
			}
			id := identity{n.op, n.imm, n.table, n.address, half}
			switch adapted := adapt(part); {
			case adapted != part:
				part = adapted
			case !n.isLeaf():
				code = append(code, part)
			case leaves[id] != nil:
				part = leaves[id]
			default:
				leaves[id] = part
			}
			parts[n] = append(parts[n], part)
		}
	}
	return code
}

// An allocator gives registers to straight-line code. When none is free it evicts the value whose next use is
// farthest away (Belady's rule).
type allocator struct {
	backend
	held   []*node         // by register
	uses   map[*node][]int // the steps still to read each value
	slots  map[*node]int
	pinned int // the first registers, which hold one value throughout
}

// allocate writes the code and returns how many vectors of stack it needs.
func allocate(m backend, code []*node) (slots int) {
	a := allocator{m, make([]*node, m.registers()), map[*node][]int{}, map[*node]int{}, 0}
	for step, n := range code {
		for _, arg := range n.args {
			a.uses[arg] = append(a.uses[arg], step)
		}
	}
	a.pin(code)
	m.startLoop()
	for _, n := range code {
		var args []int
		for _, arg := range n.args {
			args = append(args, a.load(arg, n.args))
		}
		for _, arg := range n.args {
			a.uses[arg] = a.uses[arg][1:]
		}
		if n.op == opStore {
			m.compute(n, 0, args)
			continue
		}
		result := slices.IndexFunc(a.held, func(held *node) bool { return held == n.args[0] && len(a.uses[held]) == 0 })
		if result < 0 && m.overwritesFirst(n) {
			result = a.evict(n.args)
			m.move(result, args[0])
		} else if result < 0 {
			result = a.evict(nil)
		}
		a.held[result] = n
		m.compute(n, result, args)
	}
	return len(a.slots)
}

// pin hoists loop invariants into registers: as many constants and uniforms as the peak register pressure leaves room for.
func (a *allocator) pin(code []*node) {
	const fetchRoom = 2
	live, peak := map[*node]bool{}, 0
	var shared []*node
	for step, n := range code {
		for _, arg := range n.args {
			if arg.isLeaf() && arg.op != opLoad {
				if !slices.Contains(shared, arg) {
					shared = append(shared, arg)
				}
			} else {
				live[arg] = true
			}
		}
		live[n] = true
		peak = max(peak, len(live))
		maps.DeleteFunc(live, func(value *node, _ bool) bool { return len(a.uses[value]) == 0 || slices.Max(a.uses[value]) <= step })
	}
	a.pinned = max(0, min(len(shared), len(a.held)-peak-fetchRoom))
	for register, value := range shared[:a.pinned] {
		a.held[register], a.uses[value] = value, append(a.uses[value], len(code))
		a.fetch(register, value)
	}
}

// load returns a register that holds the value.
func (a *allocator) load(value *node, keep []*node) int {
	register := slices.Index(a.held, value)
	if register >= 0 {
		return register
	}
	register = a.evict(keep)
	a.held[register] = value
	if value.isLeaf() {
		a.fetch(register, value)
	} else {
		a.reload(register, a.slots[value])
	}
	return register
}

// evict returns a register that holds none of keep, and spills its value if that is needed again.
func (a *allocator) evict(keep []*node) int {
	best, latest := -1, -1
	for register, held := range a.held {
		if register < a.pinned || slices.Contains(keep, held) {
			continue
		}
		if len(a.uses[held]) == 0 {
			return register
		}
		next := a.uses[held][0]
		if held.isLeaf() {
			next += 12 // a leaf is cheaper to evict, since it needs no spill
		}
		if next > latest {
			best, latest = register, next
		}
	}
	if _, saved := a.slots[a.held[best]]; !saved && !a.held[best].isLeaf() {
		slot := len(a.slots)
		a.slots[a.held[best]] = slot
		a.spill(slot, best)
	}
	return best
}
