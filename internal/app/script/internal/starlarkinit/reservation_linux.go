package starlarkinit

import (
	"math"
	"syscall"
)

// blockReservation maps enough inaccessible address space that less than 4 GiB of a finite limit is left. The mapping
// takes no memory.
func blockReservation() (release func()) {
	const reservation = 4 << 30
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil || limit.Cur <= reservation || limit.Cur > math.MaxInt {
		return func() {}
	}
	mapping, _ := syscall.Mmap(-1, 0, int(limit.Cur-reservation), syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return func() { _ = syscall.Munmap(mapping) } // which does nothing if the mapping failed
}
