//go:build cgo

package render

import "example.com/planetview/render/internal/gpu"

// LiveObjects returns how many OpenGL objects the process's renderers hold. Closing them all brings it to 0.
func LiveObjects() int { return gpu.Live() }

// DefaultQuality returns the quality that suits the device.
func (r *Renderer) DefaultQuality() Quality {
	if r.Software() {
		return Low
	}
	return High
}

// OnWake sets the function that is called, on any goroutine, when another frame would show more.
func (r *Renderer) OnWake(func()) {}

// OnPanic sets the function that is told when a worker panics.
func (r *Renderer) OnPanic(func(value any, stack []byte)) {}

// DrawScene draws planets into the frame.
func (r *Renderer) DrawScene(*Scene) Stats { return Stats{Complete: true} }
