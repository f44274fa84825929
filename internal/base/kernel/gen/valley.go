package main

func addValleyKernel() *kernel {
	k := newKernel("AddValley", `adds one reach to the inverse-distance-weighted sums of package drainage, which gives the formula. A point out
of its range adds exactly 0.`)
	s := k.planeStruct("sums", "ValleySums", "float32", 64, "X", "Y", "Z", "Weight", "Height", "Rise", "Slope", "Age", "UphillX", "UphillY", "UphillZ")
	v := k.uniformStruct("valley", "Valley", "float32",
		"X", "Y", "Z", "ChordX", "ChordY", "ChordZ", "InverseSquareLength", "TiltX", "TiltY", "TiltZ", "LeanX", "LeanY", "LeanZ", "Bed", "BedDelta", "Side", "SideDelta",
		"Floor", "FloorDelta", "FloorSlope", "Fillet", "FilletScale", "Roughness", "Shoulder", "InverseShoulder", "HalfWidth", "InverseRadius", "Rounding", "Weight", "Age", "AgeDelta")
	dot := func(a, b vector) float { return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2])) }
	chord := vector{v["ChordX"], v["ChordY"], v["ChordZ"]}
	offset := vector{s["X"].sub(v["X"]), s["Y"].sub(v["Y"]), s["Z"].sub(v["Z"])}
	t := dot(offset, chord).mul(v["InverseSquareLength"]).clamp(0, 1)
	for axis := range offset {
		offset[axis] = offset[axis].sub(chord[axis].mul(t))
	}
	along := func(name string) float { return v[name+"Delta"].mul(t).add(v[name]) }
	distance := dot(offset, offset).sqrt().max(num(1e-6))
	u := distance.sub(v["HalfWidth"]).mul(v["InverseRadius"]).clamp(0, 1)
	near := u.add(v["Rounding"])
	// One division serves both the weight and the direction away from the reach.
	cube := near.square().mul(near)
	inverse := num(1).div(cube.mul(distance))
	weight := num(1).sub(u.square()).square().mul(v["Weight"]).mul(inverse.mul(distance))
	onSide, onFloor := distance.sub(along("Floor")), distance.mul(v["FloorSlope"])
	beyond := onSide.max(onFloor)
	perDistance := inverse.mul(cube)
	side := along("Side")
	tilt := dot(offset, vector{v["TiltX"], v["TiltY"], v["TiltZ"]}).mul(perDistance)
	fillet := v["Fillet"].sub(onSide.sub(onFloor).abs()).max(num(0)).square().mul(v["FilletScale"])
	up := beyond.add(fillet).min(v["Shoulder"])
	rise := side.mul(up).mul(num(1).sub(up.mul(v["InverseShoulder"]).times(0.5)))
	add := func(name string, value float) { k.set(s[name], s[name].add(value.mul(weight))) }
	k.set(s["Weight"], s["Weight"].add(weight))
	add("Height", tilt.mul(beyond).add(rise).add(along("Bed")))
	add("Rise", rise)
	add("Slope", side.add(v["Roughness"]).mul(beyond.mul(perDistance)))
	add("Age", along("Age"))
	// The sides' part starts from 0 on the axis, or the direction would flip there.
	outward := side.mul(perDistance).mul(u.times(8).min(num(1)))
	for axis, name := range []string{"X", "Y", "Z"} {
		add("Uphill"+name, offset[axis].mul(outward).add(v["Lean"+name]))
	}
	return k
}
