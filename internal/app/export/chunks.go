package export

import (
	"fmt"
	"iter"
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

func checkLevel(shape *terrain.Shape, level int) error {
	if level < 0 {
		return badOption("the level must be 0 or more, not %d", level)
	}
	if level > shape.MaxLevel() {
		return fmt.Errorf("level %d is out of range: the limit is the planet's max_level, %d", level, shape.MaxLevel())
	}
	return nil
}

// levelFor is shapes.LevelFor for a spacing that may have been rounded to just under a level's own.
func levelFor(shape *terrain.Shape, spacing float64) int {
	return shapes.LevelFor(shape, spacing*(1+1e-9))
}

// onWorld reports false for a chunk of a disc's square grid that lies wholly past the rim.
func onWorld(shape *terrain.Shape, c terrain.ChunkID) bool {
	columns, _ := shape.RootGrid()
	middle := (columns * terrain.ChunkCells << c.Level) / 2
	nearest := func(chunk uint32) int { return min(max(middle-int(chunk)*terrain.ChunkCells, 0), terrain.ChunkCells) }
	return shape.PostExists(c, nearest(c.X), nearest(c.Y))
}

// chunksOf lists the chunks of a level that may touch a region, or all of them when that is nil. Neighbours mostly
// come close together.
func chunksOf(shape *terrain.Shape, level int, region *squareRegion) iter.Seq[terrain.ChunkID] {
	return func(yield func(terrain.ChunkID) bool) {
		var visit func(chunks []terrain.ChunkID) bool
		visit = func(chunks []terrain.ChunkID) bool {
			for _, c := range chunks {
				if !onWorld(shape, c) || region != nil && !region.mayTouch(shape, shape.ChunkBall(c)) {
					continue
				}
				children := c.Children()
				if int(c.Level) == level && !yield(c) || int(c.Level) < level && !visit(children[:]) {
					return false
				}
			}
			return true
		}
		visit(shape.Roots())
	}
}

// estimateChunkCount estimates from areas how many chunks chunksOf would list, in constant time.
func estimateChunkCount(shape *terrain.Shape, level int, region *squareRegion) float64 {
	all := math.Ldexp(float64(len(shape.Roots())), 2*level)
	if region == nil {
		return all
	}
	width, length := region.extent, region.extent
	if geometry := shapes.Of(shape); geometry.Curvature().Developable() {
		mapWidth, mapHeight := geometry.MapSize()
		width, length = min(width, mapWidth), min(length, mapHeight)
	}
	return max(all*min(width*length/shape.Area(), 1), 1)
}

// trialChunk returns a chunk to time for an estimate. As fraction runs over 0..1, the chunks spread over the region, or
// over the world if region is nil.
func trialChunk(shape *terrain.Shape, level int, region *squareRegion, fraction float64) terrain.ChunkID {
	_, other := math.Modf(3 * fraction)
	point := shape.Scatter(other, fraction)
	if region != nil {
		point = region.frame.At((other-0.5)*region.extent, (fraction-0.5)*region.extent)
	}
	c, _, _ := shape.Locate(point, level)
	return c
}
