package atomicfile

import (
	"context"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// lockRetry is how often a lock that is taken is tried again.
const lockRetry = 10 * time.Millisecond

// mostOpenRetries bounds the wait for a lock file that cannot be opened, as on Windows while its last holder removes it.
const mostOpenRetries = 200

// Lock waits until no other caller, in any process, holds the lock of path, and takes it. It is for a program that reads
// a file, changes it and writes it back. If it has to wait it first calls waiting, which may be nil. It fails only when
// ctx ends: where no lock can be had, as in a read-only folder, the caller goes on without one.
//
// The lock is an advisory one on ".NAME.lock" beside the file, which cannot carry it because each write replaces it. The
// system releases the lock however the process ends, and unlock also removes the lock file.
func Lock(ctx context.Context, path string, waiting func()) (unlock func(), err error) {
	if target, err := resolveLinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return func() {}, nil
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for retries := 0; ; {
		lock := flock.New(name, flock.SetPermissions(0o666))
		held, err := lock.TryLock()
		if err == nil && !held {
			if waiting != nil {
				waiting()
				waiting = nil
			}
			retries = 0
			_, err = lock.TryLockContext(ctx, lockRetry)
		}
		if robustio.IsEphemeralError(err) && retries < mostOpenRetries && ctx.Err() == nil {
			retries++
			time.Sleep(lockRetry)
			continue
		} else if err != nil {
			return func() {}, ctx.Err()
		} else if isAtItsPath(lock) {
			return func() { release(lock) }, nil
		}
		_ = lock.Close()
	}
}

// isAtItsPath reports false for a lock on a file that its last holder has since removed.
func isAtItsPath(lock *flock.Flock) bool {
	held, heldErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return heldErr != nil || namedErr == nil && os.SameFile(held, named)
}

// release removes the lock file while it is still locked. Windows removes no open file, so there it is removed
// afterwards, which fails harmlessly if another process has opened it.
func release(lock *flock.Flock) {
	err := os.Remove(lock.Path())
	_ = lock.Close()
	if err != nil {
		_ = os.Remove(lock.Path())
	}
}
