// Package parallel runs work on several goroutines.
package parallel

import (
	"fmt"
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
