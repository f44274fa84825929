//go:build cgo

package render

import (
	"math"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// latticeSteps is how many steps of the lattice in noise.glsl make a metre.
const latticeSteps = 64

// skew turns metres into steps on that lattice.
func skew(p terrain.Vec) [3]float64 {
	shift := (p.X + p.Y + p.Z) / 3
	return [3]float64{(p.X + shift) * latticeSteps, (p.Y + shift) * latticeSteps, (p.Z + shift) * latticeSteps}
}

// setLattice sets the uniforms of worldnoise.glsl: the camera's position in the planet's space, split into whole
// lattice steps and a remainder.
func setLattice(p *gpu.Program, cameraPos terrain.Vec) {
	var anchor [3]int32
	steps := skew(cameraPos)
	for i := range steps {
		anchor[i] = int32(min(max(steps[i], math.MinInt32), math.MaxInt32))
		steps[i] -= float64(anchor[i])
	}
	p.Int3("uLatticeAnchor", anchor)
	p.Float("uLatticeOffset", steps[:]...)
}
