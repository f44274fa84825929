package main

import (
	"log"

	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// x86 writes AVX2 with 8 lanes, or AVX-512 with 16.
type x86 struct {
	lanes     int
	pool      *constantPool
	constants operand.Mem
	pointers  map[*param]reg.Register
	point     reg.Register
	stack     reg.Register
}

// writeAMD64 leaves the writing to avo, which takes the file's name from the -out flag.
func writeAMD64(kernels []*kernel) {
	var constants constantPool
	asm.ConstraintExpr("!purego")
	data := asm.GLOBL("constants", attr.RODATA|attr.NOPTR)
	for _, k := range kernels {
		(&x86{lanes: 8, pool: &constants, constants: data}).function(k, "AVX2")
		(&x86{lanes: 16, pool: &constants, constants: data}).function(k, "AVX512")
	}
	writeSplat()
	for i, w := range constants.words {
		asm.DATA(4*i, operand.U32(w))
	}
	asm.Generate()
}

func (m *x86) function(k *kernel, suffix string) {
	asm.TEXT(k.privateName()+suffix, 0, "func("+k.signature(true)+")")
	m.pointers = map[*param]reg.Register{}
	for _, p := range k.params {
		if !p.isValue() {
			m.pointers[p] = asm.Load(asm.Param(p.name), asm.GP64())
		}
	}
	m.point, m.stack = asm.GP64(), asm.GP64()
	asm.XORQ(m.point, m.point)
	asm.LEAQ(operand.NewStackAddr(63), m.stack)
	asm.ANDQ(operand.I8(-64), m.stack)
	asm.AllocLocal(allocate(m, lower(k, m.adapt))*m.lanes*4 + 64)
	asm.ADDQ(operand.U8(m.lanes), m.point)
	asm.CMPQ(m.point, argument("n"))
	asm.JLT(operand.LabelRef("loop"))
	asm.VZEROUPPER()
	asm.RET()
}

func argument(name string) operand.Mem {
	basic, err := asm.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	return basic.Addr
}

func (m *x86) adapt(n *node) *node {
	if n.op == opIndex {
		return n.args[0]
	}
	if n.op == opLowWord && m.lanes == 16 {
		n.args = []*node{n.args[0], evens, n.args[1]}
	}
	return n
}

var evens = newNode(opEvens, "uint32")

// registers keeps the last one back as a temporary.
func (m *x86) registers() int { return 2*m.lanes - 1 }

func (m *x86) overwritesFirst(n *node) bool {
	return n.op == opFMA || n.op == opLowWord && m.lanes == 16
}

func (m *x86) full(r int) reg.Register { return vectorRegister(r, m.lanes) }
func (m *x86) half(r int) reg.Register { return vectorRegister(r, m.lanes/2) }

func vectorRegister(r, lanes int) reg.Register {
	return reg.Vector.Lookup(reg.Index(r), map[int]reg.Spec{4: reg.S128, 8: reg.S256, 16: reg.S512}[lanes])
}

func (m *x86) operand(n *node) operand.Mem {
	switch {
	case n.address.param == nil:
		return m.constants.Offset(m.pool.offset(n))
	case n.address.param.isValue():
		return argument(n.address.param.name)
	}
	at := operand.Mem{Base: m.pointers[n.address.param], Disp: n.address.offset + n.half*m.lanes*4}
	if !n.address.param.perPoint {
		return at
	}
	return at.Idx(m.point, pick[uint8](n.isFloat64(), 8, 4))
}

func (m *x86) startLoop() { asm.Label("loop") }

func (m *x86) fetch(r int, leaf *node) {
	if leaf.op == opConstant || leaf.op == opUniform {
		pick(leaf.isFloat64(), asm.VBROADCASTSD, asm.VBROADCASTSS)(m.operand(leaf), m.full(r))
		return
	}
	asm.VMOVUPS(m.operand(leaf), m.full(r))
}

func (m *x86) slot(s int) operand.Mem { return operand.Mem{Base: m.stack, Disp: s * m.lanes * 4} }
func (m *x86) move(to, from int)      { asm.VMOVAPS(m.full(from), m.full(to)) }
func (m *x86) spill(s, r int)         { asm.VMOVAPS(m.full(r), m.slot(s)) }
func (m *x86) reload(r, s int)        { asm.VMOVAPS(m.slot(s), m.full(r)) }

var x86Instructions = map[op]func(...operand.Op){
	opAdd: asm.VADDPS, opSub: asm.VSUBPS, opMul: asm.VMULPS, opDiv: asm.VDIVPS, opMin: asm.VMINPS, opMax: asm.VMAXPS,
	opSqrt: asm.VSQRTPS, opAnd: asm.VANDPS, opXor: asm.VXORPS, opToFloat: asm.VCVTDQ2PS, opAddBytes: asm.VPADDB,
	opMul32: asm.VPMULLD, opMul16: asm.VPMULLW, opMulHigh16: asm.VPMULHUW, opShuffle: asm.VPSHUFB, opLookup: asm.VPERMPS,
}

// x86Variants replace those for values that are not float32.
var x86Variants = map[string]map[op]func(...operand.Op){
	"float64": {
		opAdd: asm.VADDPD, opSub: asm.VSUBPD, opMul: asm.VMULPD, opDiv: asm.VDIVPD, opMin: asm.VMINPD, opMax: asm.VMAXPD,
		opSqrt: asm.VSQRTPD,
	},
	"uint32": {opMin: asm.VPMINUD, opMax: asm.VPMAXUD},
}

func (m *x86) compute(n *node, result int, args []int) {
	to, first, last := m.full(result), m.full(args[0]), m.full(args[len(args)-1])
	temporary, avx512 := m.half(m.registers()), m.lanes == 16
	instruction, varies := x86Variants[n.goType][n.op]
	if !varies {
		instruction = x86Instructions[n.op]
	}
	switch {
	case n.op == opStore:
		asm.VMOVUPS(first, m.operand(n))
	case n.op == opFMA:
		pick(n.isFloat64(), asm.VFMADD231PD, asm.VFMADD231PS)(last, m.full(args[1]), to)
	case n.op == opIfLess:
		m.blend(n.isFloat64(), to, first, m.full(args[1]), m.full(args[2]), last)
	case n.op == opShiftRight:
		asm.VPSRLD(operand.U8(n.imm), first, to)
	case n.op == opLowWord && avx512:
		asm.VPERMT2D(last, m.full(args[1]), to)
	case n.op == opLowWord:
		asm.VSHUFPS(operand.U8(0b10_00_10_00), last, first, to)
		asm.VPERMPD(operand.U8(0b11_01_10_00), to, to)
	case n.op == opNarrow:
		convert := pick(avx512, asm.VCVTPD2PS, asm.VCVTPD2PSY)
		convert(last, temporary)
		convert(first, m.half(result))
		if avx512 {
			asm.VINSERTF64X4(operand.U8(1), temporary, to, to)
		} else {
			asm.VINSERTF128(operand.U8(1), temporary, to, to)
		}
	case n.op == opWiden && n.half == 0:
		asm.VCVTPS2PD(m.half(args[0]), to)
	case n.op == opWiden:
		if avx512 {
			asm.VEXTRACTF64X4(operand.U8(1), first, temporary)
		} else {
			asm.VEXTRACTF128(operand.U8(1), first, temporary)
		}
		asm.VCVTPS2PD(temporary, to)
	case len(args) == 1:
		instruction(first, to)
	default:
		instruction(last, first, to)
	}
}

func (m *x86) blend(isFloat64 bool, to, a, b, then, otherwise reg.Register) {
	const less = operand.U8(0x11)
	compare := pick(isFloat64, asm.VCMPPD, asm.VCMPPS)
	if m.lanes == 16 {
		compare(less, b, a, reg.K1)
		pick(isFloat64, asm.VBLENDMPD, asm.VBLENDMPS)(then, otherwise, reg.K1, to)
		return
	}
	mask := m.full(m.registers())
	compare(less, b, a, mask)
	pick(isFloat64, asm.VBLENDVPD, asm.VBLENDVPS)(mask, then, otherwise, to)
}
