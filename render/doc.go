// Package render makes every OpenGL call: it draws planets, the overlays draped on them, and the editor's widgets.
//
// A Renderer belongs to the thread on which its context is current. Without cgo the package is empty.
package render
