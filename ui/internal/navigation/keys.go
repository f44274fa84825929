package navigation

import (
	"math"
	"time"

	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
)

// movementKeys are by physical position, so they are the same on every keyboard layout.
var movementKeys = map[input.Key]camera.MoveInput{
	input.KeyW: {Forward: 1}, input.KeyS: {Forward: -1}, input.KeyD: {Right: 1}, input.KeyA: {Right: -1},
	input.KeyArrowUp: {Forward: 1}, input.KeyArrowDown: {Forward: -1}, input.KeyArrowRight: {Right: 1}, input.KeyArrowLeft: {Right: -1},
	input.KeyE: {Up: 1}, input.KeyQ: {Up: -1},
}

// IsMovementKey reports whether a key event flies or walks the camera.
func IsMovementKey(key input.Event) bool {
	_, moves := movementKeys[key.Key]
	return moves && !key.Mods.Has(input.Ctrl|input.Alt)
}

// KeyDown starts to move by a movement key. It returns false if the key was already held.
func (n *Navigator) KeyDown(key input.Event) bool {
	if _, held := n.keys[key.Key]; held {
		return false
	}
	n.Advance(key.Time)
	n.keys[key.Key] = key.Time
	return true
}

// KeyUp handles the release of any key.
func (n *Navigator) KeyUp(key input.Event) {
	// A press and a release that a slow frame delivered together still move the camera.
	const minHold = 40 * time.Millisecond
	if since, held := n.keys[key.Key]; held {
		if key.Time.Sub(since) < minHold {
			n.clock = key.Time.Add(-minHold)
		}
		n.Advance(key.Time)
		delete(n.keys, key.Key)
	}
}

// ReleaseKeys forgets the held keys, for when the window loses the keyboard focus.
func (n *Navigator) ReleaseKeys() { clear(n.keys) }

// ChangeSpeed multiplies the speed of flying and walking by 1.25 for each notch of the wheel.
func (n *Navigator) ChangeSpeed(notches float64) {
	n.speed = max(1.0/16, min(n.speed*math.Pow(1.25, notches), 16))
	n.notices.ShowToast("Speed × " + format.Quantity(format.RoundSignificant(n.speed), ""))
}

// moveInput sums the held keys.
func (n *Navigator) moveInput() (sum camera.MoveInput) {
	for key := range n.keys {
		t := movementKeys[key]
		sum = camera.MoveInput{Forward: sum.Forward + t.Forward, Right: sum.Right + t.Right, Up: sum.Up + t.Up}
	}
	return sum
}
