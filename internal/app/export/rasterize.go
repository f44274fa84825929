package export

import (
	"context"
	"image"
	"iter"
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

// patchRows is the height of a task on a planet with drainage.
const patchRows = 16 * raster.BandRows

// block is the samples of a rectangle of pixels, at most blockColumns × raster.BandRows.
type block struct {
	points      []terrain.Vec
	samples     []ground.Sample // filled unless heightsOnly is set
	cover       []ground.Cover  // the same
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
	w := cost{
		seconds: drainageSeconds(s.snapshot, s.region, s.level, pixels) + pixels*float64(files)*writeSeconds,
		disk:    pixels * (fileBytes + float64(s.pixelBytes())),
	}
	if w.check() != nil && s.snapshot.Settings().Drainage != nil {
		return w // the trials themselves could take long
	}
	w.seconds += extrapolateSeconds(pixels/(side*side), func(fraction float64) {
		g := &s.grids[int(fraction*float64(len(s.grids)))]
		x, y := int(fraction*3*float64(g.width))%g.width, int(fraction*float64(g.height))
		s.sample(b, g, image.Rect(x, y, x+side, y+side).Intersect(image.Rect(0, 0, g.width, g.height)))
	})
	return w
}

func (s *rasterizer) sample(b *block, g *grid, area image.Rectangle) {
	b.columns = area.Dx()
	if !s.heightsOnly {
		area = area.Inset(-1)
	}
	count, level := area.Dx()*area.Dy(), s.level
	b.stride, b.points = area.Dx(), resize(b.points, count)
	for y := range area.Dy() {
		g.row(b.points[y*b.stride:][:b.stride], area.Min.X, area.Min.Y+y)
	}
	if s.heightsOnly {
		b.millimetres = resize(b.millimetres, count)
		s.snapshot.SampleHeights(b.points, b.stride, level, b.millimetres)
	} else {
		b.samples, b.cover = resize(b.samples, count), resize(b.cover, count)
		s.snapshot.SampleCover(b.points, b.stride, level, b.samples, b.cover)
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
	// Without drainage a task is a band of whole rows. With it, a task is compact, so that its valleys are worked out once.
	width, height := s.grids[0].width, raster.BandRows
	if s.snapshot.Settings().Drainage != nil {
		width, height = blockColumns, patchRows
	}
	buffers := sync.Pool{New: func() any { return new(make([]byte, raster.BandRows*width*s.pixelBytes())) }}
	for i, g := range s.grids {
		err := inOrder(ctx, patches(g.width, g.height, width, height), raster.BandRows*width*s.pixelBytes(),
			func(patch image.Rectangle) (patchSummary, error) {
				buffer, _ := buffers.Get().(*[]byte)
				defer buffers.Put(buffer)
				return s.samplePatch(ctx, i, patch, *buffer)
			},
			func(b patchSummary) error {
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

// patches cuts an image into rectangles of a size, row by row.
func patches(width, height, patchWidth, patchHeight int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for top := range multiples(height, patchHeight) {
			for left := range multiples(width, patchWidth) {
				if !yield(image.Rect(left, top, min(left+patchWidth, width), min(top+patchHeight, height))) {
					return
				}
			}
		}
	}
}

type patchSummary struct {
	low, high float64
	pixels    int
}

// samplePatch samples a rectangle into the scratch buffer, through a buffer that holds one band of it.
func (s *rasterizer) samplePatch(ctx context.Context, grid int, patch image.Rectangle, buffer []byte) (patchSummary, error) {
	g, width := &s.grids[grid], patch.Dx()
	planes, rowPlanes := make([][]byte, len(s.planeBytes)), make([][]byte, len(s.planeBytes))
	for p, size := range s.planeBytes {
		planes[p], buffer = buffer[:raster.BandRows*width*size], buffer[raster.BandRows*width*size:]
	}
	b, _ := blockPool.Get().(*block)
	defer blockPool.Put(b)
	low, high := math.Inf(1), math.Inf(-1)
	for top := patch.Min.Y; top < patch.Max.Y && ctx.Err() == nil; top += raster.BandRows {
		band := image.Rect(patch.Min.X, top, patch.Max.X, min(top+raster.BandRows, patch.Max.Y))
		for left := 0; left < width && ctx.Err() == nil; left += blockColumns {
			s.sample(b, g, image.Rect(0, top, blockColumns, band.Max.Y).Add(image.Pt(band.Min.X+left, 0)).Intersect(band))
			for y := range band.Dy() {
				for p, size := range s.planeBytes {
					rowPlanes[p] = planes[p][(y*width+left)*size:][:b.columns*size]
				}
				rowLow, rowHigh := s.store(b, y, rowPlanes)
				low, high = min(low, rowLow), max(high, rowHigh)
			}
		}
		if err := s.putBand(grid, band, planes); err != nil {
			return patchSummary{}, err
		}
	}
	return patchSummary{low, high, width * patch.Dy()}, ctx.Err()
}

// putBand copies the planes of a rectangle into the scratch buffer, where whole rows follow one another.
func (s *rasterizer) putBand(grid int, band image.Rectangle, planes [][]byte) error {
	rows := 1
	if band.Dx() == s.grids[grid].width {
		rows = band.Dy()
	}
	for p, plane := range planes {
		for y := range multiples(band.Dy(), rows) {
			rowBytes := band.Dx() * s.planeBytes[p]
			if err := s.scratch.put(plane[y*rowBytes:][:rows*rowBytes], s.offset(p, grid, band.Min.X, band.Min.Y+y)); err != nil {
				return err
			}
		}
	}
	return nil
}
