// Package script edits a project with Starlark. A script sees the project and nothing else: no file, network or clock,
// so the same script on the same project gives the same result.
package script

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"strings"
	"sync/atomic"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"example.com/planetview/internal/app/project"
)

// Options describe one run.
type Options struct {
	Name, Source string
	Planet       string            // the name of the planet to start on; "" is the first
	Selected     []uint64          // the serials of the brushes that selected() gives
	Arguments    map[string]string // what arg() reads
	Print        func(line string) // nil drops what the script prints
	Echo         bool              // also print the value of a last expression, as a console does
	Limits       Limits            // the zero value stands for DefaultLimits
}

// Error is a script's failure.
type Error struct {
	File    string
	Line    int // counted from 1
	Message string
	cause   error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message) }

func (e *Error) Unwrap() error { return e.cause }

// Session runs scripts one after another, each with the variables that the last left. The zero value is ready.
type Session struct {
	globals starlark.StringDict
	random  rand.PCG
	now     *atomic.Pointer[run] // the run that the objects among the globals serve
}

// run is one script at work.
type run struct {
	Options
	ctx    context.Context
	now    *atomic.Pointer[run]
	doc    *project.Document
	planet *project.Planet
	first  *project.Planet // the one to which Selected belongs

	source *rand.PCG
	random *rand.Rand
	ids    *rand.PCG
	asked  map[string]bool // the arguments that it has read
	bulk   int             // how many begin() have had no end()

	line      atomic.Int32
	swollen   atomic.Bool // the heap looks too large
	startHeap uint64
	printed   int // lines
}

// Run edits a fork of a document, which is to be merged if the script succeeds and dropped if it does not. A failure
// of the script is an *Error. Run returns soon after ctx ends.
func (s *Session) Run(ctx context.Context, fork *project.Document, o Options) error {
	planet, err := fork.Planet(o.Planet)
	if err != nil {
		return err
	}
	if s.globals == nil {
		s.globals, s.now = builtins(), new(atomic.Pointer[run])
		s.random.Seed(defaultSeed, 0)
	}
	if o.Limits == (Limits{}) {
		o.Limits = DefaultLimits
	}
	r := &run{
		Options: o, doc: fork, planet: planet, first: planet, source: new(s.random), ids: rand.NewPCG(hashText(o.Source), 0),
		asked: map[string]bool{}, now: s.now,
	}
	r.random = rand.New(r.source)
	s.now.Store(r)
	globals := maps.Clone(s.globals)
	switch err := r.supervise(ctx, func(thread *starlark.Thread) error { return r.execute(thread, globals) }); {
	case errors.Is(err, errAbandoned) || errors.Is(err, errMemory):
		s.globals = nil // they are still in use, or are what fills the memory
		return r.locate(err)
	case err != nil:
		return r.locate(err)
	}
	s.globals, s.random = globals, *r.source
	return r.checkArguments()
}

func (r *run) execute(thread *starlark.Thread, globals starlark.StringDict) error {
	if len(r.Source) > mostSource {
		return errors.New("the script is past the limit of 16 MiB")
	}
	dialect := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := dialect.Parse(r.Name, r.Source, 0)
	if err != nil {
		return err
	}
	if n := len(file.Stmts); n > 0 && r.Echo {
		if last, ok := file.Stmts[n-1].(*syntax.ExprStmt); ok {
			last.X = through(echo, last.X)
		}
	}
	if err := guard(file); err != nil {
		return err
	}
	return starlark.ExecREPLChunk(file, thread, globals)
}

// locate gives an error the line that caused it.
func (r *run) locate(err error) error {
	e := &Error{File: r.Name, Line: max(int(r.line.Load()), 1), Message: err.Error(), cause: err}
	if fault, ok := errors.AsType[syntax.Error](err); ok {
		e.Line, e.Message = int(fault.Pos.Line), fault.Msg
		if strings.HasPrefix(e.Message, "got '**'") {
			e.Message += "; a power is math.pow(x, y)"
		} else if strings.HasPrefix(e.Message, "got import") {
			e.Message += "; math and the random functions are there without it"
		}
	} else if faults, ok := errors.AsType[resolve.ErrorList](err); ok {
		e.Line, e.Message = int(faults[0].Pos.Line), faults[0].Msg
		if strings.HasPrefix(e.Message, "undefined") && !strings.Contains(e.Message, "did you mean") {
			e.Message += "; help() lists what there is"
		}
	} else if fault, ok := errors.AsType[*starlark.EvalError](err); ok {
		e.blame(fault.CallStack)
	}
	return e
}

// blame takes the line that failed from a stack, and names those from which it was called.
func (e *Error) blame(stack starlark.CallStack) {
	const mostShown = 4
	seen := 0
	for i := 0; i < len(stack) && seen <= mostShown; i++ {
		if line := stack.At(i).Pos.Line; line > 0 {
			if seen++; seen == 1 {
				e.Line = int(line)
			} else {
				e.Message += fmt.Sprintf("\n  called from line %d", line)
			}
		}
	}
}

func hashText(text string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(strings.ReplaceAll(text, "\r\n", "\n"))) // version control may change the line ends
	return hash.Sum64()
}

// runOf returns the run that a thread serves.
func runOf(thread *starlark.Thread) *run { return thread.Local("run").(*run) }
