package raster

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync/atomic"

	"example.com/planetview/internal/base/parallel"
)

// blocks is how a TIFF cuts its pixels into strips or tiles. They run left to right, then down, then plane by plane.
type blocks struct {
	file                    *io.SectionReader
	codec                   codec
	predictor               int
	perPixel                int // samples of a pixel in the file
	interleaved             int // of those, how many one block holds: all, or one
	blockWidth, blockHeight int
	across, down            int
	offsets, lengths        []uint64
}

// readBlockTags reads the compression and the layout of the strips or tiles.
func (t *tiffImage) readBlockTags(dir *directory) (err error) {
	if t.codec, err = tiffCodec(dir); err != nil {
		return err
	}
	t.file, t.predictor, t.interleaved = dir.file, noPredictor, t.perPixel
	if t.codec.predicts {
		t.predictor = dir.number(tagPredictor, noPredictor)
	}
	if t.predictor < noPredictor || t.predictor > floatPredictor || t.predictor != noPredictor && t.samples.bits%8 != 0 {
		return unsupported(fmt.Sprintf("TIFF predictor %d with %d bits", t.predictor, t.samples.bits), "save it with none")
	}
	const separatePlanes = 2
	if dir.number(tagPlanar, 1) == separatePlanes {
		t.interleaved = 1
	}
	t.blockWidth, t.blockHeight = t.width, min(cmp.Or(dir.number(tagRowsPerStrip, 0), t.height), t.height)
	if dir.has(tagTileWidth) {
		t.blockWidth, t.blockHeight = dir.number(tagTileWidth, 0), dir.number(tagTileHeight, 0)
	}
	t.offsets, t.lengths = dir.numbers(tagStripOffsets), dir.numbers(tagStripByteCounts)
	if dir.has(tagTileOffsets) {
		t.offsets, t.lengths = dir.numbers(tagTileOffsets), dir.numbers(tagTileByteCounts)
	}
	if err := CheckSize(t.blockWidth, t.blockHeight); err != nil {
		return damaged("TIFF", "its tiles are %d × %d", t.blockWidth, t.blockHeight)
	}
	t.across, t.down = (t.width-1)/t.blockWidth+1, (t.height-1)/t.blockHeight+1
	return t.checkBlocks(dir)
}

// checkBlocks refuses, before any pixel is allocated, blocks that cannot hold what the tags promise.
func (t *tiffImage) checkBlocks(dir *directory) error {
	count := t.blockCount()
	if listed := min(len(t.offsets), len(t.lengths)); listed < count {
		return damaged("TIFF", "it lists %d of its %d strips or tiles", listed, count)
	}
	total := 0.0 // blocks may share bytes, so the sum is bounded too
	for i, length := range t.lengths[:count] {
		if length == 0 && t.offsets[i] == 0 {
			continue
		}
		need := float64(t.rowBytes()) * float64(t.rowsOf(i))
		total += need
		if !dir.inFile(t.offsets[i], length) {
			return damaged("TIFF", "strip or tile %d runs past the end of the file", i+1)
		}
		if need > float64(length)*t.codec.maxRatio || total > float64(t.file.Size())*t.codec.maxRatio {
			return damaged("TIFF", "strip or tile %d is too short for the %d × %d pixels that it claims", i+1, t.width, t.height)
		}
	}
	return nil
}

// blockCount leaves out the planes of samples that are not kept.
func (t *tiffImage) blockCount() int {
	if t.interleaved == 1 {
		return t.across * t.down * t.channels
	}
	return t.across * t.down
}

func (t *tiffImage) rowBytes() int { return (t.blockWidth*t.interleaved*t.samples.bits + 7) / 8 }

// topOf returns the row of the image at which a block starts.
func (t *tiffImage) topOf(block int) int { return block / t.across % t.down * t.blockHeight }

// rowsOf counts a block's rows that lie within the image.
func (t *tiffImage) rowsOf(block int) int { return min(t.blockHeight, t.height-t.topOf(block)) }

