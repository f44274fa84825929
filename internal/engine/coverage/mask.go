package coverage

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// Mask lays an image on a brush.
type Mask struct {
	Field    *field.Field
	Sin, Cos float64 // of its rotation
	Scale    float64
	Flip     bool
}

// NewMask returns nil for a brush without an image.
func NewMask(b *brushes.Brush) *Mask {
	if b.Mask == nil {
		return nil
	}
	m := &Mask{Field: b.Mask, Scale: b.TextureScale, Flip: b.TextureFlip}
	m.Sin, m.Cos = exact.SinCosDegrees(b.TextureRotation)
	return m
}

func (m *Mask) size() (width, height float64) {
	w, h := m.Field.Size()
	return float64(w), float64(h)
}

// mipLevel picks the mip level whose texels are no wider than the finest detail wanted.
func mipLevel(texelsPerMetre, finest float64) int {
	_, exponent := math.Frexp(min(texelsPerMetre*finest, 1<<30))
	return max(exponent-1, 0)
}

// at reads the rotated image so many texels right of and above its centre.
func (m *Mask) at(right, up float64, mip int) float64 {
	x, y := float64(right*m.Cos)-float64(up*m.Sin), float64(right*m.Sin)+float64(up*m.Cos)
	if m.Flip {
		x = -x
	}
	width, height := m.size()
	const slack = 1e-9 // keeps the image's very edge inside it
	if !(2*math.Abs(x) <= width+slack && 2*math.Abs(y) <= height+slack) {
		return 0
	}
	return exact.Clamp(m.Field.Sample(float64((width-1)*0.5)+x, float64((height-1)*0.5)-y, mip), 0, 1)
}

// stampScale returns the texels in a metre when the longer side spans a stamp.
func (m *Mask) stampScale(radius float64) float64 { return max(m.size()) / (2 * radius * m.Scale) }

// AlongCurve reads the image as it spans a curve's width and repeats along it. Both coordinates are in radii.
// finest is the finest detail wanted, in radii too.
func (m *Mask) AlongCurve(across, along, finest float64) float64 {
	width, height := m.size()
	sin, cos := math.Abs(m.Sin), math.Abs(m.Cos)
	span, period := float64(width*cos)+float64(height*sin), float64(width*sin)+float64(height*cos)
	texels := span / (2 * m.Scale)
	repeats := along * texels / period
	right, up := float64(across*texels), float64((repeats-math.Floor(repeats)-0.5)*period)
	mip := mipLevel(texels, finest)
	value := m.at(right, up, mip)
	// Between the last row's centres and the next repeat's first, ease from one to the other.
	if past := math.Abs(up) - float64((period-1)*0.5); past > 0 {
		value = exact.Mix(value, m.at(right, -up, mip), exact.Smoothstep(past))
	}
	return value
}
