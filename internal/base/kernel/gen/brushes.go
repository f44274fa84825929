package main

// A falloff is a brush's radial influence: 1 up to inner, and 0 from outer on.
type falloff struct{ inner, outer, steepness, linear float }

func newFalloff(inner, outer, linear float) falloff {
	return falloff{inner, outer, num(1).div(outer.sub(inner).max(num(1e-200))), linear}
}

func (f falloff) at(distance float) float {
	x := f.outer.sub(distance).mul(f.steepness).clamp(0, 1)
	x = ifLess(num(0), f.linear, x, x.smoothstep64())
	return ifLess(f.inner, distance, x, ifLess(num(0), f.outer, num(1), x))
}

func falloffKernel() *kernel {
	k := newUnpaddedKernel("Falloff", `sets radial to opacity × a stamp's influence at each offset from its centre, which is 1 up to inner and 0
from outer on. Between them it is linear if linear is 1, and a smoothstep if that is 0.`)
	radial, east, north := k.float64s("radial"), k.float64s("east"), k.float64s("north")
	f := newFalloff(k.uniform64("inner"), k.uniform64("outer"), k.uniform64("linear"))
	k.set(radial, f.at(hypot(east, north)).mul(k.uniform64("opacity")))
	return k
}

func sweepSegmentKernel(withCaps bool) *kernel {
	k := newUnpaddedKernel("SweepSegment", `adds the influence of one segment of a stroke to the sums in p. That is the falloff at the point's distance from
the line, times the fraction of the brush's pass over the point that falls within this segment. The segment must be neither
an end of the stroke nor one on which the brush dwelt.`)
	if withCaps {
		k = newUnpaddedKernel("SweepSegmentWithCaps", `is SweepSegment for any segment. It also adds the round caps at the ends of the stroke, and a
stamp for each dwell.`)
	}
	p := k.planeStruct("p", "Stroke", "float64", 64, "Along", "Across", "StartEast", "StartNorth", "EndEast", "EndNorth",
		"Influence", "Width", "InfluenceSum", "HeightSum", "WeightSum")
	s := k.uniformStruct("s", "Segment", "float64", "Length", "InverseLength", "Width", "WidthDelta", "Strength", "StrengthDelta", "Height", "HeightDelta",
		"Before", "After", "InverseEndFalloff", "Radius", "InnerRadius", "Border", "Linear", "First", "Last", "StartDwell", "EndDwell")
	along, across := s["Length"].fma(num(0.5), p["Along"]), p["Across"].abs64()
	t := along.mul(s["InverseLength"]).clamp(0, 1)
	width := s["WidthDelta"].fma(t, s["Width"])
	f := newFalloff(s["InnerRadius"].mul(width), s["Radius"].mul(width).add(s["Border"]), s["Linear"])
	lateral := f.at(across)
	inverseChord := num(0.5).div(f.outer.sub(across).mul(f.outer.add(across)).max(num(1e-18)).sqrt())
	fromStart, fromEnd := along.fma(inverseChord, num(0.5)).smoothstep64(), along.sub(s["Length"]).fma(inverseChord, num(0.5)).smoothstep64()
	influence := lateral.mul(fromStart.sub(fromEnd))
	if withCaps {
		start, end := f.at(hypot(p["StartEast"], p["StartNorth"])), f.at(hypot(p["EndEast"], p["EndNorth"]))
		influence = influence.add(ifLess(along, num(0), start, lateral).sub(lateral.mul(fromStart)).mul(s["First"]))
		influence = influence.add(ifLess(s["Length"], along, end, lateral).sub(lateral.mul(num(1).sub(fromEnd))).mul(s["Last"]))
		influence = influence.add(start.mul(s["StartDwell"])).add(end.mul(s["EndDwell"]))
	}
	travelled := t.mul(s["Length"])
	taper := s["Before"].add(travelled).min(s["After"].sub(travelled)).mul(s["InverseEndFalloff"]).smoothstep64()
	influence = influence.mul(s["StrengthDelta"].fma(t, s["Strength"])).mul(ifLess(num(0), s["InverseEndFalloff"], taper, num(1)))
	weight := influence.abs64()
	k.set(p["Influence"], influence)
	k.set(p["Width"], width)
	k.set(p["InfluenceSum"], p["InfluenceSum"].add(influence))
	k.set(p["HeightSum"], weight.fma(s["HeightDelta"].fma(t, s["Height"]), p["HeightSum"]))
	k.set(p["WeightSum"], p["WeightSum"].add(weight))
	return k
}
