package serve

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"sync"

	"github.com/klauspost/compress/gzip"
)

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, 6) // the level is valid. The next takes twice as long, and saves 2%
	return w
}}

// Compress returns a file as it is sent to a client that takes gzip.
func Compress(data []byte) []byte {
	const smallestBlock = 1 << 10 // a shorter one does not repay its Huffman code
	packed := bytes.NewBuffer(make([]byte, 0, len(data)))
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(packed)
	// A tile's attributes are unlike, and each flush starts a block with a Huffman code of its own.
	written := 0
	for _, start := range bufferViewStarts(data) {
		if start-written >= smallestBlock && start < len(data) {
			_, _ = w.Write(data[written:start]) // memory takes it all
			_ = w.Flush()
			written = start
		}
	}
	_, _ = w.Write(data[written:])
	_ = w.Close()
	return bytes.Clone(packed.Bytes())
}

// bufferViewStarts returns where the buffer views of a binary glTF file begin in it, and nothing for any other file.
func bufferViewStarts(file []byte) (starts []int) {
	const fileHeader, chunkHeader = 12, 8
	if len(file) < fileHeader+chunkHeader || string(file[:4]) != "glTF" {
		return nil
	}
	text := file[fileHeader+chunkHeader:]
	text = text[:min(int(binary.LittleEndian.Uint32(file[fileHeader:])), len(text))]
	var document struct{ BufferViews []struct{ ByteOffset int } }
	_ = json.Unmarshal(text, &document) // without views it is one block
	for _, view := range document.BufferViews {
		starts = append(starts, fileHeader+2*chunkHeader+len(text)+view.ByteOffset)
	}
	return starts
}
