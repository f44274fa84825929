package main

import (
	"fmt"
	"math"
)

// A constantPool lays out the constants of one file.
type constantPool struct {
	words   []uint32
	offsets map[string]int
}

// offset returns where a constant leaf starts, in bytes. Tables and patterns fill 64.
func (p *constantPool) offset(leaf *node) int {
	words := make([]uint32, pick(leaf.op != opConstant, 16, pick(leaf.isFloat64(), 2, 1)))
	for i := range words {
		words[i] = constantWord(leaf, uint32(i))
	}
	key := fmt.Sprint(words)
	if _, ok := p.offsets[key]; !ok {
		if p.offsets == nil {
			p.offsets = map[string]int{}
		}
		p.words = append(p.words, make([]uint32, -len(p.words)&(len(words)-1))...)
		p.offsets[key] = 4 * len(p.words)
		p.words = append(p.words, words...)
	}
	return p.offsets[key]
}

func constantWord(leaf *node, lane uint32) uint32 {
	switch leaf.op {
	case opTable:
		return math.Float32bits(leaf.table[lane%8])
	case opPattern:
		mask := uint32(leaf.imm)
		return (lane%4*4+3)*0x01010101&mask | ^mask
	case opEvens:
		return 2 * lane
	default:
		return uint32(leaf.imm >> (lane % 2 * 32))
	}
}
