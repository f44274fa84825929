package kernel

// Flock is how many droplets roll at once.
const Flock = 64

// Droplets is the state of a flock of droplets on a grid. Roll depends on its layout.
type Droplets struct {
	// The caller sets these before each Roll.
	Here, Right, Below, Diagonal [Flock]float32 // the heights at the corners of the droplet's cell
	Veer                         [Flock]float32 // how far the ground there turns it from the steepest way, in 64ths
	Wet                          [Flock]float32 // how many have passed there

	// The caller sets these for a new droplet.
	X, Y          [Flock]float32 // within the cell, 0..1
	Bias          [Flock]float32 // how far it always turns from the steepest way
	Speed, Water  [Flock]float32
	Age, Sediment [Flock]float32 // 0

	HeadingX, HeadingY, Height [Flock]float32

	// Roll sets these.
	Amount [Flock]float32 // what the ground gains where the droplet was one step before
	Move   [Flock]float32 // how far on in the grid its next cell is
	Phase  [Flock]float32 // which of 4 × 4 parts of its cell it is in, before that move
}
