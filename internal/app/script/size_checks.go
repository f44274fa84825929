package script

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Limits are checked between interpreter steps, but one step such as [0] * 1000000000 could exhaust the memory. So the
// syntax tree is rewritten to pass each operand that can multiply a value's size through a built-in that checks it
// first.

const (
	maxElements = 10_000_000 // of a list, a string or a range
	maxBits     = 1 << 16    // of a whole number
	maxNesting  = 1000       // of an expression, or of a value that is turned into text
	maxSource   = 16 << 20   // bytes
)

var errTooLong = errors.New("this is past the limit of 10,000,000 elements for a list, a text or a range")

// The names of these built-ins start with $, which no identifier can, so a script cannot redefine them.
var (
	checkedAddend         = hiddenBuiltin("$addend", func(v starlark.Value) (starlark.Value, error) { return v, checkLength(starlark.Len(v), 1) })
	checkedFormatArgument = hiddenBuiltin("$text", func(v starlark.Value) (starlark.Value, error) { return v, checkPrintedSize(v) })
	checkedFactor         = hiddenBuiltin("$factor", func(v starlark.Value) (starlark.Value, error) { return factor{v}, nil })
	// markLine returns its argument. Calls carry a line number, so it lets "while True: pass" report its line when
	// stopped.
	markLine      = hiddenBuiltin("$line", func(v starlark.Value) (starlark.Value, error) { return v, nil })
	checkedMethod = hiddenBuiltin("$method", func(v starlark.Value) (starlark.Value, error) {
		if method, ok := v.(*starlark.Builtin); ok {
			return withSizeCheck(method), nil
		}
		return v, nil
	})
)

func hiddenBuiltin(name string, pass func(starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return pass(args[0])
	})
}

// wrapInCall returns an expression that passes x through a built-in function.
func wrapInCall(function *starlark.Builtin, x syntax.Expr) syntax.Expr {
	start, end := x.Span()
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: start, Name: function.Name()}, Lparen: start, Args: []syntax.Expr{x}, Rparen: end}
}

// insertSizeChecks wraps the right operands of +, * and %, and the methods join, replace, format and extend, in checks.
func insertSizeChecks(file *syntax.File) error {
	operand := func(op syntax.Token, y *syntax.Expr) {
		switch op {
		case syntax.PLUS, syntax.PLUS_EQ:
			*y = wrapInCall(checkedAddend, *y)
		case syntax.PERCENT, syntax.PERCENT_EQ:
			*y = wrapInCall(checkedFormatArgument, *y)
		case syntax.STAR, syntax.STAR_EQ:
			*y = wrapInCall(checkedFactor, *y)
		}
	}
	nodes, err := listNodes(file)
	if err != nil {
		return err
	}
	for _, n := range nodes {
		switch n := n.(type) {
		case *syntax.BinaryExpr:
			operand(n.Op, &n.Y)
		case *syntax.AssignStmt:
			operand(n.Op, &n.RHS)
		case *syntax.WhileStmt:
			n.Cond = wrapInCall(markLine, n.Cond)
		case *syntax.CallExpr:
			if dot, ok := n.Fn.(*syntax.DotExpr); ok && slices.Contains([]string{"join", "replace", "format", "extend"}, dot.Name.Name) {
				n.Fn = wrapInCall(checkedMethod, dot)
			}
		}
	}
	return nil
}

// listNodes lists the nodes of a syntax tree. It refuses one so deep that compiling it would overflow the stack.
func listNodes(file *syntax.File) (nodes []syntax.Node, err error) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		switch {
		case n == nil:
			depth--
		case err != nil:
		case depth > maxNesting:
			err = syntax.Error{Pos: syntax.Start(n), Msg: "this is nested past the limit of 1,000 deep"}
		default:
			nodes, depth = append(nodes, n), depth+1
		}
		return err == nil
	})
	return nodes, err
}

// checkedBuiltins returns the checks, and the standard functions wrapped in one.
func checkedBuiltins() starlark.StringDict {
	all := starlark.StringDict{}
	for _, g := range []*starlark.Builtin{checkedAddend, checkedFormatArgument, checkedFactor, checkedMethod, markLine} {
		all[g.Name()] = g
	}
	for _, name := range []string{"range", "str", "repr", "print", "fail"} {
		all[name] = withSizeCheck(starlark.Universe[name].(*starlark.Builtin))
	}
	return all
}

func withSizeCheck(function *starlark.Builtin) *starlark.Builtin {
	return starlark.NewBuiltin(function.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if err := checkCall(function, args, kwargs); err != nil {
			return nil, err
		}
		result, err := function.CallInternal(thread, args, kwargs)
		if err != nil {
			return nil, err
		}
		return result, checkLength(starlark.Len(result), 1)
	})
}

func checkCall(function *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (err error) {
	receiver, _ := starlark.AsString(function.Receiver())
	switch name := function.Name(); {
	case name == "extend" && len(args) == 1:
		return checkLength(starlark.Len(args[0]), 1)
	case name == "join" && len(args) == 1:
		err = checkLength(starlark.Len(args[0]), len(receiver))
	case name == "replace" && len(args) >= 2:
		old, _ := starlark.AsString(args[0])
		err = checkLength(starlark.Len(args[1]), strings.Count(receiver, old))
	}
	all := slices.Clip(args)
	for _, pair := range kwargs {
		all = append(all, pair[1])
	}
	if err != nil {
		return err
	}
	return checkPrintedSize(all)
}

func checkLength(length, times int) error {
	if length > 0 && times > maxElements/length {
		return errTooLong
	}
	return nil
}

// checkPrintedSize refuses a value whose printed form would be too long or too deep. A list can hold one long list many
// times, so a small value may print very large.
func checkPrintedSize(v starlark.Value) error {
	left := maxElements
	var measure func(v starlark.Value, depth int) error
	measure = func(v starlark.Value, depth int) error {
		var parts starlark.Iterable
		switch v := v.(type) {
		case starlark.String, starlark.Bytes:
			left -= starlark.Len(v)
		case *starlark.Dict:
			parts = slices.Concat(v.Items()...)
		case *starlark.List, starlark.Tuple, *starlark.Set:
			parts = v.(starlark.Iterable)
		}
		if left--; left < 0 {
			return errTooLong
		} else if depth > maxNesting {
			return errors.New("this value holds itself, or is nested past the limit of 1,000 deep")
		} else if parts == nil {
			return nil
		}
		for part := range starlark.Elements(parts) {
			if err := measure(part, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return measure(v, 0)
}

// factor wraps the right operand of *. Starlark delegates an operation on an unknown type to its Binary method, which
// can then check both operands.
type factor struct{ starlark.Value }

func (f factor) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	for _, sides := range [2][2]starlark.Value{{left, f.Value}, {f.Value, left}} {
		if times, ok := asInt64(sides[0]); ok {
			if err := checkLength(starlark.Len(sides[1]), int(times)); err != nil {
				return nil, err
			}
		} else if large, ok := sides[0].(starlark.Int); ok && large.BigInt().BitLen() > maxBits {
			return nil, errors.New("this number is past the limit of 65,536 bits")
		}
	}
	return starlark.Binary(op, left, f.Value)
}
