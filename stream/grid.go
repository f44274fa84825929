package stream

import (
	"math"
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// grid is a chunk's posts, or an even subset of them, unpacked into row-major planes.
type grid struct {
	cells   int
	origin  terrain.Vec
	spacing float64

	positions, normals [][3]float32
	heights            []float64
	paint              []ground.Paint
	colors             [][4]uint8
	holes              []bool    // nil without any
	water              []float64 // levels, NaN where there is none; nil without any
}

func newGrid(cells int) *grid {
	n := (cells + 1) * (cells + 1)
	return &grid{
		cells: cells, positions: make([][3]float32, n), normals: make([][3]float32, n), heights: make([]float64, n),
		paint: make([]ground.Paint, n), colors: make([][4]uint8, n),
	}
}

func (g *grid) bytes() int64 {
	return int64(len(g.heights)*(12+12+8+8+4) + len(g.holes) + 8*len(g.water))
}

var scratchGrids = sync.Pool{New: func() any { return newGrid(terrain.ChunkCells) }}

// surface is the ground of one tile: whole posts, which stay packed, or a subset.
type surface struct {
	posts  *ground.Posts
	subset *grid
}

// source evaluates a tile's surface once, for whichever of its own job and its children's asks first.
type source func() surface

func newSource(snapshot *ground.Snapshot, chunk terrain.ChunkID, cells int) source {
	return sync.OnceValue(func() surface {
		if cells == terrain.ChunkCells {
			return surface{posts: snapshot.Posts(chunk)}
		}
		return surface{subset: sampleSubset(snapshot, chunk, cells)}
	})
}

func (s surface) bytes() int64 {
	if s.posts != nil {
		return int64(s.posts.Bytes())
	}
	return s.subset.bytes()
}

// geometry returns the surface's positions, normals and heights. Whole posts are unpacked into scratch.
func (s surface) geometry(scratch *grid) *grid {
	if s.posts == nil {
		return s.subset
	}
	scratch.origin, scratch.spacing = s.posts.Origin(), s.posts.Spacing()
	s.posts.CopyGeometry(scratch.positions, scratch.normals)
	s.posts.CopyHeights(scratch.heights)
	return scratch
}

// unpack is geometry with every other plane too.
func (s surface) unpack(scratch *grid) *grid {
	g, p := s.geometry(scratch), s.posts
	if p == nil {
		return g
	}
	p.CopyPaint(g.paint)
	p.CopyColors(g.colors)
	g.holes, g.water = nil, nil
	if p.HasHoles() {
		g.holes = make([]bool, len(g.heights))
		p.CopyHoles(g.holes)
	}
	if p.HasWater() {
		for k := range g.heights {
			if level, ok := p.Water(k%terrain.ChunkPosts, k/terrain.ChunkPosts); ok {
				g.setWater(k, level)
			}
		}
	}
	return g
}

func (g *grid) setWater(k int, level float64) {
	if g.water == nil {
		g.water = make([]float64, len(g.heights))
		for i := range g.water {
			g.water[i] = math.NaN()
		}
	}
	g.water[k] = level
}

// sampleSubset evaluates only every few posts of a chunk. Its normals span as many, so that they do not sparkle.
func sampleSubset(snapshot *ground.Snapshot, chunk terrain.ChunkID, cells int) *grid {
	shape, stride, side := snapshot.Shape(), terrain.ChunkCells/cells, cells+1
	r := newRinged(side, func(i, j int) terrain.Vec { return shape.PostPoint(chunk, i*stride, j*stride) })
	defer scratchRinged.Put(r)
	snapshot.SampleGrid(r.points, r.width, int(chunk.Level), r.samples)
	r.lift(shape)

	g := newGrid(cells)
	_, g.origin, _ = r.at(shape, side/2, side/2)
	g.spacing = shape.Spacing(int(chunk.Level)) * float64(stride)
	for k := range g.heights {
		s, position, normal := r.at(shape, k%side, k/side)
		g.positions[k], g.normals[k] = vector.ToFloat32(position.Sub(g.origin)), vector.ToFloat32(normal)
		g.heights[k], g.paint[k], g.colors[k] = s.Height, s.Paint, s.Color
		if underLake(s, snapshot) {
			g.setWater(k, s.Water)
		}
		if s.Hole {
			if g.holes == nil {
				g.holes = make([]bool, len(g.heights))
			}
			g.holes[k] = true
		}
	}
	return g
}
