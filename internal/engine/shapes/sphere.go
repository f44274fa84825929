package shapes

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/equirect"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// sphere is a globe, gridded as the six faces of an equiangular cube map.
type sphere struct{ common }

func (sphere) Wraps() bool            { return true }
func (sphere) HasRim() bool           { return false }
func (sphere) Rim() Rim               { return Rim{Distance: math.Inf(1)} }
func (s sphere) Curvature() Curvature { return Curvature{1 / s.Radius(), 1 / s.Radius()} }

func (s sphere) HorizonDip(altitude float64) float64 {
	return math.Acos(s.Radius() / (s.Radius() + altitude))
}

func (s sphere) Occludes(eye, position terrain.Vec) bool {
	return ballOccludes(s.Radius(), eye, position)
}

func (sphere) Axes() Axes {
	return Axes{{Label: "Latitude", Angular: true, Span: 180}, {Label: "Longitude", Angular: true, Span: 360}}
}

func (sphere) Faces() int        { return len(facegrid.Cube) }
func (sphere) RowsRunEast() bool { return false }

func (s sphere) FaceSize() (width, height float64) {
	return math.Pi / 2 * s.Radius(), math.Pi / 2 * s.Radius()
}

func (s sphere) Neighbour(c terrain.ChunkID, e Edge) (Neighbour, bool) {
	if n, ok := neighbourOnFace(s.Shape, c, e, false); ok {
		return n, true
	}
	// Across an edge of the cube, see where the apron's post a third of the way along lands on the next face.
	const third, half = terrain.ChunkCells / 3, terrain.ChunkCells / 2
	const beyond = terrain.ChunkPosts
	post := [...][2]int{FirstRow: {third, -1}, LastRow: {third, beyond}, FirstColumn: {-1, third}, LastColumn: {beyond, third}}[e]
	next, u, v := s.Locate(s.PostPoint(c, post[0], post[1]), int(c.Level))
	n := Neighbour{Chunk: next, Edge: FirstRow}
	along, across := u, v
	if math.Abs(u-half) > math.Abs(v-half) {
		n.Edge, along, across = FirstColumn, v, u
	}
	if across > half {
		n.Edge++
	}
	n.Reversed = along > half
	return n, true
}

// fillChunk warps each row and column once, and projects all the points together.
func (s sphere) fillChunk(p *ChunkPoints, c terrain.ChunkID) {
	x, y, n := onSquareFace(s.Shape, c, -1, -1)
	face := &facegrid.Cube[c.Face]
	var u, normalU, out [PostsWithApron]float64
	for i := range u {
		u[i], normalU[i] = facegrid.WarpPost(x+int64(i), n)
		u[i], out[i] = face.U.Signed(u[i]), face.N.Signed(normalU[i])
	}
	planes := [3]*ChunkPlane{&p.X, &p.Y, &p.Z}
	for j := -1; j <= terrain.ChunkPosts; j++ {
		v, normal := facegrid.WarpPost(y+int64(j+1), n)
		copy(planes[face.U.Index].Row(j), u[:])
		row := planes[face.V.Index].Row(j)
		for i := range row {
			row[i] = face.V.Signed(v)
		}
		row = planes[face.N.Index].Row(j)
		copy(row, out[:])
		for i := 0; normal < 1 && i < len(row); i++ {
			row[i] = face.N.Signed(min(normalU[i], normal))
		}
	}
	kernel.ProjectToSphere(len(p.X), p.X[:], p.Y[:], p.Z[:], s.Radius())
}

// MapStretch bounds a/sin a, the tangential scale of the azimuthal equidistant projection at an angle a.
func (s sphere) MapStretch(distance float64) float64 {
	angle := distance / s.Radius()
	return 1 + min(float64(angle*angle*0.25), 1)
}

func (s sphere) CoveringExtent(terrain.Place) float64 { return 2 * math.Pi * s.Radius() }

func (s sphere) offsets(f terrain.Frame, p Points, east, north []float64) {
	axes := kernelFrame(&f, s.Radius(), 0, 1)
	kernel.MapSphere(len(p.X), north, east, p.X, p.Y, p.Z, &axes)
}

