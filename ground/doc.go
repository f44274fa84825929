// Package ground is the runtime that a game imports. It opens a compiled cache and answers what the ground is: samples,
// posts, meshes, ray casts, foliage and props, from any number of goroutines. It is pure Go, and needs no editor, OpenGL,
// project file or image.
//
// A Scene holds planets. A Planet hands out snapshots, and makes a new one for each edit. A Snapshot never changes, so
// everything read from one agrees.
//
// The stages that compute the ground are in internal/engine/pipeline, and the cache file is in
// internal/format/cachefile.
package ground
