package stream

const (
	sinkShare   = 0.9 // of the wanted roots are built before the far planet sinks
	stayShare   = 0.7 // of them keep it down
	sinkSeconds = 2.0

	// In sizes of the world, from its centre: the far planet takes over somewhere between the first two, where its
	// texels have become small enough, and is alone beyond the last.
	nearestSwitch, farthestSwitch, aloneBeyond = 4.0, 7.0, 7.99
	switchHysteresis                           = 0.94
	switchTexelPixels                          = 1.5
)

// farRule decides when the far planet stands in for the chunks.
type farRule struct {
	near     bool    // close enough for chunks
	down     bool    // where it is heading
	progress float64 // 0 is up and 1 is down
}

// approach notes the camera's distance from the centre, in sizes of the world, and reports whether chunks are wanted.
// On the way out they are kept until the far planet has risen. texelPixels is a texel's size on the screen from one size away.
func (r *farRule) approach(distance, texelPixels float64) (chunks bool) {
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

// advance moves the far planet for some seconds, given how many roots are wanted and how many of them have a mesh.
func (r *farRule) advance(built, wanted int, seconds float64) {
	share := sinkShare
	if r.down {
		share = stayShare
	}
	if r.down = r.near && float64(built) >= share*float64(wanted); r.down {
		r.progress = min(r.progress+seconds/sinkSeconds, 1)
	} else {
		r.progress = max(r.progress-seconds/sinkSeconds, 0)
	}
}

func (r *farRule) moving() bool { return r.down && r.progress < 1 || !r.down && r.progress > 0 }

// sink returns how far down a mesh is drawn: eased, and far enough to stay under a camera at some height over it.
func (r *farRule) sink(mesh *FarMesh, cameraHeight float64) float64 {
	eased := r.progress * r.progress * (3 - 2*r.progress)
	const clearance = 0.05
	return min(max(eased, (mesh.top-cameraHeight)/(mesh.top-mesh.bottom)+clearance), 1)
}
