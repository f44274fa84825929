package main

// A falloff is a brush's radial influence: 1 up to inner, and 0 from outer on.
type falloff struct{ inner, outer, steepness, linear float }

func newFalloff(inner, outer, linear float) falloff {
	return falloff{inner, outer, num(1).div(outer.sub(inner).max(num(1e-200))), linear}
}

func (f falloff) at(distance float) float {
	x := f.outer.sub(distance).mul(f.steepness).clamp(0, 1)
	x = ifLess(num(0), f.linear, x, x.smoothWide())
	return ifLess(f.inner, distance, x, ifLess(num(0), f.outer, num(1), x))
}

func falloffKernel() *kernel {
	k := newTidyKernel("Falloff", `sets radial to opacity × a stamp's influence at each offset from its centre, which is 1 up to inner and 0
from outer on. It is straight between them if linear is 1, and eased if that is 0.`)
	radial, east, north := k.wides("radial"), k.wides("east"), k.wides("north")
	f := newFalloff(k.wideUniform("inner"), k.wideUniform("outer"), k.wideUniform("linear"))
	k.set(radial, f.at(hypot(east, north)).mul(k.wideUniform("opacity")))
	return k
}

func layKernel(withEnds bool) *kernel {
	k := newTidyKernel("Lay", "adds what one segment of a stroke lays down, if it is no end and the stroke did not rest on it.")
	if withEnds {
		k = newTidyKernel("LayEnds", "is Lay for any segment.")
	}
	p := k.planes("p", "Stroke", "float64", 64, "Along", "Across", "StartEast", "StartNorth", "EndEast", "EndNorth",
		"Laid", "Width", "Radial", "Heights", "LaidDown")
	s := k.record("s", "Segment", "Length", "PerLength", "Width", "Widening", "Strength", "Strengthening", "Height", "Rise",
		"Before", "After", "PerEndFalloff", "Radius", "InnerRadius", "Border", "Linear", "First", "Last", "StartDwell", "EndDwell")
	along, across := s["Length"].fma(num(0.5), p["Along"]), p["Across"].absWide()
	t := along.mul(s["PerLength"]).clamp(0, 1)
	width := s["Widening"].fma(t, s["Width"])
	f := newFalloff(s["InnerRadius"].mul(width), s["Radius"].mul(width).add(s["Border"]), s["Linear"])
	usual := f.at(across)
	perChord := num(0.5).div(f.outer.sub(across).mul(f.outer.add(across)).max(num(1e-18)).sqrt())
	fromStart, fromEnd := along.fma(perChord, num(0.5)).smoothWide(), along.sub(s["Length"]).fma(perChord, num(0.5)).smoothWide()
	laid := usual.mul(fromStart.sub(fromEnd))
	if withEnds {
		start, end := f.at(hypot(p["StartEast"], p["StartNorth"])), f.at(hypot(p["EndEast"], p["EndNorth"]))
		laid = laid.add(ifLess(along, num(0), start, usual).sub(usual.mul(fromStart)).mul(s["First"]))
		laid = laid.add(ifLess(s["Length"], along, end, usual).sub(usual.mul(num(1).sub(fromEnd))).mul(s["Last"]))
		laid = laid.add(start.mul(s["StartDwell"])).add(end.mul(s["EndDwell"]))
	}
	travelled := t.mul(s["Length"])
	taper := s["Before"].add(travelled).min(s["After"].sub(travelled)).mul(s["PerEndFalloff"]).smoothWide()
	laid = laid.mul(s["Strengthening"].fma(t, s["Strength"])).mul(ifLess(num(0), s["PerEndFalloff"], taper, num(1)))
	size := laid.absWide()
	k.set(p["Laid"], laid)
	k.set(p["Width"], width)
	k.set(p["Radial"], p["Radial"].add(laid))
	k.set(p["Heights"], size.fma(s["Rise"].fma(t, s["Height"]), p["Heights"]))
	k.set(p["LaidDown"], p["LaidDown"].add(size))
	return k
}
