package cachefile

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"
)

// Sizes is what a cache unpacks to, in bytes.
type Sizes struct {
	Payload int64
	// Buffers is the part of the payload that is scalar buffers. It is left 0 for a payload that is small
	// whatever it holds.
	Buffers int64
}

// Measure returns the Sizes of a file, and reads no more of it than that takes. It does not verify the checksum.
func Measure(file io.ReaderAt, fileBytes int64) (Sizes, error) {
	const smallPayload = 256 << 20
	head := make([]byte, min(int64(headerBytes+zstd.HeaderMaxSize), fileBytes))
	if _, err := file.ReadAt(head, 0); err != nil {
		return Sizes{}, err
	}
	format, size, err := readHeader(head, fileBytes)
	if err != nil {
		return Sizes{}, err
	}
	var frame zstd.Header
	if frame.Decode(head[headerBytes:]) != nil || frame.HasFCS && frame.FrameContentSize != uint64(size) {
		return Sizes{}, errFalseSize
	}
	if size <= smallPayload {
		return Sizes{Payload: size}, nil
	}
	payload, err := newDecompressor(io.NewSectionReader(file, int64(headerBytes), fileBytes-int64(headerBytes)-sha256.Size))
	if err != nil {
		return Sizes{}, err
	}
	defer payload.Close()
	s := skimmer{payload: payload}
	buffers := s.bufferBytes(format, size)
	return Sizes{size, buffers}, s.err
}

// skimmer reads counts from a stream and skips what they count. After the first fault it gives zeros.
type skimmer struct {
	payload io.Reader
	err     error
}

func (s *skimmer) u32() int64 {
	var n uint32
	if s.err == nil {
		s.err = binary.Read(s.payload, binary.LittleEndian, &n)
	}
	return int64(n)
}

func (s *skimmer) skip(bytes int64) {
	if s.err == nil {
		_, s.err = io.CopyN(io.Discard, s.payload, bytes)
	}
}

// bufferBytes adds up the scalar buffers, which follow the list of features.
func (s *skimmer) bufferBytes(format int, size int64) (total int64) {
	if format > 1 {
		for features := s.u32(); features > 0 && s.err == nil; features-- {
			s.skip(s.u32())
		}
		s.skip(sectionHeaderBytes)
	}
	for count, last := s.u32(), int64(0); count > 0 && s.err == nil; count-- {
		s.skip(last)
		texels := uint64(s.u32()) * uint64(s.u32())
		if texels == 0 || texels > uint64(size-total)/4 {
			s.err = cmp.Or(s.err, errors.New("a buffer does not fit the cache"))
		}
		last = 4 * int64(texels)
		total += last
	}
	return total
}
