//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// textureUnits is how many texture units are used. OpenGL 4.1 guarantees 80.
const textureUnits = 32

// contextState mirrors the part of the context's state that changes often, so that a call which would change nothing is
// not made. Only this package may change that state. An object's name is 0 where the binding is not known.
type contextState struct {
	program                 uint32
	vertexArray             *vertexArray
	arrayBuffer, copyBuffer uint32
	activeUnit              uint32 // gl.TEXTURE0 and up
	textures                [textureUnits]uint32
	enabled                 map[uint32]bool // by capability
	scissor                 image.Rectangle
	targetSize              image.Point // of the Target in use
}

var current contextState

// Switch turns one of OpenGL's capabilities on or off.
func Switch(capability uint32, on bool) {
	if current.enabled[capability] == on {
		return
	}
	if current.enabled[capability] = on; on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// IsOn reports whether a capability is on.
func IsOn(capability uint32) bool { return current.enabled[capability] }

// With turns capabilities on, and returns the function that turns them off again. Between passes all are off.
func With(capabilities ...uint32) (restore func()) {
	set := func(on bool) {
		for _, c := range capabilities {
			Switch(c, on)
		}
	}
	set(true)
	return func() { set(false) }
}

// Scissor sets the scissor box, in pixels from the lower left.
func Scissor(area image.Rectangle) {
	if area != current.scissor {
		current.scissor = area
		gl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
	}
}

// MaxDrawPixels is the most pixels that InStrips lets one draw cover. Windows resets a device that is busy with one for
// two seconds, which at this size would take 2 µs a pixel. Tests lower it.
var MaxDrawPixels = 1 << 20

// InStrips calls draw, which may cover all of the Target in use, once for each strip of at most MaxDrawPixels within the
// scissor box. Each strip is submitted on its own.
func InStrips(draw func()) {
	area, scissored := image.Rectangle{Max: current.targetSize}, IsOn(gl.SCISSOR_TEST)
	if scissored {
		area = area.Intersect(current.scissor)
	}
	if area.Dx()*area.Dy() <= MaxDrawPixels {
		draw()
		return
	}
	defer Switch(gl.SCISSOR_TEST, scissored)
	defer Scissor(current.scissor)
	Switch(gl.SCISSOR_TEST, true)
	rows := max(MaxDrawPixels/area.Dx(), 1)
	for y := area.Min.Y; y < area.Max.Y; y += rows {
		Scissor(image.Rect(area.Min.X, y, area.Max.X, min(y+rows, area.Max.Y)))
		draw()
		gl.Flush()
	}
}

func bindBuffer(target uint32, bound *uint32, id uint32) {
	if *bound != id {
		*bound = id
		gl.BindBuffer(target, id)
	}
}

func activateUnit(unit uint32) {
	if current.activeUnit != gl.TEXTURE0+unit {
		current.activeUnit = gl.TEXTURE0 + unit
		gl.ActiveTexture(current.activeUnit)
	}
}

func bindTexture(unit uint32, t *Texture) {
	if current.textures[unit] != t.id {
		current.textures[unit] = t.id
		activateUnit(unit)
		gl.BindTexture(t.target, t.id)
	}
}

// forget clears the bindings of a deleted object, whose name OpenGL may give to the next.
func forget(id uint32, bindings ...*uint32) {
	for _, bound := range bindings {
		if *bound == id {
			*bound = 0
		}
	}
}
