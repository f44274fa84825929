package task

import "context"

// Latest keeps a value up to date with a key, which is all that it depends on. It runs one job at a time in the
// background, so it skips the keys that pass meanwhile, and the last value stays until the next is ready. It belongs to
// the UI thread, and its zero value is ready to use.
type Latest[K comparable, V any] struct {
	Key   K // that Value was made for
	Value V

	running K
	cancel  context.CancelFunc // nil if no job runs
}

// Want starts a job for a key, unless that is the value's or a job runs. prepare is called at once, and the function that it
// returns on another goroutine.
func (l *Latest[K, V]) Want(r *Runner, key K, prepare func() func(context.Context) V) {
	if key == l.Key || l.cancel != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	l.running, l.cancel = key, cancel
	work := prepare()
	r.Go(func() func() {
		value := work(ctx)
		return func() {
			if ctx.Err() == nil {
				l.Key, l.Value = key, value
			}
			cancel()
			l.cancel = nil
		}
	})
}

// CancelIf cancels the running job and drops its result, if its key is obsolete.
func (l *Latest[K, V]) CancelIf(obsolete func(running K) bool) {
	if l.cancel != nil && obsolete(l.running) {
		l.cancel()
	}
}
