package thematic

import (
	"context"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// Atlas is a field over a whole sphere, as textures that shaders/thematic.glsl reads. A texel holds the field at every
// height, so that a pixel can take it at the height of its own ground. It is immutable.
type Atlas struct {
	Theme    Theme
	Snapshot *ground.Snapshot
	// Cube has the faces +X, −X, +Y, −Y, +Z and −Z, one after another. A face's rows run along the next axis.
	Cube Sheet
	// Detail covers Patch, at a finer grain.
	Detail Sheet
	Patch  Patch
	// Datum is the height at which readings are taken, and Lapse what a metre above it adds: to a reading's class for
	// Temperature, and to the step of a column for Koppen.
	Datum, Lapse float64
}

// Sheet is squares of texels, whose outermost lie on the squares' edges. A texel has the float32 bits of a Reading's class
// and arrow, or for Koppen a column.
type Sheet struct {
	Size   int
	Texels [][4]uint32
}

// Patch is a square of a gnomonic projection: the directions Center + u Right + v Up, for u and v within ±Extent. The
// zero value is no patch.
type Patch struct {
	Center, Right, Up terrain.Vec
	Extent            float64
}

// PatchFor returns the patch for a camera at a position in the planet's space. It is zero from so far that the cube
// serves as well.
func PatchFor(shape *terrain.Shape, position, forward terrain.Vec) Patch {
	const minExtent, maxExtent = 0.02, 0.9
	nadir, height := shape.Drop(position)
	extent := max(1.3*height/shape.Radius(), minExtent)
	if extent > maxExtent {
		return Patch{}
	}
	up := shape.Up(nadir)
	ahead := forward.Sub(up.Scale(forward.Dot(up)))
	frame := shape.FrameAt(up.Add(ahead.Scale(0.7 * extent)).Unit().Scale(shape.Radius()))
	return Patch{frame.Up, frame.East, frame.North, extent}
}

// Serves reports whether the patch is near enough to a wanted one to stay.
func (p Patch) Serves(wanted Patch) bool {
	return wanted.Extent == 0 || p.Extent > 0.8*wanted.Extent && p.Extent < 1.4*wanted.Extent && p.Center.Sub(wanted.Center).Len() < 0.25*p.Extent
}

// Texels along a side. Both are doubled for plates, which are quick to read and have sharp borders, and halved while a
// bake is pending, to keep up with previews.
const cubeSize, detailSize = 160, 288

// NewAtlas samples a field that the planet has. It takes the cube from an earlier atlas, which may be nil, if that is of
// the same theme and snapshot. It fails only when ctx ends.
func NewAtlas(ctx context.Context, t Theme, s *ground.Snapshot, patch Patch, earlier *Atlas) (*Atlas, error) {
	a, halves := &Atlas{Theme: t, Snapshot: s, Patch: patch}, 2
	if t == Plates {
		halves *= 2
	}
	if s.Approximate() {
		halves /= 2
	}
	a.setLapse()
	if earlier != nil && earlier.Theme == t && earlier.Snapshot == s {
		a.Cube = earlier.Cube
	} else {
		axes := [3]terrain.Vec{{X: 1}, {Y: 1}, {Z: 1}}
		a.Cube.Size = cubeSize * halves / 2
		for face := range 6 {
			axis := face / 2
			a.sample(ctx, &a.Cube, Patch{axes[axis].Scale(float64(1 - face%2*2)), axes[(axis+1)%3], axes[(axis+2)%3], 1})
		}
	}
	if patch.Extent > 0 {
		a.Detail.Size = detailSize * halves / 2
		a.sample(ctx, &a.Detail, patch)
	}
	return a, ctx.Err()
}

func (a *Atlas) setLapse() {
	if sea := a.Snapshot.Settings().Sea(); sea != nil {
		a.Datum = *sea
	}
	if a.Theme != Temperature && a.Theme != Koppen {
		return
	}
	point := a.Snapshot.Shape().Point(terrain.Place{})
	c := a.Snapshot.Climates([]terrain.Vec{point, point}, []float64{a.Datum, a.Datum + 1})
	if a.Lapse = (c[1].Temperature - c[0].Temperature) / temperatureBand; a.Theme == Koppen {
		a.Lapse = (c[0].Temperature - c[1].Temperature) / columnStep
	}
}

// tileSide is how many texels along a side are sampled together. It divides every sheet's size.
const tileSide = 16

// sample appends a square to a sheet.
func (a *Atlas) sample(ctx context.Context, sheet *Sheet, p Patch) {
	size, radius := sheet.Size, a.Snapshot.Shape().Radius()
	coordinate := func(k int) float64 { return p.Extent * (2*float64(k)/float64(size-1) - 1) }
	square, points := make([][4]uint32, size*size), make([]terrain.Vec, tileSide*tileSide)
	for y := 0; y < size && ctx.Err() == nil; y += tileSide {
		for x := 0; x < size; x += tileSide {
			for k := range points {
				points[k] = p.Center.Add(p.Right.Scale(coordinate(x + k%tileSide))).Add(p.Up.Scale(coordinate(y + k/tileSide))).Unit().Scale(radius)
			}
			for k, texel := range a.texels(points) {
				square[(y+k/tileSide)*size+x+k%tileSide] = texel
			}
		}
	}
	sheet.Texels = append(sheet.Texels, square...)
}

// texels returns those of a tile.
func (a *Atlas) texels(points []terrain.Vec) [][4]uint32 {
	if a.Theme == Koppen {
		return a.columns(points)
	}
	heights, texels := make([]float64, len(points)), make([][4]uint32, len(points))
	for k := range heights {
		heights[k] = a.Datum
	}
	for k, r := range a.Theme.Read(a.Snapshot, points, heights) {
		for i, x := range [4]float64{r.Class, r.Arrow.X, r.Arrow.Y, r.Arrow.Z} {
			texels[k][i] = math.Float32bits(float32(x))
		}
	}
	return texels
}
