package capped

import (
	"io"
	"log"
	"math"
	"os"
	"syscall"
)

func init() {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur == math.MaxUint64 {
		return
	}
	log.SetOutput(io.Discard)
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: min(limit.Cur, 1<<32), Max: limit.Max}) // lowering is always allowed
	restore = func() {
		_ = syscall.Setrlimit(syscall.RLIMIT_AS, &limit) // and so is going back, within the same hard limit
		log.SetOutput(os.Stderr)
	}
}
