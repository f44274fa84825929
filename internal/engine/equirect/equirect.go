// Package equirect samples an equirectangular image by latitude and longitude, with bicubic interpolation.
package equirect

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// Sampler reads a field.Map by latitude and longitude, in degrees. A map that goes all the way round has no seam, and one
// that also reaches a pole has one value there. It is safe for concurrent use.
type Sampler struct {
	mips [maxMips]func() *mipLevel
	step float64
}

const maxMips = 30

// mipLevel is one mip and where it lies. Its west and north are edges of the image, not centres of texels.
type mipLevel struct {
	*field.Field
	width, height        int
	west, north          float64
	columns, rows        float64 // per degree
	fullTurn             float64 // columns in 360°
	period               int     // the distinct columns of a map that goes all the way round, and otherwise 0
	northPole, southPole pole
}

// pole is how a map ends at a pole.
type pole struct {
	reached bool
	y       float64 // the row at which it lies
	blend   float64 // the rows from there to the first row that is off the pole, over which its value fades
	value   float64 // the mean of the nearest row
}

// NewSampler lays m where its placement says, or else over the whole globe, north up, with its left edge at leftLongitude.
func NewSampler(m *field.Map, leftLongitude float64) *Sampler {
	columns, rows := m.Size()
	west, north, width, height := leftLongitude, 90.0, 360.0, 180.0
	if p := m.Placement; p != nil {
		west, north = p.Longitude-float64(p.LongitudeStep*0.5), p.Latitude+float64(p.LatitudeStep*0.5)
		width, height = float64(p.LongitudeStep*float64(columns)), float64(p.LatitudeStep*float64(rows))
	}
	// Tags are often rounded, so an image that falls short by less than this many degrees still closes.
	tolerance := min(float64(width/float64(columns)*0.5), 0.5)
	s := &Sampler{step: height / float64(rows)}
	for level := range s.mips {
		s.mips[level] = sync.OnceValue(func() *mipLevel {
			mip := &mipLevel{Field: m.Mip(level), west: west, north: north}
			mip.width, mip.height = mip.Size()
			mip.columns, mip.rows = float64(mip.width)/width, float64(mip.height)/height
			mip.fullTurn = float64(360 * mip.columns)
			if width >= 360-tolerance {
				mip.period = min(max(int(mip.fullTurn+0.5), 1), mip.width)
				mip.northPole = mip.poleAt(90, 0, north >= 90-tolerance)
				mip.southPole = mip.poleAt(-90, mip.height-1, north-height <= tolerance-90)
			}
			return mip
		})
	}
	return s
}

// Step returns the degrees of latitude from one row of the full image to the next.
func (s *Sampler) Step() float64 { return s.step }

// At interpolates like Field.Sample. It reports false outside a map that covers only a part of the globe.
func (s *Sampler) At(latitude, longitude float64, mip int) (value float64, covered bool) {
	m := s.mips[min(max(mip, 0), maxMips-1)]()
	east := longitude - m.west
	east -= float64(360 * math.Floor(east/360))
	x, y := float64(east*m.columns)-0.5, m.row(latitude)
	if y < -0.5 && !m.northPole.reached || y > float64(m.height)-0.5 && !m.southPole.reached {
		return 0, false
	}
	if m.period == 0 {
		if x > float64(m.width)-0.5 {
			return 0, false
		}
		return m.Sample(x, y, 0), true
	}
	value = m.sampleWrapped(x, y)
	// The texels round a pole would give it a different height on every meridian.
	for _, p := range [2]*pole{&m.northPole, &m.southPole} {
		if off := math.Abs(y - p.y); p.reached && off < p.blend {
			value = exact.Mix(p.value, value, exact.Smoothstep(off/p.blend))
		}
	}
	return value, true
}

func (m *mipLevel) row(latitude float64) float64 { return float64((m.north-latitude)*m.rows) - 0.5 }

func (m *mipLevel) poleAt(latitude float64, row int, reached bool) pole {
	p := pole{reached: reached, y: m.row(latitude)}
	if p.blend = math.Abs(p.y - float64(row)); p.blend < 0.2 { // the row lies on the pole itself
		p.blend = 1 - p.blend
	}
	for _, v := range m.Values()[row*m.width:][:m.period] {
		p.value += float64(v)
	}
	p.value /= float64(m.period)
	return p
}

// sampleWrapped is Sample with the columns wrapped.
func (m *mipLevel) sampleWrapped(x, y float64) float64 {
	last := float64(m.period - 1)
	if x >= 1 && x < last-1 {
		return m.Sample(x, y, 0)
	}
	if x < 0 {
		x += m.fullTurn
	}
	if x > last { // the gap back to the first column is not quite a texel when 360° is no whole number of them
		x = last + (x-last)/(m.fullTurn-last)
	}
	i, tx := exact.Split(x, m.period+1)
	j, ty := exact.Split(y, m.height)
	wx := exact.CatmullRomAt(tx)
	var rows [4]float64
	for k := range rows {
		row := m.Values()[min(max(j+k-1, 0), m.height-1)*m.width:]
		at := func(column int) float64 { return float64(row[(column+m.period)%m.period]) }
		rows[k] = wx.Mix(at(i-1), at(i), at(i+1), at(i+2))
	}
	return exact.CatmullRomAt(ty).Mix(rows[0], rows[1], rows[2], rows[3])
}
