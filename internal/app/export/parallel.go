package export

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"sync"
)

// inOrder runs build on many cores and hands each result to use in the order of the tasks, on the calling goroutine.
// A task that holds about taskBytes while it runs or waits limits how many are under way. It returns the first error
// once every build has stopped; a panic in build is an error too.
func inOrder[Task, Result any](ctx context.Context, tasks iter.Seq[Task], taskBytes int,
	build func(Task) (Result, error), use func(Result) error,
) error {
	type outcome struct {
		result Result
		err    error
	}
	const budget = 48 << 20
	window := min(max(budget/max(taskBytes, 1), 2), 2*runtime.GOMAXPROCS(0))
	var (
		running sync.WaitGroup
		queue   []chan outcome
	)
	defer running.Wait()
	drain := func(keep int) error {
		for ; len(queue) > keep; queue = queue[1:] {
			next := <-queue[0]
			if next.err == nil {
				next.err = use(next.result)
			}
			if next.err != nil {
				return next.err
			}
		}
		return ctx.Err()
	}
	for task := range tasks {
		if err := drain(window - 1); err != nil {
			return err
		}
		done := make(chan outcome, 1)
		queue = append(queue, done)
		running.Go(func() {
			var o outcome
			defer func() {
				if cause := recover(); cause != nil {
					o.err = fmt.Errorf("internal error: %v", cause)
				}
				done <- o
			}()
			o.result, o.err = build(task)
		})
	}
	return drain(0)
}

// steps counts from 0 to below end.
func steps(end, step int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < end && yield(i); i += step {
		}
	}
}
