package export

import (
	"io"

	"example.com/planetview/internal/base/atomicfile"
)

// scratchBuffer is working space of a known size: memory when that is small, and otherwise a scratch file beside the output.
// Its parts may be written and read from many goroutines.
type scratchBuffer struct {
	memory []byte
	file   *atomicfile.File
}

// maxScratchInMemory is a variable so that tests can reach the scratch file with small exports.
var maxScratchInMemory int64 = 48 << 20

func newScratchBuffer(output string, size int64) (*scratchBuffer, error) {
	if size <= maxScratchInMemory {
		return &scratchBuffer{memory: make([]byte, size)}, nil
	}
	file, err := atomicfile.Scratch(output)
	return &scratchBuffer{file: file}, err
}

func (s *scratchBuffer) put(data []byte, offset int64) error {
	if s.file == nil {
		copy(s.memory[offset:], data)
		return nil
	}
	_, err := s.file.WriteAt(data, offset)
	return err
}

// ReadAt implements io.ReaderAt.
func (s *scratchBuffer) ReadAt(data []byte, offset int64) (int, error) {
	if s.file != nil {
		return s.file.ReadAt(data, offset)
	}
	if n := copy(data, s.memory[offset:]); n < len(data) {
		return n, io.EOF
	}
	return len(data), nil
}

func (s *scratchBuffer) close() {
	if s.file != nil {
		s.file.Discard()
	}
}
