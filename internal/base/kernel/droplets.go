package kernel

// DropletCount is how many droplets of hydraulic erosion are simulated together.
const DropletCount = 64

// Droplets is the state of the droplets on a grid of heights. StepDroplets depends on its layout.
type Droplets struct {
	// The caller sets these before each step.
	Here, Right, Below, Diagonal [DropletCount]float32 // the heights at the corners of the droplet's cell
	Deflection                   [DropletCount]float32 // 64 × the tangent of the angle by which that cell turns it from the steepest descent
	Visits                       [DropletCount]float32 // how many droplets have passed through that cell

	// The caller sets these for a new droplet.
	X, Y          [DropletCount]float32 // within the cell, 0..1
	Bias          [DropletCount]float32 // the tangent of a further angle by which it always turns
	Speed, Water  [DropletCount]float32
	Age, Sediment [DropletCount]float32 // 0

	HeadingX, HeadingY, Height [DropletCount]float32

	// StepDroplets sets these.
	Deposit  [DropletCount]float32 // the metres to add to the ground where the droplet was one step before; negative erodes
	CellStep [DropletCount]float32 // what to add to the index of its cell
	Subcell  [DropletCount]float32 // which of the 4 × 4 parts of its cell it is in, before that move
}
