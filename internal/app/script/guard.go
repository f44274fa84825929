package script

import (
	"errors"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Limits are checked between steps, but one step such as [0] * 1000000000 could take all the memory there is. So the
// operators and functions that can make much of little are passed through guards, which refuse first.

const (
	mostElements = 10_000_000 // of a list, a string or a range
	mostBits     = 1 << 16    // of a whole number
	mostNesting  = 1000       // of an expression, or of a value that is turned into text
	mostSource   = 16 << 20   // bytes
)

var errTooLong = errors.New("this is past the limit of 10,000,000 elements for a list, a text or a range")

// The guards' names cannot be typed, so a script cannot redefine them.
var (
	guardAddend = valueGuard("$addend", func(v starlark.Value) (starlark.Value, error) { return v, checkLength(starlark.Len(v), 1) })
	guardText   = valueGuard("$text", func(v starlark.Value) (starlark.Value, error) { return v, checkText(v) })
	guardFactor = valueGuard("$factor", func(v starlark.Value) (starlark.Value, error) { return factor{v}, nil })
	// markLine does nothing, but a call has a line, and "while True: pass" has no other step that does.
	markLine    = valueGuard("$line", func(v starlark.Value) (starlark.Value, error) { return v, nil })
	guardMethod = valueGuard("$method", func(v starlark.Value) (starlark.Value, error) {
		if method, ok := v.(*starlark.Builtin); ok {
			return guarded(method), nil
		}
		return v, nil
	})
)

func valueGuard(name string, pass func(starlark.Value) (starlark.Value, error)) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return pass(args[0])
	})
}

// through returns an expression that passes x through a built-in function.
func through(function *starlark.Builtin, x syntax.Expr) syntax.Expr {
	start, end := x.Span()
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: start, Name: function.Name()}, Lparen: start, Args: []syntax.Expr{x}, Rparen: end}
}

// guard rewrites a script so that it goes through the guards.
func guard(file *syntax.File) error {
	operand := func(op syntax.Token, y *syntax.Expr) {
		switch op {
		case syntax.PLUS, syntax.PLUS_EQ:
			*y = through(guardAddend, *y)
		case syntax.PERCENT, syntax.PERCENT_EQ:
			*y = through(guardText, *y)
		case syntax.STAR, syntax.STAR_EQ:
			*y = through(guardFactor, *y)
		}
	}
	nodes, err := nodesOf(file)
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
			n.Cond = through(markLine, n.Cond)
		case *syntax.CallExpr:
			if dot, ok := n.Fn.(*syntax.DotExpr); ok && slices.Contains([]string{"join", "replace", "format", "extend"}, dot.Name.Name) {
				n.Fn = through(guardMethod, dot)
			}
		}
	}
	return nil
}

// nodesOf refuses a tree so deep, as that of a very long sum is, that compiling it would overflow the stack.
func nodesOf(file *syntax.File) (nodes []syntax.Node, err error) {
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		switch {
		case n == nil:
			depth--
		case err != nil:
		case depth > mostNesting:
			err = syntax.Error{Pos: syntax.Start(n), Msg: "this is nested past the limit of 1,000 deep"}
		default:
			nodes, depth = append(nodes, n), depth+1
		}
		return err == nil
	})
	return nodes, err
}

// guards returns the guards, and the standard functions that need one.
func guards() starlark.StringDict {
	all := starlark.StringDict{}
	for _, g := range []*starlark.Builtin{guardAddend, guardText, guardFactor, guardMethod, markLine} {
		all[g.Name()] = g
	}
	for _, name := range []string{"range", "str", "repr", "print", "fail"} {
		all[name] = guarded(starlark.Universe[name].(*starlark.Builtin))
	}
	return all
}

func guarded(function *starlark.Builtin) *starlark.Builtin {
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
	return checkText(all)
}

func checkLength(length, times int) error {
	if length > 0 && times > mostElements/length {
		return errTooLong
	}
	return nil
}

// checkText refuses a value that would be too long as text, as a list that holds one long list many times would.
func checkText(v starlark.Value) error {
	left := mostElements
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
		} else if depth > mostNesting {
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

// factor is the right side of a product. Starlark does not know its type, and so leaves the multiplying to it.
type factor struct{ starlark.Value }

func (f factor) Binary(op syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	for _, sides := range [2][2]starlark.Value{{left, f.Value}, {f.Value, left}} {
		if times, ok := asInt64(sides[0]); ok {
			if err := checkLength(starlark.Len(sides[1]), int(times)); err != nil {
				return nil, err
			}
		} else if large, ok := sides[0].(starlark.Int); ok && large.BigInt().BitLen() > mostBits {
			return nil, errors.New("this number is past the limit of 65,536 bits")
		}
	}
	return starlark.Binary(op, left, f.Value)
}
