package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// writeSplat writes the AVX version of Splat by hand. It works on patches of a grid, which the language cannot describe.
func writeSplat() {
	asm.TEXT("splatAVX", attr.NOSPLIT, "func(grid *float32, stride, rows int, weights *float32, patches *uint32, count int)")
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	grid, stride, rows, weights := operand.Mem{Base: load("grid")}, load("stride"), load("rows"), load("weights")
	patch, count := operand.Mem{Base: load("patches")}, load("count")
	samples, rowWeights, rowsLeft, amount, row := asm.GP64(), asm.GP64(), asm.GP64(), asm.YMM(), asm.YMM()
	asm.Label("patch")
	asm.MOVL(patch, samples.As32())
	asm.LEAQ(grid.Idx(samples, 4), samples)
	asm.MOVL(patch.Offset(4), rowWeights.As32())
	asm.SHLQ(operand.U8(5), rowWeights)
	asm.ADDQ(weights, rowWeights)
	asm.VBROADCASTSS(patch.Offset(8), amount)
	asm.MOVQ(rows, rowsLeft)
	asm.Label("row")
	asm.VMULPS(operand.Mem{Base: rowWeights}, amount, row)
	asm.VADDPS(operand.Mem{Base: samples}, row, row)
	asm.VMOVUPS(row, operand.Mem{Base: samples})
	asm.LEAQ(operand.Mem{Base: samples}.Idx(stride, 4), samples)
	asm.ADDQ(operand.U8(32), rowWeights)
	asm.DECQ(rowsLeft)
	asm.JNZ(operand.LabelRef("row"))
	asm.ADDQ(operand.U8(12), patch.Base)
	asm.DECQ(count)
	asm.JNZ(operand.LabelRef("patch"))
	asm.VZEROUPPER()
	asm.RET()
}
