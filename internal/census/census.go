// Package census counts what must be freed by hand, so that a test in any package can see that nothing leaks.
package census

// GLObjects is how many OpenGL objects the process's renderers hold. Only the thread that owns the context touches it.
var GLObjects int
