package main

import "math"

// These kernels measure the ground from neighbouring posts, and turn measures into the factors of conditions.

// stencil mirrors the parent package's Stencil.
type stencil struct {
	point  vector
	chords [2]vector // from the post behind to the post ahead, along the row and the column
	rises  [2]float  // the same, in height
	bends  [2]float  // the second differences of height
}

// stencilPost is a point of the smooth surface and the height there.
type stencilPost struct {
	point  vector
	height float
}

func newStencil(own, right, left, ahead, behind stencilPost) (s stencil) {
	s.point = own.point
	for axis, posts := range [2][2]stencilPost{{right, left}, {ahead, behind}} {
		to, from := posts[0], posts[1]
		s.chords[axis], s.rises[axis] = to.point.sub(from.point), to.height.sub(from.height)
		s.bends[axis] = to.height.sub(own.height).add(from.height.sub(own.height))
	}
	return s
}

// stencil declares a *Stencil.
func (k *kernel) stencil() stencil {
	var fields []string
	for _, post := range []string{"", "Right", "Left", "Ahead", "Behind"} {
		fields = append(fields, post+"X", post+"Y", post+"Z", post+"Height")
	}
	planes := k.planeStruct("stencil", "Stencil", "float64", 64, fields...)
	at := func(post string) stencilPost {
		return stencilPost{vector{planes[post+"X"], planes[post+"Y"], planes[post+"Z"]}, planes[post+"Height"]}
	}
	return newStencil(at(""), at("Right"), at("Left"), at("Ahead"), at("Behind"))
}

// gridStencil declares the points and heights of a grid, 66 to a row, from the row before the first point's.
func (k *kernel) gridStencil() stencil {
	grid, heights := k.points(), k.float64s("heights")
	at := func(offset int) stencilPost {
		offset += postsWithApron
		return stencilPost{vector{grid[0].shifted(offset), grid[1].shifted(offset), grid[2].shifted(offset)}, heights.shifted(offset)}
	}
	return newStencil(at(0), at(1), at(-1), at(postsWithApron), at(-postsWithApron))
}

// contour is a level direction whose length is the slope times the area that the chords span. The grid's rows and columns
// are not square to each other, so this is from the plane through both chords.
func (s stencil) contour() vector {
	return s.chords[0].scale(s.rises[1]).sub(s.chords[1].scale(s.rises[0]))
}

func derivativesKernel() *kernel {
	k := newUnpaddedKernel("Derivatives", `gives the square of the slope's tangent, the sum of the second derivatives of height along the row and the
column, and the sum of their squares.`)
	return k.derivatives(k.stencil)
}

func gridDerivativesKernel() *kernel {
	k := newKernel("GridDerivatives", "is Derivatives for a grid that is laid out as for Normal.")
	return k.derivatives(k.gridStencil)
}

func (k *kernel) derivatives(declare func() stencil) *kernel {
	steepness, laplacian, bending, s := k.float64s("steepness"), k.float64s("laplacian"), k.float64s("bending"), declare()
	first, second, across := s.chords[0].dot64(s.chords[0]), s.chords[1].dot64(s.chords[1]), s.chords[0].dot64(s.chords[1])
	contour, product := s.contour(), first.mul(second)
	k.set(steepness, contour.dot64(contour).div(product.sub(across.square()).max(num(1e-200))))
	scale := num(4).div(product.max(num(1e-200)))
	alongRow, alongColumn := s.bends[0].mul(second).mul(scale), s.bends[1].mul(first).mul(scale)
	k.set(laplacian, alongRow.add(alongColumn))
	k.set(bending, alongRow.square().add(alongColumn.square()))
	return k
}

func headingKernel() *kernel {
	k := newUnpaddedKernel("Heading", `gives the heading that points downhill, in degrees from −180 to 180. Up is as for Lift, and north is the
level part of pole.`)
	return k.heading(k.stencil)
}

func gridHeadingKernel() *kernel {
	k := newKernel("GridHeading", "is Heading for a grid that is laid out as for Normal.")
	return k.heading(k.gridStencil)
}

