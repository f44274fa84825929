// Package render makes every OpenGL call: it draws planets and the editor's widgets.
//
// A Renderer belongs to the thread on which its context is current. Without cgo the package holds only the
// description of a scene.
package render
