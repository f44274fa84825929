package export

import (
	"context"
	"fmt"
	"iter"
	"runtime"

	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/stream"
)

// inOrder runs build on many cores and passes the results to use, one at a time, in the order of the tasks. taskBytes
// is the memory that one task holds until its result is used, and limits how many run at once. It returns the first
// error once every build has stopped; a panic in build is an error too.
func inOrder[Task, Result any](ctx context.Context, tasks iter.Seq[Task], taskBytes int,
	build func(Task) (Result, error), use func(Result) error,
) error {
	const budget, queued = 48 << 20, 2 // a stream holds this many more tasks than it has workers
	workers := min(max(budget/max(taskBytes, 1)-queued, 2), 2*runtime.GOMAXPROCS(0))
	results := stream.New().WithMaxGoroutines(workers)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)

	for task := range tasks {
		if ctx.Err() != nil {
			break
		}
		results.Go(func() stream.Callback {
			var result Result
			var err error
			if recovered := panics.Try(func() { result, err = build(task) }); recovered != nil {
				err = fmt.Errorf("internal error: %v", recovered.Value)
			}
			return func() {
				if err == nil && ctx.Err() == nil {
					err = use(result)
				}
				if err != nil {
					fail(err)
				}
			}
		})
	}
	results.Wait()
	return context.Cause(ctx)
}

// multiples yields 0, step, 2 × step and so on, below end.
func multiples(end, step int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < end && yield(i); i += step {
		}
	}
}