func (k *kernel) heading(declare func() stencil) *kernel {
	heading, s := k.float64s("heading"), declare()
	scaleXZ, scaleY, offsetY, pole := k.uniform64("scaleXZ"), k.uniform64("scaleY"), k.uniform64("offsetY"), k.uniformVector64("pole")
	downhill := s.chords[0].cross(s.chords[1]).cross(s.contour())
	up := vector{s.point[0].mul(scaleXZ), s.point[1].mul(scaleY).add(offsetY), s.point[2].mul(scaleXZ)}
	east := pole.cross(up)
	k.set(heading, roughAtan2(num(0).sub(downhill.dot64(east)), num(0).sub(downhill.dot64(up.cross(east)))).times(180/math.Pi))
	return k
}

func slopeKernel() *kernel {
	k := newUnpaddedKernel("Slope", "turns the square of a slope's tangent into degrees.")
	degrees, steepness := k.float64s("degrees"), k.float64s("steepness")
	tangent := steepness.sqrt()
	k.set(degrees, atan2(tangent, tangent.times(0).plus(1)).times(180/math.Pi))
	return k
}

func slopeSpreadKernel() *kernel {
	k := newUnpaddedKernel("SlopeSpread", `gives the standard deviation of a slope in radians, times a factor, from the squares of its tangent and of the
part of that which is uncertain.`)
	spread, steepness, hidden, factor := k.float64s("spread"), k.float64s("steepness"), k.float64s("hidden"), k.uniform64("factor")
	k.set(spread, hidden.min(num(1e30)).toFloat32().sqrt().div(steepness.min(num(1e30)).plus(1).toFloat32()).toFloat64().mul(factor))
	return k
}

// interval declares an Interval, and returns its fields and a function that multiplies factor by what it makes of a share.
func (k *kernel) interval(factor float) (v map[string]float, multiply func(share float)) {
	v = k.uniformStruct("interval", "Interval", "float64", "Low", "High", "Fade", "Steepness", "Outside", "Gain")
	return v, func(share float) { k.set(factor, factor.mul(v["Outside"].add(share.mul(v["Gain"])))) }
}

func withinKernel() *kernel {
	k := newUnpaddedKernel("Within", "multiplies factor by that of each value in an interval.")
	factor, values := k.float64s("factor"), k.float64s("values")
	v, multiply := k.interval(factor)
	multiply(values.sub(v["Low"]).min(v["High"].sub(values)).mul(v["Steepness"]).plus(1).smoothstep64())
	return k
}

func withinBlurredKernel() *kernel {
	k := newUnpaddedKernel("WithinBlurred", `is Within for the mean over values with a standard deviation. A smoothstep over a width is the integral of a
distribution whose variance is the width's square over 20, and variances add.`)
	factor, values, spreads := k.float64s("factor"), k.float64s("values"), k.float64s("spreads")
	v, multiply := k.interval(factor)
	// In single precision the root and the quotient take a quarter of the time.
	steepness := num(1).div(v["Fade"].square().add(spreads.square().times(20)).clamp(1e-30, 1e36).toFloat32().sqrt()).toFloat64()
	past := func(edge float) float { return values.sub(edge).mul(steepness).plus(0.5).smoothstep64() }
	half := v["Fade"].times(0.5)
	multiply(past(v["Low"].sub(half)).sub(past(v["High"].add(half))).max(num(0)))
	return k
}

func withinHeadingsKernel() *kernel {
	k := newUnpaddedKernel("WithinHeadings", `is Within for headings, which wrap. Level ground lies outside. As the square of the hidden slope outweighs
steepness, the heading says less of the fine ground's, and the factor nears that of all headings, which is mean.`)
	factor, headings, steepness, hidden := k.float64s("factor"), k.float64s("headings"), k.float64s("steepness"), k.float64s("hidden")
	v, multiply := k.interval(factor)
	offset := headings.sub(v["Low"].add(v["High"]).times(0.5))
	offset = offset.sub(offset.times(1.0 / 360).round64().times(360)).abs64()
	own := v["High"].sub(v["Low"]).times(0.5).sub(offset).mul(v["Steepness"]).plus(1).smoothstep64()
	own = ifLess(num(1e-14), steepness, own, num(0))
	multiply(mix64(own, k.uniform64("mean"), hidden.toFloat32().div(hidden.add(steepness).max(num(1e-30)).toFloat32()).sqrt().toFloat64()))
	return k
}
