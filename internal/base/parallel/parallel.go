// Package parallel runs work on several goroutines.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Run calls work on each of that many goroutines, and waits for them. A panic in one is raised again in the caller, so
// that the editor can save unsaved work. It uses only the standard library, because the runtime imports it.
func Run(workers int, work func()) {
	var done sync.WaitGroup
	var failure atomic.Pointer[string]
	for range workers {
		done.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", value, debug.Stack())))
				}
			}()
			work()
		})
	}
	done.Wait()
	if report := failure.Load(); report != nil {
		panic(*report)
	}
}

// EachRange shares the numbers below n among all cores, a run of them at a time.
func EachRange(n, run int, work func(from, to int)) {
	var next atomic.Int64
	Run(min(runtime.GOMAXPROCS(0), (n+run-1)/run), func() {
		for from := int(next.Add(int64(run))) - run; from < n; from = int(next.Add(int64(run))) - run {
			work(from, min(from+run, n))
		}
	})
}
