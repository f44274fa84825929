//go:build cgo

package gpu

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// ErrOutOfMemory means that the device could not make a texture, a buffer or a framebuffer.
var ErrOutOfMemory = errors.New("the graphics device is out of memory")

// allocationFailed is set when a framebuffer is left incomplete, as it is when a texture of it could not be made.
var allocationFailed bool

// TakeError returns ErrOutOfMemory if an allocation has failed since the last call.
func TakeError() error {
	const errorFlags = 8 // there is one for each kind of error, and a lost context may never clear its own
	failed := allocationFailed
	allocationFailed = false
	for range errorFlags {
		code := gl.GetError()
		if code == gl.NO_ERROR {
			break
		}
		failed = failed || code == gl.OUT_OF_MEMORY
	}
	if failed {
		return ErrOutOfMemory
	}
	return nil
}

// Faults makes a test's device behave as a real one may. Start resets it.
var Faults SimulatedFaults

// SimulatedFaults is the type of Faults.
type SimulatedFaults struct {
	// Fill, unless 0, is the byte that new textures and buffers are full of. Mesa zeroes them and a graphics card does not.
	Fill byte
	// MaxTargetPixels, unless 0, is the size of the largest Target for which there is memory.
	MaxTargetPixels int
	// RefusedText, unless "", makes the compiler refuse a shader that contains it.
	RefusedText string
}

// orUndefined returns a pointer to data, or with no data to what a new object of that many bytes is to hold.
func orUndefined(data []byte, size int) unsafe.Pointer {
	if len(data) == 0 && Faults.Fill != 0 {
		data = bytes.Repeat([]byte{Faults.Fill}, size)
	}
	return pointer(data)
}

// CheckEveryCall has the driver call report from inside any call that fails, if it has KHR_debug. It also fills new
// textures and buffers with 0xFF, so that reading what was never written shows.
func CheckEveryCall(report func(message string)) {
	Faults.Fill = 0xFF
	if !hasExtension("GL_KHR_debug") {
		return
	}
	gl.Enable(gl.DEBUG_OUTPUT)
	gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	gl.DebugMessageCallback(func(source, kind, _, _ uint32, _ int32, message string, _ unsafe.Pointer) {
		if source == gl.DEBUG_SOURCE_API && kind == gl.DEBUG_TYPE_ERROR {
			report(message)
		}
	}, nil)
}
