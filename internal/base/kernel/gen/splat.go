package main

import (
	"github.com/mmcloughlin/avo/attr"
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// writeSplat writes the AVX version of Splat by hand. It works on a patch of a grid, which the language cannot describe.
func writeSplat() {
	asm.TEXT("splatAVX", attr.NOSPLIT, "func(grid *float32, stride int, weights *float32, rows int, amount float32)")
	load := func(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
	grid, stride, weights, rows := operand.Mem{Base: load("grid")}, load("stride"), operand.Mem{Base: load("weights")}, load("rows")
	amount, row := asm.YMM(), asm.YMM()
	asm.VBROADCASTSS(argument("amount"), amount)
	asm.Label("loop")
	asm.VMULPS(weights, amount, row)
	asm.VADDPS(grid, row, row)
	asm.VMOVUPS(row, grid)
	asm.LEAQ(grid.Idx(stride, 4), grid.Base)
	asm.ADDQ(operand.U8(32), weights.Base)
	asm.DECQ(rows)
	asm.JNZ(operand.LabelRef("loop"))
	asm.VZEROUPPER()
	asm.RET()
}
