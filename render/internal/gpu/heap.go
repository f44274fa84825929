//go:build cgo

package gpu

/*
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
static void keep_freed_memory(void) {
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
	mallopt(M_TOP_PAD, 64 << 20);
	mallopt(M_MMAP_THRESHOLD, 4 << 20); // the first two stop it from adapting
}
#else
static void keep_freed_memory(void) {}
#endif
*/
import "C"

// keepFreedMemory stops glibc from handing the top of its heap back to the system. Mesa's software renderer allocates
// and frees tens of megabytes of triangles in every frame, and would fault each page in again.
func keepFreedMemory() { C.keep_freed_memory() }
