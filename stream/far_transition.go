package stream

const (
	sinkFraction     = 0.9 // of the wanted roots must be built before the far planet sinks
	stayDownFraction = 0.7 // of them must remain built for it to stay down
	sinkSeconds      = 2.0

	// Distances from the centre, in bounding radii. The far planet takes over between the first two, where a texel
	// shrinks to switchTexelPixels. Beyond the third, chunks are dropped without a transition.
	nearestSwitch, farthestSwitch, aloneBeyond = 4.0, 7.0, 7.99
	switchHysteresis                           = 0.94
	switchTexelPixels                          = 1.5
)

// farTransition is the state machine that switches between the far planet and the chunks. The far planet's mesh starts
// above the ground, and sinks through the chunks to reveal them.
type farTransition struct {
	near     bool    // the camera is close enough for chunks
	down     bool    // the target state
	progress float64 // 0 is up and 1 is down
}

// updateDistance takes the camera's distance from the centre, in bounding radii, and reports whether chunks are wanted.
// As the camera leaves they are kept until the far planet has risen. texelPixels is a texel's size on the screen from
// one radius away.
func (r *farTransition) updateDistance(distance, texelPixels float64) (chunks bool) {
	limit := min(max(1+texelPixels/switchTexelPixels, nearestSwitch), farthestSwitch)
	if !r.near {
		limit *= switchHysteresis
	}
	r.near = distance < limit
	if distance >= aloneBeyond {
		r.progress = 0
	}
	return r.near || r.progress > 0
}

// advance steps the transition by seconds, given how many roots are wanted and how many of them have a mesh.
func (r *farTransition) advance(built, wanted int, seconds float64) {
	fraction := sinkFraction
	if r.down {
		fraction = stayDownFraction
	}
	if r.down = r.near && float64(built) >= fraction*float64(wanted); r.down {
		r.progress = min(r.progress+seconds/sinkSeconds, 1)
	} else {
		r.progress = max(r.progress-seconds/sinkSeconds, 0)
	}
}

func (r *farTransition) moving() bool { return r.down && r.progress < 1 || !r.down && r.progress > 0 }

// sink returns PlanetFrame.Sink: the smoothstep of the progress, or more if that is needed to keep the mesh below a
// camera at cameraHeight metres.
func (r *farTransition) sink(mesh *FarMesh, cameraHeight float64) float64 {
	eased := r.progress * r.progress * (3 - 2*r.progress)
	const clearance = 0.05
	return min(max(eased, (mesh.top-cameraHeight)/(mesh.top-mesh.bottom)+clearance), 1)
}
