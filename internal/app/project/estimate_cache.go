package project

import (
	"encoding/binary"
	"errors"
	"io"
	"os"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/wire"
)

// What a byte of a cache's payload takes beyond itself when the cache is opened.
const (
	bytesPerBufferByte = bytesPerTexel / 4
	bytesPerRecordByte = 6 // of brushes, curves and the index
)

// memoryToOpenCache counts the file, its payload and what is decoded from that, all of which are held at once.
func memoryToOpenCache(path string) float64 {
	const worthSkimming = 256 << 20 // a smaller payload is small whatever it holds
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	payload, size, err := wire.Skim(file, info.Size(), ground.Format)
	if err != nil {
		return 0
	}
	defer payload.Close()
	var buffers int64
	if size > worthSkimming {
		if buffers, err = bufferBytes(payload, size); err != nil {
			return 0
		}
	}
	return float64(info.Size()+size) + bytesPerBufferByte*float64(buffers) + bytesPerRecordByte*float64(size-buffers)
}

// bufferBytes adds up the scalar buffers at the start of a payload, keeping none of them.
func bufferBytes(payload io.Reader, size int64) (total int64, err error) {
	var count uint32
	if err := binary.Read(payload, binary.LittleEndian, &count); err != nil {
		return 0, err
	}
	for last := int64(0); count > 0; count-- {
		var sides [2]uint32
		if _, err := io.CopyN(io.Discard, payload, last); err != nil {
			return 0, err
		}
		if err := binary.Read(payload, binary.LittleEndian, &sides); err != nil {
			return 0, err
		}
		texels := uint64(sides[0]) * uint64(sides[1])
		if texels == 0 || texels > uint64(size-total)/4 {
			return 0, errors.New("a buffer does not fit the cache")
		}
		last = 4 * int64(texels)
		total += last
	}
	return total, nil
}
