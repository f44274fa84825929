// Package glcount counts OpenGL objects, so that a test in any package can see that nothing leaks.
package glcount

// Live is how many OpenGL objects the process's renderers hold. Only the thread that owns the context touches it.
var Live int
