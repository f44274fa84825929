package generator

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/geometry"
	"example.com/planetview/internal/engine/globe"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// heightmap lays an image over a world.
//
//   - On a sphere it lies by longitude and latitude, and a regional one adds nothing outside its extent.
//   - On a ring it goes once round, and from edge to edge of the band.
//   - On a disc it covers the square round it, with its outer samples on the edges, as a region is exported.
type heightmap struct {
	image         *field.Map
	scale, offset float64
	// at gives the image's value at a point, and false where it has none.
	at    func(point terrain.Vec, mip int) (float64, bool)
	texel float64 // metres across the narrower side of one
}

func newHeightmap(l *terrain.Layer, shape *terrain.Shape) reliefKind {
	h := &heightmap{image: l.Image, scale: l.Scale, offset: l.Offset}
	if l.Image == nil {
		return h
	}
	width, height := l.Image.Size()
	switch shape.Kind() {
	case terrain.Flat:
		diameter := 2 * shape.Radius()
		h.texel = diameter / float64(max(width, height))
		h.at = func(point terrain.Vec, mip int) (float64, bool) {
			at := shape.Place(point)
			x, y := (0.5+at[1]/diameter)*float64(width-1), (0.5-at[0]/diameter)*float64(height-1)
			return l.Image.Sample(float64(x), float64(y), mip), true
		}
	case terrain.Ring:
		// The band is read as a belt round a globe's equator, which wraps and has no poles.
		const belt = 90.0
		columnStep, rowStep := 360/float64(width), belt/float64(height)
		laid := globe.New(&field.Map{Field: l.Image.Field, Placement: &field.Placement{
			Longitude: l.LeftLongitude + float64(columnStep*0.5), Latitude: belt/2 - float64(rowStep*0.5),
			LongitudeStep: columnStep, LatitudeStep: rowStep,
		}}, 0)
		h.texel = min(2*math.Pi*shape.Radius()/float64(width), shape.Length()/float64(height))
		h.at = func(point terrain.Vec, mip int) (float64, bool) {
			at := shape.Place(point)
			const inside = belt / 2 * (1 - 1e-9) // past the band's edge the edge's value holds
			return laid.At(exact.Clamp(float64(at[0]/shape.Length()*belt), -inside, inside), at[1], mip)
		}
	default:
		laid := globe.New(l.Image, l.LeftLongitude)
		h.texel = laid.Step() * exact.Degree * shape.Radius()
		h.at = func(point terrain.Vec, mip int) (float64, bool) {
			at := shape.Place(point)
			return laid.At(at[0], at[1], mip)
		}
	}
	return h
}

func (h *heightmap) heights(dst []float64, p geometry.Points, finest float64, _ *reliefScratch) {
	clear(dst)
	if h.image == nil {
		return
	}
	_, exponent := math.Frexp(finest / h.texel)
	mip := max(exponent-1, 0) // the coarsest whose texels are no wider than finest
	for i := range dst {
		if value, ok := h.at(terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]}, mip); ok {
			dst[i] = h.offset + float64(h.scale*value)
		}
	}
}

func (h *heightmap) approximate() bool { return h.image != nil && h.image.Approximate }
