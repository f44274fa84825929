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

// A map export has two stages. It samples every pixel once into planes in a spool, which also finds the range of the
// heights. Then it writes the files from the planes, one after another, each compressed on every core.

// blockColumns keeps the points and samples of a block in the processor's cache.
const blockColumns = 256

// block is a rectangle of a band of rows, sampled.
type block struct {
	points        []terrain.Vec
	samples       []ground.Sample // unless heights are all that is wanted
	millimetres   []int32         // if they are
	stride        int             // of points and samples
	columns, rows int             // leaving out the apron
}

var blockPool = sync.Pool{New: func() any { return new(block) }}

// survey is the sampled planes of every grid of a layout.
type survey struct {
	*layout
	planeBytes []int // of a pixel in each plane
	// heightsOnly leaves out the whole samples, and the apron of one pixel round each block from which slopes come.
	heightsOnly bool
	// store puts row y of a block into the same row of each plane, and returns the range of its heights.
	store func(b *block, y int, planes [][]byte) (low, high float64)

	spool     *spool
	meter     meter
	low, high float64
}

func (s *survey) pixelBytes() (sum int) {
	for _, size := range s.planeBytes {
		sum += size
	}
	return sum
}

// offset returns where a pixel of a plane lies in the spool.
func (s *survey) offset(plane, grid, x, y int) int64 {
	start := 0
	for _, size := range s.planeBytes[:plane] {
		start += size * s.pixels()
	}
	g := &s.grids[grid]
	return int64(start + ((grid*g.height+y)*g.width+x)*s.planeBytes[plane])
}

// estimateFor adds the work of writing so many files for each sheet, which take fileBytes a pixel in all.
func (s *survey) estimateFor(files int, fileBytes float64) work {
	const side, writeSeconds = raster.BandRows, 20e-9 // a pixel of one file
	pixels, b := float64(s.pixels()), new(block)
	seconds := probe(pixels/(side*side), func(share float64) {
		g := &s.grids[int(share*float64(len(s.grids)))]
		x, y := int(share*3*float64(g.width))%g.width, int(share*float64(g.height))
		s.sample(b, g, image.Rect(x, y, x+side, y+side).Intersect(image.Rect(0, 0, g.width, g.height)))
	})
	return work{seconds: seconds + pixels*float64(files)*writeSeconds, disk: pixels * (fileBytes + float64(s.pixelBytes()))}
}

func (s *survey) sample(b *block, g *grid, area image.Rectangle) {
	b.columns, b.rows = area.Dx(), area.Dy()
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

// sampleShare is how much more sampling a pixel counts for in the progress than writing it to one file.
const sampleShare = 4

// progressTotal is what the meter counts to, for so many files a sheet.
func (s *survey) progressTotal(files int) float64 {
	return float64(s.pixels()) * float64(sampleShare+files)
}

// run samples every grid into a spool beside the path near. Close the spool afterwards.
func (s *survey) run(ctx context.Context, near string) (err error) {
	if s.spool, err = newSpool(near, int64(s.pixels()*s.pixelBytes())); err != nil {
		return err
	}
	s.low, s.high = math.Inf(1), math.Inf(-1)
	width := s.grids[0].width
	buffers := sync.Pool{New: func() any { return new(make([]byte, raster.BandRows*width*s.pixelBytes())) }}
	for i, g := range s.grids {
		err := inOrder(ctx, steps(g.height, raster.BandRows), raster.BandRows*width*s.pixelBytes(),
			func(top int) (bandSummary, error) {
				buffer, _ := buffers.Get().(*[]byte)
				defer buffers.Put(buffer)
				return s.sampleBand(ctx, i, top, *buffer)
			},
			func(b bandSummary) error {
				s.low, s.high = min(s.low, b.low), max(s.high, b.high)
				s.meter.add(float64(sampleShare * b.pixels))
				return nil
			})
		if err != nil {
			s.spool.close()
			return err
		}
	}
	return nil
}

type bandSummary struct {
	low, high float64
	pixels    int
}

func (s *survey) sampleBand(ctx context.Context, grid, top int, buffer []byte) (bandSummary, error) {
	g := &s.grids[grid]
	rows := min(raster.BandRows, g.height-top)
	planes, parts := make([][]byte, len(s.planeBytes)), make([][]byte, len(s.planeBytes))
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
				parts[p] = planes[p][(y*g.width+left)*size:][:b.columns*size]
			}
			rowLow, rowHigh := s.store(b, y, parts)
			low, high = min(low, rowLow), max(high, rowHigh)
		}
	}
	for p, plane := range planes {
		if err := s.spool.put(plane, s.offset(p, grid, 0, top)); err != nil {
			return bandSummary{}, err
		}
	}
	return bandSummary{low, high, rows * g.width}, ctx.Err()
}
