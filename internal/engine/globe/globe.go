// Package globe reads an image by latitude and longitude.
package globe

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// Globe reads a field.Map by latitude and longitude, in degrees. A map that goes all the way round has no seam, and one
// that also reaches a pole has one value there. It is safe for concurrent use.
type Globe struct {
	mips [mostMips]func() *globeMip
	step float64
}

const mostMips = 30

// globeMip is one mip and where it lies. Its west and north are edges of the image, not centres of texels.
type globeMip struct {
	*field.Field
	width, height        int
	west, north          float64
	columns, rows        float64 // to a degree
	turn                 float64 // columns in 360°
	period               int     // the distinct columns of a map that goes all the way round, and otherwise 0
	northPole, southPole pole
}

// pole is how a map ends at a pole.
type pole struct {
	reached bool
	y       float64 // the row at which it lies
	reach   float64 // rows from there to the first row that is a true circle
	value   float64
}

// New lays m where its placement says, or else over the whole globe, north up, with its left edge at leftLongitude.
func New(m *field.Map, leftLongitude float64) *Globe {
	columns, rows := m.Size()
	west, north, width, height := leftLongitude, 90.0, 360.0, 180.0
	if p := m.Placement; p != nil {
		west, north = p.Longitude-float64(p.LongitudeStep*0.5), p.Latitude+float64(p.LatitudeStep*0.5)
		width, height = float64(p.LongitudeStep*float64(columns)), float64(p.LatitudeStep*float64(rows))
	}
	// Tags are often rounded, so an image that falls short by less than this many degrees still closes.
	slack := min(float64(width/float64(columns)*0.5), 0.5)
	g := &Globe{step: height / float64(rows)}
	for level := range g.mips {
		g.mips[level] = sync.OnceValue(func() *globeMip {
			mip := &globeMip{Field: m.Mip(level), west: west, north: north}
			mip.width, mip.height = mip.Size()
			mip.columns, mip.rows = float64(mip.width)/width, float64(mip.height)/height
			mip.turn = float64(360 * mip.columns)
			if width >= 360-slack {
				mip.period = min(max(int(mip.turn+0.5), 1), mip.width)
				mip.northPole = mip.poleAt(90, 0, north >= 90-slack)
				mip.southPole = mip.poleAt(-90, mip.height-1, north-height <= slack-90)
			}
			return mip
		})
	}
	return g
}

// Step returns the degrees of latitude from one row of the full image to the next.
func (g *Globe) Step() float64 { return g.step }

// At interpolates like Field.Sample. It reports false outside a map that covers only a part of the globe.
func (g *Globe) At(latitude, longitude float64, mip int) (value float64, covered bool) {
	m := g.mips[min(max(mip, 0), mostMips-1)]()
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
	value = m.sampleRound(x, y)
	// The texels round a pole would give it a different height on every meridian.
	for _, p := range [2]*pole{&m.northPole, &m.southPole} {
		if off := math.Abs(y - p.y); p.reached && off < p.reach {
			value = exact.Mix(p.value, value, exact.Smooth(off/p.reach))
		}
	}
	return value, true
}

func (m *globeMip) row(latitude float64) float64 { return float64((m.north-latitude)*m.rows) - 0.5 }

func (m *globeMip) poleAt(latitude float64, row int, reached bool) pole {
	p := pole{reached: reached, y: m.row(latitude)}
	if p.reach = math.Abs(p.y - float64(row)); p.reach < 0.2 { // the row lies on the pole itself
		p.reach = 1 - p.reach
	}
	for _, v := range m.Values()[row*m.width:][:m.period] {
		p.value += float64(v)
	}
	p.value /= float64(m.period)
	return p
}

// sampleRound is Sample with the columns wrapped.
func (m *globeMip) sampleRound(x, y float64) float64 {
	last := float64(m.period - 1)
	if x >= 1 && x < last-1 {
		return m.Sample(x, y, 0)
	}
	if x < 0 {
		x += m.turn
	}
	if x > last { // the gap back to the first column is not quite a texel when 360° is no whole number of them
		x = last + (x-last)/(m.turn-last)
	}
	i, tx := exact.Split(x, m.period+1)
	j, ty := exact.Split(y, m.height)
	wx := exact.CubicAt(tx)
	var rows [4]float64
	for k := range rows {
		row := m.Values()[min(max(j+k-1, 0), m.height-1)*m.width:]
		at := func(column int) float64 { return float64(row[(column+m.period)%m.period]) }
		rows[k] = wx.Mix(at(i-1), at(i), at(i+1), at(i+2))
	}
	return exact.CubicAt(ty).Mix(rows[0], rows[1], rows[2], rows[3])
}
