package export

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

// A map export has two passes. The first samples every pixel once into planes (one array a quantity) in a scratch
// buffer, and finds the range of the heights. The second writes the files from the planes, each compressed on every
// core.

// blockColumns keeps the points and samples of a block in the processor's cache.
const blockColumns = 256

// block is the samples of a rectangle of pixels, at most blockColumns × raster.BandRows.
type block struct {
	points      []terrain.Vec
	samples     []ground.Sample // filled unless heightsOnly is set
	millimetres []int32         // filled if heightsOnly is set
	stride      int             // of points and samples
	columns     int             // leaving out the apron
}

var blockPool = sync.Pool{New: func() any { return new(block) }}

// rasterizer samples the ground at every pixel of a layout, and holds the resulting planes.
type rasterizer struct {
	*layout
	planeBytes []int // of a pixel in each plane
	// heightsOnly samples nothing but heights, and omits the one-pixel apron that normals need.
	heightsOnly bool
	// store puts row y of a block into the same row of each plane, and returns the range of its heights.
	store func(b *block, y int, planes [][]byte) (low, high float64)

	scratch   *scratchBuffer
	progress  progressMeter
	low, high float64
}

func (s *rasterizer) pixelBytes() (sum int) {
	for _, size := range s.planeBytes {
		sum += size
	}
	return sum
}

// offset returns where a pixel of a plane lies in the scratch buffer.
func (s *rasterizer) offset(plane, grid, x, y int) int64 {
	start := 0
	for _, size := range s.planeBytes[:plane] {
		start += size * s.pixels()
	}
	g := &s.grids[grid]
	return int64(start + ((grid*g.height+y)*g.width+x)*s.planeBytes[plane])
}

// estimateFor returns the cost of sampling, and of writing that many files for each part at fileBytes a pixel in all.
func (s *rasterizer) estimateFor(files int, fileBytes float64) cost {
	const side, writeSeconds = raster.BandRows, 20e-9 // a pixel of one file
	pixels, b := float64(s.pixels()), new(block)
	seconds := extrapolateSeconds(pixels/(side*side), func(fraction float64) {
		g := &s.grids[int(fraction*float64(len(s.grids)))]
		x, y := int(fraction*3*float64(g.width))%g.width, int(fraction*float64(g.height))
		s.sample(b, g, image.Rect(x, y, x+side, y+side).Intersect(image.Rect(0, 0, g.width, g.height)))
	})
	return cost{seconds: seconds + pixels*float64(files)*writeSeconds, disk: pixels * (fileBytes + float64(s.pixelBytes()))}
}

func (s *rasterizer) sample(b *block, g *grid, area image.Rectangle) {
	b.columns = area.Dx()
	if !s.heightsOnly {
		area = area.Inset(-1)
	}
	count, level := area.Dx()*area.Dy(), s.snapshot.Shape().MaxLevel()
	b.stride, b.points = area.Dx(), resize(b.points, count)
	for y := range area.Dy() {
		g.row(b.points[y*b.stride:][:b.stride], area.Min.X, area.Min.Y+y)
	}
	if s.heightsOnly {
		b.millimetres = resize(b.millimetres, count)
		s.snapshot.SampleHeights(b.points, b.stride, level, b.millimetres)
	} else {
		b.samples = resize(b.samples, count)
		s.snapshot.SampleGrid(b.points, b.stride, level, b.samples)
	}
}

func resize[T any](list []T, n int) []T { return slices.Grow(list[:0], n)[:n] }

// samplingWeight is the progress that sampling a pixel counts for, where writing it to one file counts for 1.
const samplingWeight = 4

// progressTotal returns the units of work in sampling and then writing that many files for each part.
func (s *rasterizer) progressTotal(files int) float64 {
	return float64(s.pixels()) * float64(samplingWeight+files)
}

// run samples every grid into a scratch buffer, whose file, if it needs one, is beside the path near. The caller closes
// it.
func (s *rasterizer) run(ctx context.Context, near string) (err error) {
	if s.scratch, err = newScratchBuffer(near, int64(s.pixels()*s.pixelBytes())); err != nil {
		return err
	}
	s.low, s.high = math.Inf(1), math.Inf(-1)
	width := s.grids[0].width
	buffers := sync.Pool{New: func() any { return new(make([]byte, raster.BandRows*width*s.pixelBytes())) }}
	for i, g := range s.grids {
		err := inOrder(ctx, multiples(g.height, raster.BandRows), raster.BandRows*width*s.pixelBytes(),
			func(top int) (bandSummary, error) {
				buffer, _ := buffers.Get().(*[]byte)
				defer buffers.Put(buffer)
				return s.sampleBand(ctx, i, top, *buffer)
			},
			func(b bandSummary) error {
				s.low, s.high = min(s.low, b.low), max(s.high, b.high)
				s.progress.add(float64(samplingWeight * b.pixels))
				return nil
			})
		if err != nil {
			s.scratch.close()
			return err
		}
	}
	return nil
}

type bandSummary struct {
	low, high float64
	pixels    int
}

func (s *rasterizer) sampleBand(ctx context.Context, grid, top int, buffer []byte) (bandSummary, error) {
	g := &s.grids[grid]
	rows := min(raster.BandRows, g.height-top)
	planes, rowPlanes := make([][]byte, len(s.planeBytes)), make([][]byte, len(s.planeBytes))
	for p, size := range s.planeBytes {
		planes[p], buffer = buffer[:rows*g.width*size], buffer[rows*g.width*size:]
	}
	b, _ := blockPool.Get().(*block)
	defer blockPool.Put(b)
	low, high := math.Inf(1), math.Inf(-1)
	for left := 0; left < g.width && ctx.Err() == nil; left += blockColumns {
		s.sample(b, g, image.Rect(left, top, min(left+blockColumns, g.width), top+rows))
		for y := range rows {
			for p, size := range s.planeBytes {
				rowPlanes[p] = planes[p][(y*g.width+left)*size:][:b.columns*size]
			}
			rowLow, rowHigh := s.store(b, y, rowPlanes)
			low, high = min(low, rowLow), max(high, rowHigh)
		}
	}
	for p, plane := range planes {
		if err := s.scratch.put(plane, s.offset(p, grid, 0, top)); err != nil {
			return bandSummary{}, err
		}
	}
	return bandSummary{low, high, rows * g.width}, ctx.Err()
}