// nearPoints implements Frame.Points, unless an offset is too far for the kernel.
func (s sphere) nearPoints(f *terrain.Frame, p Points, east, north []float64) (done bool) {
	radius := s.Radius()
	for i := range p.X {
		if math.Abs(east[i]) > radius || math.Abs(north[i]) > radius {
			return false
		}
	}
	axes := kernelAxes(f, radius, f.North, f.East)
	kernel.UnmapSphere(len(p.X), p.X, p.Y, p.Z, north, east, &axes)
	return true
}

func (s sphere) track(f terrain.Frame, point terrain.Vec, east, north float64) (along, across float64) {
	d, radius := point.Sub(f.Origin), s.Radius()
	along, across = rotate(d.Dot(f.East), d.Dot(f.North), east, north)
	return float64(radius * exact.Atan2(along, radius+d.Dot(f.Up))), float64(radius * exact.Asin(across/radius))
}

func (s sphere) tracks(f *terrain.Frame, p Points, east, north float64, along, across []float64) {
	axes := kernelFrame(f, s.Radius(), east, north)
	kernel.TrackSphere(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
}

// meridianAxis is where a sphere's meridians end. It is an arbitrary direction, since users do put spline points on the poles.
var meridianAxis = terrain.Vec{X: 0.2718281828, Y: 0.9189385332, Z: 0.1414213562}.Unit()

func (sphere) meridian(start terrain.Vec) (side, out, ahead terrain.Vec) {
	side = meridianAxis.Cross(start).Unit()
	return side, side.Cross(meridianAxis), meridianAxis
}

func (s sphere) MapSize() (width, height float64) {
	return 2 * math.Pi * s.Radius(), math.Pi * s.Radius()
}

// Drape lays the image by longitude and latitude. One that has a placement may cover only a region.
func (s sphere) Drape(image *field.Map, leftLongitude float64) Draped {
	sampler := equirect.NewSampler(image, leftLongitude)
	return Draped{
		TexelSize: sampler.Step() * exact.Degree * s.Radius(),
		At: func(point terrain.Vec, mip int) (float64, bool) {
			at := s.Place(point)
			return sampler.At(at[0], at[1], mip)
		},
		Range: func(ball terrain.Ball) (low, high float64, whole bool) {
			at, arc := s.Place(ball.Center), degreesOfChord(ball.Radius, s.Radius())
			return sampler.Range(at[0], at[1], arc, equirect.LongitudesWithin(at[0], arc))
		},
	}
}

func (sphere) Atlas(side, tile int) Atlas {
	const longestHalfDiagonal = 0.82 // in cells, at a corner of the cube
	side = wholeTiles(float64(side), tile)
	a := Atlas{FacesWide: 3, FacesHigh: 2, Width: side, Height: side, MeshColumns: 32, MeshRows: 32}
	a.Sag = 1/math.Cos(longestHalfDiagonal*math.Pi/2/float64(a.MeshColumns-1)) - 1
	return a
}

func (s sphere) AtlasPoint(face int, u, v AtlasCoordinate) terrain.Vec {
	var p [3]float64
	axis, sign := face/2, float64(1-2*(face%2))
	p[axis], p[(axis+1)%3], p[(axis+2)%3] = sign, sign*u.warped, v.warped
	return terrain.Vec{X: p[0], Y: p[1], Z: p[2]}.Unit().Scale(s.Radius())
}

// Coldness is the sine of the latitude, north or south.
func (s sphere) Coldness(point terrain.Vec) float64 { return math.Abs(point.Y) / s.Radius() }

func (sphere) PrevailingWind(random terrain.Vec) terrain.Vec { return axialWind(random) }

func (s sphere) JitteredGrid(resolution int, jitter func() float64) (points []terrain.Vec) {
	for _, face := range facegrid.Cube {
		visitJittered(resolution, resolution, jitter, func(u, v float64) {
			x, y, z := face.Project(1, facegrid.Warp(u), facegrid.Warp(v), s.Radius())
			points = append(points, terrain.Vec{X: x, Y: y, Z: z})
		})
	}
	return points
}

func (s sphere) Grid(resolution int) Grid {
	return Grid{6, resolution, resolution, CellWidth(s.Radius(), resolution), s}
}

// The grid's warp, a·t / √(1 − (1 − a²)·t²), is within 0.3% of tan(t·π/4), and its inverse needs no arctangent.
const (
	gridWarpSlope = math.Pi / 4
	gridWarpBend  = 1 - gridWarpSlope*gridWarpSlope
)

// gridWarp returns the cube coordinate of x cells along a face, and its derivative by t.
func gridWarp(x float64, cells int) (w, slope float64) {
	t := (x+x)/float64(cells) - 1
	square := 1 - float64(gridWarpBend*t*t)
	scale := gridWarpSlope / math.Sqrt(square)
	return float64(t * scale), scale / square
}

func (s sphere) gridPoint(g *Grid, face int, x, y float64) (p terrain.Vec) {
	u, _ := gridWarp(x, g.Columns)
	v, _ := gridWarp(y, g.Rows)
	p.X, p.Y, p.Z = facegrid.Cube[face].Project(1, u, v, s.Radius())
	return p
}

func (sphere) gridLocate(g *Grid, p terrain.Vec) (face int, x, y float64) {
	c, axis := [3]float64{p.X, p.Y, p.Z}, 0
	for k := 1; k < len(c); k++ {
		if math.Abs(c[k]) > math.Abs(c[axis]) {
			axis = k
		}
	}
	if face = 2 * axis; c[axis] < 0 {
		face++
	}
	x, y = g.LocateOn(face, p)
	return face, x, y
}

// LocateOn is Locate on a given face of a sphere's grid, which it extends past its edges.
func (g *Grid) LocateOn(face int, p terrain.Vec) (x, y float64) {
	c, axis := [3]float64{p.X, p.Y, p.Z}, face/2
	f, normal, half := &facegrid.Cube[face], float64(gridWarpSlope*gridWarpSlope*c[axis]*c[axis]), float64(float64(g.Columns)*0.5)
	unwarp := func(a facegrid.Axis) float64 {
		w := c[a.Index] * a.Sign
		return half + float64(half*w)/math.Sqrt(normal+float64(gridWarpBend*w*w))
	}
	return unwarp(f.U), unwarp(f.V)
}

// LocateAllOn is LocateOn for many points, with the same bits. All the slices must have room for whole SIMD vectors.
func (g *Grid) LocateAllOn(face int, p Points, x, y []float64) {
	n, f, half := len(p.X), &facegrid.Cube[face], float64(g.Columns)/2
	p = p.Slice(0, kernel.Padded(n))
	c := [3][]float64{p.X, p.Y, p.Z}
	kernel.Unwarp(n, x, c[f.U.Index], c[f.N.Index], half, half*f.U.Sign, gridWarpSlope*gridWarpSlope, gridWarpBend)
	kernel.Unwarp(n, y, c[f.V.Index], c[f.N.Index], half, half*f.V.Sign, gridWarpSlope*gridWarpSlope, gridWarpBend)
}

// gridWrap folds the cell over the cube's edge, in whole half cells from the cube's centre.
func (sphere) gridWrap(c Cell, n, _ int) (Cell, bool) {
	f := &facegrid.Cube[c.Face]
	crossed, past, kept, along := f.U, 2*c.X+1-n, f.V, 2*c.Y+1-n
	if uint(c.X) < uint(n) {
		crossed, past, kept, along = kept, along, crossed, past
	}
	if along <= -n || along >= n {
		return Cell{}, false
	}
	var position [3]int
	position[kept.Index] = along * int(kept.Sign)
	position[f.N.Index] = (2*n - max(past, -past)) * int(f.N.Sign)
	face := 2 * crossed.Index
	if past*int(crossed.Sign) < 0 {
		face++
	}
	cell := func(a facegrid.Axis) int { return (position[a.Index]*int(a.Sign) + n - 1) / 2 }
	return Cell{face, cell(facegrid.Cube[face].U), cell(facegrid.Cube[face].V)}, true
}

func (s sphere) gridCellArea(g *Grid, x, y int) float64 {
	u, du := gridWarp(float64(x)+0.5, g.Columns)
	v, dv := gridWarp(float64(y)+0.5, g.Rows)
	square, step := 1+float64(u*u)+float64(v*v), 2*s.Radius()/float64(g.Columns)
	return step * step * du * dv / (square * math.Sqrt(square))
}
