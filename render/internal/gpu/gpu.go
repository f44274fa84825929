//go:build cgo

// Package gpu wraps OpenGL's objects: programs, textures, framebuffers and buffers. It leaves out the calls that would
// change nothing. It counts the objects, so that a test can see that none leaks, and can have the driver check every call.
package gpu

import (
	"fmt"
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Start loads the functions of the current context and returns the name of its device.
func Start() (device string, err error) {
	if err := gl.Init(); err != nil {
		return "", fmt.Errorf("OpenGL 4.1 is not available (%w is missing): update the graphics driver", err)
	}
	current, Faults = contextState{enabled: map[uint32]bool{}, scissor: image.Rect(-1, -1, -1, -1)}, SimulatedFaults{}
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.PACK_ALIGNMENT, 1)
	gl.Disable(gl.DITHER)
	if device = gl.GoStr(gl.GetString(gl.RENDERER)); IsSoftware(device) {
		keepFreedMemory()
	}
	return device, nil
}

// Driver returns the vendor and version of the current context.
func Driver() string {
	return gl.GoStr(gl.GetString(gl.VENDOR)) + ", OpenGL " + gl.GoStr(gl.GetString(gl.VERSION))
}

// IsSoftware reports whether a GL_RENDERER string names a software rasteriser.
func IsSoftware(device string) bool {
	device = strings.ToLower(device)
	for _, name := range []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"} {
		if strings.Contains(device, name) {
			return true
		}
	}
	return false
}

// Limit returns one of the context's integer limits.
func Limit(name uint32) int {
	var value int32
	gl.GetIntegerv(name, &value)
	return int(value)
}

func hasExtension(name string) bool {
	for i := range Limit(gl.NUM_EXTENSIONS) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))) == name {
			return true
		}
	}
	return false
}

// anisotropy is the most samples that new textures with mipmaps take along a slanted pixel; 0 leaves them trilinear.
var anisotropy int

// UseAnisotropy turns anisotropic filtering on or off for the textures made from now on. It reports whether it is on, which
// needs the driver's extension.
func UseAnisotropy(wanted bool) bool {
	if anisotropy = 0; wanted && (hasExtension("GL_EXT_texture_filter_anisotropic") || hasExtension("GL_ARB_texture_filter_anisotropic")) {
		anisotropy = min(Limit(gl.MAX_TEXTURE_MAX_ANISOTROPY), 16)
	}
	return anisotropy > 0
}

// Bytes returns the memory of a slice of plain values, without copying it.
func Bytes[T any](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// pointer is gl.Ptr, but nil for no data.
func pointer(data []byte) unsafe.Pointer {
	if len(data) == 0 {
		return nil
	}
	return unsafe.Pointer(&data[0])
}
