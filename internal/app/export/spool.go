package export

import (
	"io"

	"example.com/planetview/internal/base/atomicfile"
)

// spool is working space of a known size: memory when that is small, and otherwise a scratch file beside the output.
// Its parts may be written and read from many goroutines.
type spool struct {
	memory []byte
	file   *atomicfile.File
}

// mostSpooledInMemory is a variable so that tests can reach the scratch file with small exports.
var mostSpooledInMemory int64 = 48 << 20

func newSpool(output string, size int64) (*spool, error) {
	if size <= mostSpooledInMemory {
		return &spool{memory: make([]byte, size)}, nil
	}
	file, err := atomicfile.Scratch(output)
	return &spool{file: file}, err
}

func (s *spool) put(data []byte, offset int64) error {
	if s.file == nil {
		copy(s.memory[offset:], data)
		return nil
	}
	_, err := s.file.WriteAt(data, offset)
	return err
}

// ReadAt implements io.ReaderAt.
func (s *spool) ReadAt(data []byte, offset int64) (int, error) {
	if s.file != nil {
		return s.file.ReadAt(data, offset)
	}
	if n := copy(data, s.memory[offset:]); n < len(data) {
		return n, io.EOF
	}
	return len(data), nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Discard()
	}
}
