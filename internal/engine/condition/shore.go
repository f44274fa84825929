package condition

import (
	"math"
	"unsafe"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Shore is the line between water and land on one chunk, traced by marching squares. It is immutable.
type Shore struct{ stretches []stretch }

// stretch is the segments of a shore in one block of cells.
type stretch struct {
	bounds   terrain.Ball
	segments []segment
}

type segment struct{ from, chord terrain.Vec }

// ShorePosts is how many points TraceShore takes.
const ShorePosts = terrain.ChunkPosts * terrain.ChunkPosts

const blockSide = 8

// ShorePost returns the post that TraceShore takes at an index. They go in square blocks, which are quickest to evaluate.
func ShorePost(k int) (i, j int) { return k>>3&56 | k&7, k>>6&56 | k>>3&7 }

func shoreIndex(i, j int) int { return j&56<<6 | i&56<<3 | j&7<<3 | i&7 }

// TraceShore finds the shore on a chunk's posts. waterLevel gives the height of any water at one, or −Inf.
func TraceShore(posts *batch.Batch, waterLevel func(k int) float64) *Shore {
	var wet [ShorePosts]bool
	for k, height := range posts.Height {
		wet[k] = waterLevel(k) > height
	}
	// crossing returns where the ground between a wet and a dry post leaves the water, or else the middle.
	crossing := func(a, b int) terrain.Vec {
		if wet[b] {
			a, b = b, a
		}
		along := 0.5
		if level := waterLevel(a); posts.Height[b] >= level {
			along = (level - posts.Height[a]) / (posts.Height[b] - posts.Height[a])
		}
		return posts.Point(a).Add(posts.Point(b).Sub(posts.Point(a)).Scale(along))
	}
	shore := new(Shore)
	for first := 0; first < ShorePosts; first += blockSide * blockSide {
		var s stretch
		for k := first; k < first+blockSide*blockSide; k++ {
			i, j := ShorePost(k)
			if i == terrain.ChunkCells || j == terrain.ChunkCells {
				continue
			}
			corners, open := [4]int{k, shoreIndex(i+1, j), shoreIndex(i+1, j+1), shoreIndex(i, j+1)}, false
			for side, a := range corners {
				if b := corners[(side+1)%4]; wet[a] != wet[b] {
					if open = !open; open {
						s.segments = append(s.segments, segment{from: crossing(a, b)})
					} else {
						last := &s.segments[len(s.segments)-1]
						last.chord = crossing(a, b).Sub(last.from)
					}
				}
			}
		}
		if s.segments != nil {
			s.bounds.Center = posts.Blocks[first/batch.BlockSize].Center
			for _, line := range s.segments {
				s.bounds.Radius = max(s.bounds.Radius, line.from.Sub(s.bounds.Center).Len()+line.chord.Len()+1e-3)
			}
			shore.stretches = append(shore.stretches, s)
		}
	}
	return shore
}

// Bytes returns about the memory that the shore holds, with its entry in a cache.
func (s *Shore) Bytes() int {
	bytes := 200
	for _, stretch := range s.stretches {
		bytes += int(unsafe.Sizeof(stretch)) + cap(stretch.segments)*int(unsafe.Sizeof(segment{}))
	}
	return bytes
}

// Lessen lowers each point's distance to that of the shore, where that is nearer and within reach. A ball holds all that
// is within reach of any point.
func (s *Shore) Lessen(distances []float64, points shapes.Points, ball terrain.Ball, reach float64) {
	for k := range s.stretches {
		stretch := &s.stretches[k]
		if !stretch.bounds.Touches(ball) {
			continue
		}
		for i, least := range distances {
			point := pointOf(&points, i)
			if least == 0 || !stretch.bounds.Touches(terrain.Ball{Center: point, Radius: min(least, reach)}) {
				continue
			}
			if distance := stretch.distance(point); distance <= reach {
				distances[i] = min(least, distance)
			}
		}
	}
}

func (s *stretch) distance(point terrain.Vec) float64 {
	least := math.Inf(1)
	for _, line := range s.segments {
		offset := point.Sub(line.from)
		offset = offset.Sub(line.chord.Scale(shapes.NearestOn(line.chord, offset)))
		least = min(least, offset.Dot(offset))
	}
	return math.Sqrt(least)
}