// readBlocks decodes on every core.
func (t *tiffImage) readBlocks(img *Image) error {
	var (
		next    atomic.Int64
		failure atomic.Pointer[error]
	)
	parallel.Run(min(runtime.GOMAXPROCS(0), t.blockCount()), func() {
		reader := t.newBlockReader()
		defer reader.close()
		for i := int(next.Add(1) - 1); i < t.blockCount() && failure.Load() == nil; i = int(next.Add(1) - 1) {
			if err := reader.read(i, 0, t.rowsOf(i), img, t.topOf(i)); err != nil {
				failure.Store(&err)
			}
		}
	})
	if err := failure.Load(); err != nil {
		return *err
	}
	return nil
}

// blockReader holds the buffers of one worker. It streams rows, since one strip may be the whole image.
type blockReader struct {
	*tiffImage
	decompressor
	source         *bufio.Reader
	row, reordered []byte
}

func (t *tiffImage) newBlockReader() *blockReader {
	return &blockReader{tiffImage: t, source: bufio.NewReaderSize(nil, 1<<15)}
}

// readRowNear reads row y, or where that would mean expanding the rows above it, the first row of its blocks.
func (r *blockReader) readRowNear(y int, out *Image) error {
	skip := 0
	if r.codec.id == uncompressed {
		skip = y % r.blockHeight
	} else if r.down < 4 {
		return errors.New("too few strips to skim")
	}
	for first := y / r.blockHeight * r.across; first < r.blockCount(); first += r.across * r.down {
		for block := first; block < first+r.across; block++ {
			if err := r.read(block, skip, 1, out, 0); err != nil {
				return err
			}
		}
	}
	return nil
}

// read puts rows of a block into img from row top on. Only uncompressed blocks can skip rows first.
func (r *blockReader) read(block, skip, rows int, img *Image, top int) error {
	left := block % r.across * r.blockWidth
	planes, columns := img.planes, min(r.blockWidth, r.width-left)
	if r.interleaved == 1 {
		planes = planes[block/(r.across*r.down):][:1]
	}
	if r.lengths[block] == 0 { // a sparse file's empty block
		for _, plane := range planes {
			for i := range rows * columns {
				plane[(top+i/columns)*r.width+left+i%columns] = r.noData
			}
		}
		return nil
	}
	if r.row == nil {
		r.row = make([]byte, r.rowBytes())
	}
	skipped := int64(skip * len(r.row))
	r.source.Reset(io.NewSectionReader(r.file, int64(r.offsets[block])+skipped, int64(r.lengths[block])-skipped))
	data, err := r.decompress(r.codec, r.source)
	for y := top; err == nil && y < top+rows; y++ {
		if _, err = io.ReadFull(data, r.row); err == nil {
			row, samples := r.unpredict()
			for c, plane := range planes {
				samples.unpack(plane[y*r.width+left:][:columns], row, c, r.interleaved)
			}
		}
	}
	if err == nil && skip == 0 && rows == r.blockHeight {
		err = verifyChecksum(data)
	}
	if err != nil {
		return damaged("TIFF", "strip or tile %d: %w", block+1, err)
	}
	return nil
}

// unpredict undoes the predictor on the row just read, and returns its samples and their type.
func (r *blockReader) unpredict() ([]byte, sampleType) {
	row, samples, stride := r.row, r.samples, r.interleaved
	count := r.blockWidth * stride
	switch r.predictor {
	case horizontalPredictor:
		for i := stride; i < count; i++ {
			samples.setCode(row, i, samples.code(row, i)+samples.code(row, i-stride))
		}
	case floatPredictor: // differences of bytes, with every sample's highest byte first, then every second byte
		for i := stride; i < len(row); i++ {
			row[i] += row[i-stride]
		}
		if r.reordered == nil {
			r.reordered = make([]byte, len(row))
		}
		size := samples.bits / 8
		for b := range size {
			for i, v := range row[b*count : (b+1)*count] {
				r.reordered[i*size+b] = v
			}
		}
		row, samples.order = r.reordered, binary.BigEndian
	}
	return row, samples
}
