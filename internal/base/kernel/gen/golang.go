package main

import (
	"fmt"
	"go/format"
	"log"
	"math"
	"strings"
)

func (k *kernel) privateName() string { return strings.ToLower(k.name[:1]) + k.name[1:] }

// signature lists the parameters as Go or assembly takes them.
func (k *kernel) signature(assembly bool) string {
	list := "n int"
	for _, p := range k.params {
		list += ", " + p.name + " " + pick(assembly && !p.isValue(), "*"+p.element, p.goType)
	}
	return list
}

// arguments lists those after the count of points.
func (k *kernel) arguments(assembly bool) (list string) {
	for _, p := range k.params {
		list += ", " + pick(assembly && !p.isValue(), p.first, p.name)
	}
	return list
}

func formatted(source string) []byte {
	text, err := format.Source([]byte(header + source))
	if err != nil {
		log.Fatalf("%v in\n%s", err, source)
	}
	return text
}

// dispatchFile writes the exported functions, which choose among the named vector paths and the scalar one.
func dispatchFile(kernels []*kernel, constraint string, paths ...string) []byte {
	var file strings.Builder
	fmt.Fprintf(&file, "//go:build %s\n\npackage kernel\n", constraint)
	for _, k := range kernels {
		fmt.Fprintf(&file, "\n// %s %s\nfunc %[1]s(%[3]s) {\n", k.name, strings.ReplaceAll(k.doc, "\n", "\n// "), k.signature(false))
		file.WriteString("if n <= 0 {\nreturn\n}\n")
		for _, p := range k.params {
			if p.perPoint {
				fmt.Fprintf(&file, "_ = %s[%s%+d]\n", p.array(), pick(k.unpadded, "n", "Padded(n)"), p.lookahead-1)
			}
		}
		file.WriteString(k.dispatch(paths) + "}\n")
		for _, path := range paths {
			fmt.Fprintf(&file, "\n//go:noescape\nfunc %s%s(%s)\n", k.privateName(), path, k.signature(true))
		}
	}
	return formatted(file.String())
}

func (k *kernel) dispatch(paths []string) (code string) {
	name, scalar, assembly := k.privateName(), k.arguments(false), k.arguments(true)
	if !k.unpadded || paths == nil {
		for _, path := range paths {
			code += fmt.Sprintf("if current == %s {\n%s%[1]s(n%[3]s)\nreturn\n}\n", path, name, assembly)
		}
		return code + fmt.Sprintf("%sScalar(0, n%s)\n", name, scalar)
	}
	code = "whole := n &^ (Lanes - 1)\nswitch {\n"
	for _, path := range paths {
		code += fmt.Sprintf("case whole > 0 && current == %s:\n%s%[1]s(whole%[3]s)\n", path, name, assembly)
	}
	return code + fmt.Sprintf("default:\nwhole = 0\n}\nif whole < n {\n%sScalar(whole, n%s)\n}\n", name, scalar)
}

// goFormats take a node's arguments. A conversion round a product forbids fusing it.
var goFormats = map[op]string{
	opAdd: "%s + %s", opSub: "%s - %s", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)",
	opMin: "min(%s, %s)", opMax: "max(%s, %s)", opSqrt: "float32(math.Sqrt(float64(%s)))", opFMA: "fma(%[2]s, %[3]s, %[1]s)",
	opAnd: "%s & %s", opXor: "%s ^ %s", opToFloat: "float32(int32(%s))", opAddBytes: "addBytes(%s, %s)", opMul32: "%s * %s",
	opMul16: "mul16(%s, %s)", opMulHigh16: "mulHigh16(%s, %s)", opShuffle: "%s >> 24 * 0x01010101 & %s", opIndex: "%s & 7",
	opLookup: "%[2]s[%[1]s]", opLowWord: "uint32(math.Float64bits(%s))", opNarrow: "float32(%s)", opWiden: "float64(%s)",
	opIfLess: "ifLess(%s, %s, %s, %s)",
}

// float64Formats replace those for a float64.
var float64Formats = map[op]string{opMul: "float64(%s * %s)", opDiv: "float64(%s / %s)", opSqrt: "math.Sqrt(%s)", opFMA: "math.FMA(%[2]s, %[3]s, %[1]s)"}

// scalarWriter writes the scalar version of each kernel.
type scalarWriter struct {
	tables strings.Builder
	names  map[[8]float32]string
}

func scalarFile(kernels []*kernel) []byte {
	p := scalarWriter{names: map[[8]float32]string{}}
	var file strings.Builder
	for _, k := range kernels {
		fmt.Fprintf(&file, "\nfunc %sScalar(from, %s) {\nfor i := from; i < n; i++ {\n", k.privateName(), k.signature(false))
		names := map[*node]any{}
		for step, n := range reachable(k.stores) {
			var args []any
			for _, arg := range n.args {
				args = append(args, names[arg])
			}
			switch expr := p.expression(n, args); {
			case n.op == opStore:
				fmt.Fprintf(&file, "%s = %s\n", n.address.goExpr, args[0])
			case n.isLeaf() && n.op != opLoad:
				names[n] = expr
			default:
				names[n] = fmt.Sprint("v", step)
				fmt.Fprintf(&file, "%s := %s\n", names[n], expr)
			}
		}
		file.WriteString("}\n}\n")
	}
	return formatted("package kernel\n\nimport \"math\"\n\nvar (\n" + p.tables.String() + ")\n" + file.String())
}

func (p *scalarWriter) expression(n *node, args []any) string {
	switch {
	case n.address.param != nil:
		return n.address.goExpr
	case n.op == opTable:
		if p.names[n.table] == "" {
			p.names[n.table] = fmt.Sprint("table", len(p.names))
			fmt.Fprintf(&p.tables, "%s = %#v\n", p.names[n.table], n.table)
		}
		return p.names[n.table]
	case n.isLeaf() && n.goType == "float32":
		return fmt.Sprintf("float32(%v)", math.Float32frombits(uint32(n.imm)))
	case n.isLeaf() && n.isFloat64():
		return fmt.Sprintf("float64(%v)", n.value)
	case n.isLeaf():
		return fmt.Sprintf("%#x", n.imm)
	case n.op == opCast && n.goType == "int32":
		return fmt.Sprintf("int32(%s)", args...)
	case n.op == opCast:
		return fmt.Sprintf(pick(n.goType == "uint32", "math.Float32bits(%s)", "math.Float32frombits(%s)"), args...)
	case n.op == opShiftRight:
		return fmt.Sprintf("%s >> %d", args[0], n.imm)
	case n.isFloat64() && float64Formats[n.op] != "":
		return fmt.Sprintf(float64Formats[n.op], args...)
	}
	return fmt.Sprintf(goFormats[n.op], args...)
}
