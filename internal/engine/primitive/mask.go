package primitive

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// mask lays a shared field on a brush.
type mask struct {
	field    *field.Field
	sin, cos float64 // of its rotation
	scale    float64
	flip     bool
}

func newMask(b *brushes.Brush) *mask {
	if b.Mask == nil {
		return nil
	}
	m := &mask{field: b.Mask, scale: b.TextureScale, flip: b.TextureFlip}
	m.sin, m.cos = exact.SinCosDegrees(b.TextureRotation)
	return m
}

func (m *mask) size() (width, height float64) {
	w, h := m.field.Size()
	return float64(w), float64(h)
}

// mipFor picks the reduction whose texels are no wider than the finest detail wanted.
func mipFor(texelsAMetre, finest float64) int {
	_, exponent := math.Frexp(min(texelsAMetre*finest, 1<<30))
	return max(exponent-1, 0)
}

// at reads the turned image so many texels right of and above its centre.
func (m *mask) at(right, up float64, mip int) float64 {
	x, y := float64(right*m.cos)-float64(up*m.sin), float64(right*m.sin)+float64(up*m.cos)
	if m.flip {
		x = -x
	}
	width, height := m.size()
	const slack = 1e-9 // keeps the image's very edge inside it
	if !(2*math.Abs(x) <= width+slack && 2*math.Abs(y) <= height+slack) {
		return 0
	}
	return exact.Clamp(m.field.Sample(float64((width-1)*0.5)+x, float64((height-1)*0.5)-y, mip), 0, 1)
}

// stampScale returns the texels in a metre when the longer side spans a stamp.
func (m *mask) stampScale(radius float64) float64 { return max(m.size()) / (2 * radius * m.scale) }

// alongCurve reads the image as it spans a curve's width and repeats along it. Both coordinates are in radii.
// finest is the finest detail wanted, in radii too.
func (m *mask) alongCurve(across, along, finest float64) float64 {
	width, height := m.size()
	sin, cos := math.Abs(m.sin), math.Abs(m.cos)
	span, period := float64(width*cos)+float64(height*sin), float64(width*sin)+float64(height*cos)
	texels := span / (2 * m.scale)
	repeats := along * texels / period
	right, up := float64(across*texels), float64((repeats-math.Floor(repeats)-0.5)*period)
	mip := mipFor(texels, finest)
	value := m.at(right, up, mip)
	// Between the last row's centres and the next repeat's first, ease from one to the other.
	if past := math.Abs(up) - float64((period-1)*0.5); past > 0 {
		value = exact.Mix(value, m.at(right, -up, mip), exact.Smoothstep(past))
	}
	return value
}
