// Package capped keeps Starlark from reserving 4 GiB of address space where that is capped, as with ulimit -v on a
// build server. Starlark does so as it is initialised, whether or not a script will run, and only to speed up
// integers; where it cannot, it goes on without but logs a line.
//
// Go initialises packages in the order of their paths, so this one is ahead of Starlark's.
package capped

// restore is set while the cap is lowered.
var restore = func() {}

// Restore puts back the cap and the log. Call it from the init of a package that imports Starlark.
func Restore() { restore() }
