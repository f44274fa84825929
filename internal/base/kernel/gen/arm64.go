package main

import (
	"bytes"
	"fmt"
	"log"
	"strings"
)

// neon writes arm64 code with four lanes. Go's assembler lacks most vector arithmetic, so that is written as encoded WORDs.
//
// R0 counts the points left, R1 points to the constants and R2 is a temporary. V29 is a temporary too, and V30 and V31
// hold a table.
type neon struct {
	bytes.Buffer
	pool     *constantPool
	pointers map[*param]int // a register's number
	frame    map[*param]int // an offset among the arguments
}

const neonTemporary, neonTable = 29, 30

func arm64File(kernels []*kernel) []byte {
	var constants constantPool
	file := bytes.NewBufferString(header + "//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, k := range kernels {
		(&neon{pool: &constants, pointers: map[*param]int{}, frame: map[*param]int{}}).function(file, k)
	}
	file.WriteByte('\n')
	for i, w := range constants.words {
		fmt.Fprintf(file, "DATA constants<>+%d(SB)/4, $0x%08x\n", 4*i, w)
	}
	fmt.Fprintf(file, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", 4*len(constants.words))
	return file.Bytes()
}

func (m *neon) line(format string, args ...any) { fmt.Fprintf(m, "\t"+format+"\n", args...) }

func (m *neon) function(file *bytes.Buffer, k *kernel) {
	m.line("MOVD n+0(FP), R0")
	m.line("MOVD $constants<>(SB), R1")
	size := 8
	for _, p := range k.params {
		if p.isValue() {
			bytes := pick(p.goType == "float64", 8, 4)
			size += -size & (bytes - 1)
			m.frame[p], size = size, size+bytes
			continue
		}
		size += -size & 7
		m.pointers[p] = 3 + len(m.pointers)
		m.line("MOVD %s+%d(FP), R%d", p.name, size, m.pointers[p])
		size += 8
	}
	slots := allocate(m, lower(k, m.adapt))
	for _, p := range k.params {
		if p.perPoint {
			m.line("ADD $%d, R%d", pick(p.element == "float64", 32, 16), m.pointers[p])
		}
	}
	m.line("SUBS $4, R0")
	m.line("BGT loop")
	m.line("RET")
	fmt.Fprintf(file, "\nTEXT ·%sNEON(SB), 0, $%d-%d\n%s", k.privateName(), 16*slots+16, size, m)
}

// adapt gives an index the constants that turn it into four byte offsets for TBL. It also hides a lookup's table from
// the allocator, since the table needs a pair of adjacent registers.
func (m *neon) adapt(n *node) *node {
	if n.op == opIndex {
		n.args = append(n.args, indexConstants...)
	}
	if n.op == opLookup {
		n.imm, n.args = uint64(m.pool.offset(n.args[1])), n.args[:1]
	}
	return n
}

var indexConstants = []*node{word(7).node, word(0x04040404).node, word(0x03020100).node}

func (m *neon) startLoop()                   { m.WriteString("\nloop:\n") }
func (m *neon) registers() int               { return neonTemporary }
func (m *neon) overwritesFirst(n *node) bool { return n.op == opFMA }
func (m *neon) move(to, from int)            { m.line("VMOV V%d.B16, V%d.B16", from, to) }
func (m *neon) spill(slot, r int)            { m.line("FMOVQ F%d, %d(RSP)", r, 16*slot+8+8) }
func (m *neon) reload(r, slot int)           { m.line("FMOVQ %d(RSP), F%d", 16*slot+8+8, r) }

func (m *neon) operand(n *node) string {
	if n.address.param == nil {
		return fmt.Sprintf("%d(R1)", m.pool.offset(n))
	}
	if p := n.address.param; p.isValue() {
		return fmt.Sprintf("%s+%d(FP)", p.name, m.frame[p])
	}
	return fmt.Sprintf("%d(R%d)", n.address.offset+16*n.half, m.pointers[n.address.param])
}

func (m *neon) fetch(r int, leaf *node) {
	if leaf.op == opConstant || leaf.op == opUniform {
		m.line("MOVD $%s, R2", m.operand(leaf))
		m.line("VLD1R (R2), [V%d.%s]", r, pick(leaf.isFloat64(), "D2", "S4"))
		return
	}
	m.line("FMOVQ %s, F%d", m.operand(leaf), r)
}

var neonWords = map[string]uint32{
	"fadd.4s": 0x4e20d400, "fadd.2d": 0x4e60d400, "fsub.4s": 0x4ea0d400, "fmul.4s": 0x6e20dc00, "fdiv.4s": 0x6e20fc00,
	"fmin.4s": 0x4ea0f400, "fmax.4s": 0x4e20f400, "fsqrt.4s": 0x6ea1f800, "fmla.4s": 0x4e20cc00, "fmla.2d": 0x4e60cc00,
	"and.16b": 0x4e201c00, "eor.16b": 0x6e201c00, "scvtf.4s": 0x4e21d800, "add.16b": 0x4e208400, "mul.4s": 0x4ea09c00,
	"mul.8h": 0x4e609c00, "umull.4s": 0x2e60c000, "umull2.4s": 0x6e60c000, "uzp1.4s": 0x4e801800, "uzp2.8h": 0x4e405800,
	"tbl.16b": 0x4e000000, "fcvtn.2s": 0x0e616800, "fcvtn2.4s": 0x4e616800, "fcvtl.2d": 0x0e617800, "fcvtl2.2d": 0x4e617800,
	"fsub.2d": 0x4ee0d400, "fmul.2d": 0x6e60dc00, "fdiv.2d": 0x6e60fc00, "fmin.2d": 0x4ee0f400, "fmax.2d": 0x4e60f400,
	"fsqrt.2d": 0x6ee1f800, "fcmgt.4s": 0x6ea0e400, "fcmgt.2d": 0x6ee0e400, "bsl.16b": 0x6e601c00, "umin.4s": 0x6ea06c00,
	"umax.4s": 0x6ea06400,
}

var neonInstructions = map[op]string{
	opAdd: "fadd.4s", opSub: "fsub.4s", opMul: "fmul.4s", opDiv: "fdiv.4s", opMin: "fmin.4s", opMax: "fmax.4s",
	opSqrt: "fsqrt.4s", opAnd: "and.16b", opXor: "eor.16b", opToFloat: "scvtf.4s", opAddBytes: "add.16b",
	opMul32: "mul.4s", opMul16: "mul.8h", opShuffle: "tbl.16b", opLowWord: "uzp1.4s",
}

// forType turns an instruction on float32s into the one for a node's type.
func forType(n *node, name string) string {
	if n.isFloat64() {
		return strings.Replace(name, ".4s", ".2d", 1)
	}
	if n.goType == "uint32" && (n.op == opMin || n.op == opMax) {
		return "u" + name[1:]
	}
	return name
}

// word writes an instruction with one or two arguments.
func (m *neon) word(name string, result int, args ...int) {
	code, ok := neonWords[name]
	if !ok {
		log.Fatalf("no encoding for %q", name)
	}
	code |= uint32(result)
	text := fmt.Sprintf("%s v%d", name, result)
	for i, arg := range args {
		code |= uint32(arg) << (5 + 11*i)
		text += fmt.Sprintf(", v%d", arg)
	}
	m.line("WORD $0x%08x // %s", code, text)
}

func (m *neon) compute(n *node, result int, args []int) {
	switch n.op {
	case opStore:
		m.line("FMOVQ F%d, %s", args[0], m.operand(n))
	case opFMA:
		m.word(forType(n, "fmla.4s"), result, args[1:]...)
	case opIfLess:
		m.word(forType(n, "fcmgt.4s"), neonTemporary, args[1], args[0])
		m.word("bsl.16b", neonTemporary, args[2], args[3])
		m.move(result, neonTemporary)
	case opShiftRight:
		m.line("VUSHR $%d, V%d.S4, V%d.S4", n.imm, args[0], result)
	case opMulHigh16:
		m.word("umull.4s", neonTemporary, args...)
		m.word("umull2.4s", result, args...)
		m.word("uzp2.8h", result, neonTemporary, result)
	case opIndex:
		m.word("and.16b", neonTemporary, args[0], args[1])
		m.word("mul.4s", neonTemporary, neonTemporary, args[2])
		m.word("add.16b", result, neonTemporary, args[3])
	case opLookup:
		m.line("FMOVQ %d(R1), F%d", n.imm, neonTable)
		m.line("FMOVQ %d(R1), F%d", n.imm+16, neonTable+1)
		m.line("VTBL V%d.B16, [V%d.B16, V%d.B16], V%d.B16", args[0], neonTable, neonTable+1, result)
	case opNarrow:
		m.word("fcvtn.2s", neonTemporary, args[0])
		m.word("fcvtn2.4s", neonTemporary, args[1])
		m.move(result, neonTemporary)
	case opWiden:
		m.word(pick(n.half == 0, "fcvtl.2d", "fcvtl2.2d"), result, args...)
	default:
		m.word(forType(n, neonInstructions[n.op]), result, args...)
	}
}
