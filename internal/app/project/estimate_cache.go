package project

import (
	"os"

	"example.com/planetview/internal/format/cachefile"
)

// What a byte of a cache's payload takes beyond itself when the cache is opened.
const (
	bytesPerBufferByte = bytesPerTexel / 4
	bytesPerRecordByte = 6 // of brushes, curves and the index
)

// memoryToOpenCache counts the file, its payload and what is decoded from that, all of which are held at once.
func memoryToOpenCache(path string) float64 {
	file, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return 0
	}
	sizes, err := cachefile.Measure(file, info.Size())
	if err != nil {
		return 0
	}
	return float64(info.Size()+sizes.Payload) + bytesPerBufferByte*float64(sizes.Buffers) + bytesPerRecordByte*float64(sizes.Payload-sizes.Buffers)
}
