package main

import "math"

// frame declares a Frame, and returns its fields and a function that gives its origin or an axis by name.
func (k *kernel) frame() (f map[string]float, axis func(name string) vector) {
	f = k.uniformStruct("f", "Frame", "float64", "OriginX", "OriginY", "OriginZ", "AheadX", "AheadY", "AheadZ", "RightX", "RightY", "RightZ",
		"UpX", "UpY", "UpZ", "Radius", "East", "North")
	return f, func(name string) vector { return vector{f[name+"X"], f[name+"Y"], f[name+"Z"]} }
}

// frameKernel declares what the kernels that project points onto a frame's map share. project is given each point's
// displacement along the frame's heading, to the right of it, and up.
func frameKernel(name, doc string, project func(f map[string]float, ahead, right, up float) (along, across float)) *kernel {
	k := newUnpaddedKernel(name, doc)
	along, across, p := k.float64s("along"), k.float64s("across"), k.points()
	f, axis := k.frame()
	d := p.sub(axis("Origin"))
	a, b := project(f, d.dot(axis("Ahead")), d.dot(axis("Right")), d.dot(axis("Up")))
	k.set(along, a)
	k.set(across, b)
	return k
}

// unmapSphereKernel takes each step of terrain.Frame.At, since the ground under a filter depends on its very bits.
func unmapSphereKernel() *kernel {
	k := newUnpaddedKernel("UnmapSphere", "is the inverse of MapSphere, for offsets of up to 1.5 radii. It rounds as terrain.Frame.At does.")
	p, along, across := k.points(), k.float64s("along"), k.float64s("across")
	f, axis := k.frame()
	arc, diameter := across.square().add(along.square()).sqrt(), f["Radius"].times(2)
	sin, cos := sinCosOfSmallAngle(arc.div(diameter).div(num(math.Pi / 180)).times(math.Pi / 180))
	orZero := func(x float) float { return ifLess(num(0), arc, x, num(0)) }
	scale := diameter.mul(sin).mul(cos).div(arc)
	ahead, right, up := orZero(along.mul(scale)), orZero(across.mul(scale)), orZero(diameter.times(-1).mul(sin).mul(sin))
	for i := range p {
		k.set(p[i], axis("Origin")[i].add(axis("Right")[i].mul(right).add(axis("Ahead")[i].mul(ahead)).add(axis("Up")[i].mul(up))))
	}
	return k
}

func frameKernels() []*kernel {
	return []*kernel{
		unmapSphereKernel(),
		frameKernel("MapPlane", "gives how far each point of a plane lies ahead of a frame's origin, and to its right.",
			func(_ map[string]float, ahead, right, _ float) (along, across float) { return ahead, right }),
		frameKernel("MapCylinder", "is MapPlane on an unrolled cylinder whose axis lies Ahead, for the heading (East, North).",
			func(f map[string]float, north, right, out float) (along, across float) {
				east := atan2(right, f["Radius"].add(out)).mul(f["Radius"])
				return east.fma(f["East"], north.mul(f["North"])), east.mul(f["North"]).sub(north.mul(f["East"]))
			}),
		frameKernel("MapSphere", "is MapPlane on a sphere, by the azimuthal equidistant projection about the origin.",
			func(f map[string]float, ahead, right, up float) (along, across float) {
				off := hypot(ahead, right)
				arc := atan2(off, f["Radius"].add(up)).mul(f["Radius"])
				scale := arc.div(off.max(num(1e-200)))
				return ifLess(num(0), off, ahead.mul(scale), arc), right.mul(scale)
			}),
		frameKernel("TrackSphere", "gives the along-track and cross-track distances of points on a sphere, from the great circle that leads ahead.",
			func(f map[string]float, ahead, right, up float) (along, across float) {
				out := f["Radius"].add(up)
				return atan2(ahead, out).mul(f["Radius"]), atan2(right, hypot(ahead, out)).mul(f["Radius"])
			}),
	}
}
