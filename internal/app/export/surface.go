package export

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// surface is the ground of a tile: its 64 × 64 posts, row by row.
type surface struct {
	id      tileID
	shape   *terrain.Shape
	origin  terrain.Vec
	points  [chunkVertices]terrain.Vec
	heights [chunkVertices]float64
	normals [chunkVertices][3]float32
	cover   [chunkVertices]ground.Cover
	colors  [chunkVertices][4]uint8
	paint   [chunkVertices]ground.Paint
	// water is the level of a lake or a river, or NaN. widened marks a river that is narrower than the posts are apart.
	water   [chunkVertices]float64
	widened [chunkVertices]bool
	// hasValleys is false on an overview that is too coarse for the drainage to be worked out.
	hasValleys bool
	// onWorld is the triangles that water may cover: those on the world, whether cut out or not. It must not be changed.
	onWorld []uint16
}

// allTriangles is those of a chunk without holes.
var allTriangles = gridTriangles(1)

// gridTriangles returns the triangles between every so many posts, cut as a chunk's are.
func gridTriangles(stride int) (indices []uint16) {
	for j := 0; j < terrain.ChunkCells; j += stride {
		for i := 0; i < terrain.ChunkCells; i += stride {
			first, right, up := uint16(j*terrain.ChunkPosts+i), uint16(stride), uint16(stride*terrain.ChunkPosts)
			indices = append(indices, first, first+right, first+up+right, first, first+up+right, first+up)
		}
	}
	return indices
}

// filterTriangles returns a copy of the triangles that have at least so many corners for which wanted is true.
func filterTriangles(indices []uint16, corners int, wanted func(vertex uint16) bool) []uint16 {
	kept := make([]uint16, 0, len(indices))
	for t := range slices.Chunk(indices, 3) {
		count := 0
		for _, vertex := range t {
			if wanted(vertex) {
				count++
			}
		}
		if count >= corners {
			kept = append(kept, t...)
		}
	}
	return kept
}

// withoutSlivers drops the triangles whose posts a disc's rim has all pulled onto itself, which stand upright.
func (s *surface) withoutSlivers(indices []uint16) []uint16 {
	geometry := shapes.Of(s.shape)
	if !geometry.Overhangs() {
		return indices
	}
	return filterTriangles(indices, 1, func(k uint16) bool { return int(k) >= chunkVertices || !geometry.IsClamped(s.points[k]) })
}

// surfaceOf copies posts that have their cover.
func surfaceOf(posts *ground.Posts) *surface {
	s := &surface{id: chunkTile(posts.Chunk()), shape: posts.Shape(), origin: posts.Origin(), hasValleys: true}
	points := new(shapes.ChunkPoints)
	points.Fill(s.shape, posts.Chunk())
	posts.CopyGeometry(make([][3]float32, chunkVertices), s.normals[:])
	posts.CopyCover(s.cover[:])
	posts.CopyColors(s.colors[:])
	for k := range chunkVertices {
		i, j := k%terrain.ChunkPosts, k/terrain.ChunkPosts
		s.points[k], s.heights[k], s.paint[k], s.water[k], s.widened[k] = points.At(i, j), posts.Height(i, j), posts.Paint(i, j), math.NaN(), posts.Widened(i, j)
		if level, ok := posts.Water(i, j); ok {
			s.water[k] = level
		}
	}
	if s.onWorld = allTriangles; shapes.Of(s.shape).Overhangs() {
		s.onWorld = s.withoutSlivers(filterTriangles(allTriangles, 3, func(k uint16) bool {
			return s.shape.PostExists(posts.Chunk(), int(k)%terrain.ChunkPosts, int(k)/terrain.ChunkPosts)
		}))
	}
	return s
}

// readTile evaluates a tile, and returns the triangles that cutouts leave of it.
func readTile(snapshot *ground.Snapshot, id tileID) (*surface, ground.Triangles) {
	if id.isOverview() {
		return readOverview(snapshot, id)
	}
	posts := snapshot.PostsWithCover(id.ChunkID)
	s := surfaceOf(posts)
	triangles, distant := snapshot.DistantTriangles(id.ChunkID, terrain.ChunkCells, s.heights[:])
	if !distant {
		triangles = posts.Triangles()
	}
	triangles.Whole, triangles.Rim = s.withoutSlivers(triangles.Whole), s.withoutSlivers(triangles.Rim)
	return s, triangles
}

func readOverview(snapshot *ground.Snapshot, id tileID) (*surface, ground.Triangles) {
	shape := snapshot.Shape()
	s := &surface{id: id, shape: shape}
	s.hasValleys = snapshot.Settings().Drainage == nil || id.spacing(shape) < snapshot.DrainageCellWidth() || id.columns*id.rows <= 4
	for k := range s.points {
		s.points[k] = id.point(shape, k%terrain.ChunkPosts, k/terrain.ChunkPosts)
	}
	samples, sea := make([]ground.Sample, chunkVertices), shapes.HighestSea(snapshot.Settings())
	snapshot.SampleOverviewCover(s.points[:], terrain.ChunkPosts, s.hasValleys, samples, s.cover[:])
	for k := range samples {
		sample := &samples[k]
		s.heights[k], s.colors[k], s.paint[k], s.water[k] = sample.Height, sample.Color, sample.Paint, math.NaN()
		if s.widened[k] = sample.Discharge > 0; sample.HasWater && sample.Water > sea {
			s.water[k] = sample.Water
		}
	}
	for k := range s.normals {
		s.normals[k] = vector.ToFloat32(s.normalFromSlopes(k))
	}
	const middle = (terrain.ChunkPosts + 1) * terrain.ChunkPosts / 2
	s.origin, s.onWorld = shape.Lift(s.points[middle], s.heights[middle]), s.withoutSlivers(allTriangles)
	// Only a triangle that is cut out at all its corners goes, or a well would open a hole as wide as a country.
	return s, ground.Triangles{Whole: filterTriangles(s.onWorld, 1, func(k uint16) bool { return !samples[k].Hole })}
}

// normalFromSlopes needs no apron. It tilts the vertical by the differences of the heights, so that the world's curvature does not
// bias it on a border.
func (s *surface) normalFromSlopes(k int) terrain.Vec {
	up := s.shape.Up(s.points[k]).Unit()
	tangent := func(at, stride int) terrain.Vec {
		from, to := k-stride*min(at, 1), k+stride*min(terrain.ChunkCells-at, 1)
		run := s.points[to].Sub(s.points[from])
		return run.Add(up.Scale(s.heights[to] - s.heights[from] - run.Dot(up)))
	}
	if normal := tangent(k%terrain.ChunkPosts, 1).Cross(tangent(k/terrain.ChunkPosts, terrain.ChunkPosts)).Unit(); normal.Dot(up) > 0.05 {
		return normal
	}
	return up // a disc's rim has pulled the neighbours into a line
}
