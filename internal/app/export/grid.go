package export

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

// Projection names a map projection: how the world maps to the pixels of images.
type Projection string

// The projections.
const (
	Equirect Projection = "equirect" // a sphere by longitude and latitude
	Cubemap  Projection = "cubemap"  // a sphere on six faces, as OpenGL lays them
	Region   Projection = "region"   // a square of any world
	Band     Projection = "band"     // a ring, unrolled
)

// grid says where the pixels of one image lie on the world.
type grid struct {
	width, height int
	face          string // of a cubemap
	geo           raster.Georeference
	// row fills dst with the surface points of row y, from column x on. It accepts a one-pixel apron past every edge.
	row func(dst []terrain.Vec, x, y int)
}

// equirectGrid returns the equirectangular grid of size × size/2 pixels. It caches each column's sine and cosine, and
// gives the same bits as Shape.Point.
func equirectGrid(shape *terrain.Shape, size int) grid {
	step := 360 / float64(size)
	degrees := func(pixel int) float64 { return (float64(pixel) + 0.5) * 360 / float64(size) }
	columns := make([]struct{ sin, cos float64 }, size+2)
	for i := range columns {
		columns[i].sin, columns[i].cos = exact.SinCosDegrees(degrees(i-1) - 180)
	}
	radius := shape.Radius()
	return grid{
		width: size, height: size / 2,
		geo: raster.Georeference{
			Projection: raster.Geographic, Radius: radius, Left: -180, Top: 90, PixelWidth: step, PixelHeight: step,
		},
		row: func(dst []terrain.Vec, x, y int) {
			sin, cos := exact.SinCosDegrees(90 - degrees(y))
			for i, c := range columns[x+1:][:len(dst)] {
				dst[i] = terrain.Vec{X: cos * c.sin, Y: sin, Z: cos * c.cos}.Scale(radius)
			}
		},
	}
}

// cubeFaces gives each face's centre, and the directions in which its columns and its rows run.
var cubeFaces = [6]struct {
	name                string
	center, right, down terrain.Vec
}{
	{"px", terrain.Vec{X: 1}, terrain.Vec{Z: -1}, terrain.Vec{Y: -1}},
	{"nx", terrain.Vec{X: -1}, terrain.Vec{Z: 1}, terrain.Vec{Y: -1}},
	{"py", terrain.Vec{Y: 1}, terrain.Vec{X: 1}, terrain.Vec{Z: 1}},
	{"ny", terrain.Vec{Y: -1}, terrain.Vec{X: 1}, terrain.Vec{Z: -1}},
	{"pz", terrain.Vec{Z: 1}, terrain.Vec{X: 1}, terrain.Vec{Y: -1}},
	{"nz", terrain.Vec{Z: -1}, terrain.Vec{X: -1}, terrain.Vec{Y: -1}},
}

func cubeGrids(shape *terrain.Shape, size int) []grid {
	var grids []grid
	radius := shape.Radius()
	across := func(pixel int) float64 { return float64(2*pixel+1-size) / float64(size) }
	for _, face := range cubeFaces {
		center, step := shape.Place(face.center), 2*radius/float64(size)
		grids = append(grids, grid{
			width: size, height: size, face: face.name,
			geo: raster.Georeference{
				Projection: raster.Gnomonic, Radius: radius, CenterLatitude: center[0], CenterLongitude: center[1],
				Left: -radius, Top: radius, PixelWidth: step, PixelHeight: step,
			},
			row: func(dst []terrain.Vec, x, y int) {
				start := face.center.Add(face.down.Scale(across(y)))
				for i := range dst {
					direction := start.Add(face.right.Scale(across(x + i)))
					dst[i] = direction.Scale(radius / direction.Len())
				}
			},
		})
	}
	return grids
}

// regionOffset returns how far east of the centre a column lies. The outer ones are on the edges of the square.
func regionOffset(s *squareRegion, size, column int) float64 {
	return float64(2*column+1-size) * s.extent / float64(2*size-2)
}

func regionGrid(shape *terrain.Shape, s *squareRegion, size int) grid {
	step := s.extent / float64(size-1)
	geo := raster.Georeference{Left: -(s.extent + step) / 2, Top: (s.extent + step) / 2, PixelWidth: step, PixelHeight: step}
	if axes := shapes.Of(shape).Axes(); axes.Geographic() {
		geo.Projection, geo.Radius = raster.AzimuthalEquidistant, shape.Radius()
		geo.CenterLatitude, geo.CenterLongitude = s.at[0], math.Remainder(s.at[1], 360)
	} else {
		metres := s.at // on the unrolled surface
		for i, axis := range axes {
			if axis.Angular {
				metres[i] = s.at[i] * exact.Degree * shape.Radius()
			}
		}
		geo.Left, geo.Top = geo.Left+metres[1], geo.Top+metres[0]
	}
	return grid{width: size, height: size, geo: geo, row: func(dst []terrain.Vec, x, y int) {
		north := regionOffset(s, size, size-1-y)
		for i := range dst {
			dst[i] = s.frame.At(regionOffset(s, size, x+i), north)
		}
	}}
}

// bandRows returns how many rows make the pixels of an unrolled ring nearly square.
func bandRows(shape *terrain.Shape, size int) int {
	return max(int(math.Round(float64(size)*shape.Length()/(2*math.Pi*shape.Radius()))), 1)
}

// bandGrid returns the grid of an unrolled ring. Its pixel centres are where a heightmap layer reads them.
func bandGrid(shape *terrain.Shape, size int) grid {
	rows, circumference, length := bandRows(shape, size), 2*math.Pi*shape.Radius(), shape.Length()
	return grid{
		width: size, height: rows,
		geo: raster.Georeference{
			Left: -circumference / 2, Top: length / 2, PixelWidth: circumference / float64(size), PixelHeight: length / float64(rows),
		},
		row: func(dst []terrain.Vec, x, y int) {
			north := float64(rows-1-2*y) * length / float64(2*rows)
			for i := range dst {
				dst[i] = shape.Point(terrain.Place{north, float64(2*(x+i)+1-size) * 180 / float64(size)})
			}
		},
	}
}
