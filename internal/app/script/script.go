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

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// Options describe one run.
type Options struct {
	Name, Source string
	Planet       string            // the name of the planet to start on; "" is the first
	Selected     []uint64          // the serials of the items that selected() and selected_props() give
	Arguments    map[string]string // what arg() reads
	Print        func(line string) // nil drops what the script prints
	Echo         bool              // also print the value of a last expression, as a console does
	Limits       Limits            // the zero value stands for DefaultLimits
	// Bake, if set, bakes a planet that has bakes pending before the script reads it, for a caller who wants to show them.
	// points are the places that it reads, or nil for the whole planet. It returns the ground to read.
	Bake func(ctx context.Context, p *ground.Planet, points []terrain.Vec) (*ground.Snapshot, error)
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
	globals    starlark.StringDict
	random     rand.PCG
	currentRun *atomic.Pointer[run] // the run through which objects kept in globals reach the document
}

// run is the state of one script while it executes.
type run struct {
	Options
	ctx        context.Context
	currentRun *atomic.Pointer[run]
	doc        *project.Document
	planet     *project.Planet
	first      *project.Planet // the one to which Selected belongs

	pcg           *rand.PCG
	random        *rand.Rand
	ids           *rand.PCG
	argumentsRead map[string]bool // the arguments that it has read
	bulkDepth     int             // the number of open begin() calls
	paths         pathCache
	grown         map[grownPath]int32 // the paths that are yet to be checked whole, with the line that last appended to each

	line          atomic.Int32
	heapOverLimit atomic.Bool // the heap looks too large
	startHeap     uint64
	printed       int // lines
}

// Run edits a fork of a document, which is to be merged if the script succeeds and dropped if it does not. A failure
// of the script is an *Error. Run returns soon after ctx ends.
func (s *Session) Run(ctx context.Context, fork *project.Document, o Options) error {
	planet, err := fork.Planet(o.Planet)
	if err != nil {
		return err
	}
	if s.globals == nil {
		s.globals, s.currentRun = builtins(), new(atomic.Pointer[run])
		s.random.Seed(defaultSeed, 0)
	}
	if o.Limits == (Limits{}) {
		o.Limits = DefaultLimits
	}
	r := &run{
		Options: o, doc: fork, planet: planet, first: planet, pcg: new(s.random), ids: rand.NewPCG(hashText(o.Source), 0),
		argumentsRead: map[string]bool{}, currentRun: s.currentRun,
	}
	r.random = rand.New(r.pcg)
	s.currentRun.Store(r)
	globals := maps.Clone(s.globals)
	switch err := r.supervise(ctx, func(thread *starlark.Thread) error { return r.execute(thread, globals) }); {
	case errors.Is(err, errAbandoned) || errors.Is(err, errMemory):
		s.globals = nil // they are still in use, or are what fills the memory
		return r.withLine(err)
	case err != nil:
		return r.withLine(err)
	}
	s.globals, s.random = globals, *r.pcg
	return r.checkArguments()
}

func (r *run) execute(thread *starlark.Thread, globals starlark.StringDict) error {
	if len(r.Source) > maxSource {
		return errors.New("the script is past the limit of 16 MiB")
	}
	dialect := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := dialect.Parse(r.Name, r.Source, 0)
	if err != nil {
		return err
	}
	if n := len(file.Stmts); n > 0 && r.Echo {
		if last, ok := file.Stmts[n-1].(*syntax.ExprStmt); ok {
			last.X = wrapInCall(echo, last.X)
		}
	}
	if err := rewriteAppends(file); err != nil {
		return err
	}
	if err := insertSizeChecks(file); err != nil {
		return err
	}
	if err := starlark.ExecREPLChunk(file, thread, globals); err != nil {
		return err
	}
	return r.checkGrownPaths()
}

// withLine converts an error to an *Error with the script's line, and adds hints for common mistakes.
func (r *run) withLine(err error) error {
	e := &Error{File: r.Name, Line: max(int(r.line.Load()), 1), Message: err.Error(), cause: err}
	if cause, ok := errors.AsType[syntax.Error](err); ok {
		e.Line, e.Message = int(cause.Pos.Line), cause.Msg
		if strings.HasPrefix(e.Message, "got '**'") {
			e.Message += "; a power is math.pow(x, y)"
		} else if strings.HasPrefix(e.Message, "got import") {
			e.Message += "; math and the random functions are there without it"
		}
	} else if causes, ok := errors.AsType[resolve.ErrorList](err); ok {
		e.Line, e.Message = int(causes[0].Pos.Line), causes[0].Msg
		if strings.HasPrefix(e.Message, "undefined") && !strings.Contains(e.Message, "did you mean") {
			e.Message += "; help() lists what there is"
		}
	} else if cause, ok := errors.AsType[*starlark.EvalError](err); ok {
		e.setLineFromStack(cause.CallStack)
	}
	return e
}

// setLineFromStack sets the failing line from a call stack, and lists its callers in the message.
func (e *Error) setLineFromStack(stack starlark.CallStack) {
	const maxShown = 4
	seen := 0
	for i := 0; i < len(stack) && seen <= maxShown; i++ {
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
