// Package starlarkinit keeps go.starlark.net's initialisation from harming a process that runs under ulimit -v.
//
// At start-up, whether or not a script will run, Starlark reserves 4 GiB of address space and represents small
// integers as pointers into it. If that fails it logs a line and uses big.Int instead. Under a limit both outcomes are
// bad: the line precedes every command's messages, and a reservation that only just fits leaves no room for the heap
// or for threads. Starlark has no option for either, so this package runs first (Go initialises packages in the order
// of their import paths), mutes the log, and under a limit makes the reservation fail. It never changes the limit.
package starlarkinit

import (
	"io"
	"log"
	"os"
)

var release = blockReservation()

func init() { log.SetOutput(io.Discard) }

// Done undoes this package's effects. Call it from the init of a package that imports Starlark.
func Done() {
	release()
	log.SetOutput(os.Stderr)
}
