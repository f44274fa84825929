package wire

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// The file's envelope, which docs/cache-format.md lays out: a header, one zstd frame, and a SHA-256 of both.
const (
	magic       = "\x89PVC\r\n\x1a\n"
	headerBytes = len(magic) + 4 + 8 + 8
	// mostPayload is the limit on a cache's unpacked size, and mostRatio the most that zstd can pack anything.
	mostPayload = 8 << 30
	mostRatio   = 1 << 16
)

// IsCache reports whether a file that starts with these bytes is a cache, even a damaged one.
func IsCache(head []byte) bool { return bytes.HasPrefix(head, []byte(magic[:4])) }

// Wrap returns the file that holds a payload.
func Wrap(payload []byte, format uint32) ([]byte, error) {
	if int64(len(payload)) > mostPayload {
		return nil, fmt.Errorf("the cache would unpack to %d bytes, and the limit is 8 GiB", len(payload))
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithSingleSegment(false))
	if err != nil {
		return nil, err
	}
	file := encoder.EncodeAll(payload, append([]byte(magic), make([]byte, headerBytes-len(magic))...))
	binary.LittleEndian.PutUint32(file[len(magic):], format)
	binary.LittleEndian.PutUint64(file[len(magic)+4:], uint64(len(file)-headerBytes))
	binary.LittleEndian.PutUint64(file[len(magic)+12:], uint64(len(payload)))
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), encoder.Close()
}

// Unwrap verifies a whole file, of a format up to the newest, and returns its payload.
func Unwrap(data []byte, newest uint32) ([]byte, error) {
	size, err := payloadSize(data, int64(len(data)), newest)
	if err != nil {
		return nil, err
	}
	body, sum := data[:len(data)-sha256.Size], data[len(data)-sha256.Size:]
	if sha256.Sum256(body) != [sha256.Size]byte(sum) {
		return nil, errors.New("the cache is damaged: its checksum does not match its content")
	}
	return unpack(body[headerBytes:], size)
}

// Skim returns the size of a file's payload and a stream of it, without reading the rest or verifying the checksum.
func Skim(file io.ReaderAt, fileBytes int64, newest uint32) (payload io.ReadCloser, size int64, err error) {
	head := make([]byte, min(int64(headerBytes+zstd.HeaderMaxSize), fileBytes))
	if _, err := file.ReadAt(head, 0); err != nil {
		return nil, 0, err
	}
	if size, err = payloadSize(head, fileBytes, newest); err != nil {
		return nil, 0, err
	}
	var frame zstd.Header
	if frame.Decode(head[headerBytes:]) != nil || frame.HasFCS && frame.FrameContentSize != uint64(size) {
		return nil, 0, errFalseSize
	}
	payload, err = unpacker(io.NewSectionReader(file, int64(headerBytes), fileBytes-int64(headerBytes)-sha256.Size))
	return payload, size, err
}

var errFalseSize = errors.New("the cache is damaged: its data is not the size that it claims")

// payloadSize checks the header at the start of a file.
func payloadSize(head []byte, fileBytes int64, newest uint32) (int64, error) {
	switch {
	case len(head) == 0 || !bytes.HasPrefix(head, []byte(magic[:min(4, len(head))])):
		return 0, errors.New("this is not a planetview cache: it does not start as one")
	case len(head) < headerBytes:
		return 0, errors.New("the cache is truncated: it ends within its header")
	case string(head[:len(magic)]) != magic:
		return 0, errors.New("the cache is damaged: its signature was altered, as happens when it is copied as text")
	}
	format := binary.LittleEndian.Uint32(head[len(magic):])
	packed, size := binary.LittleEndian.Uint64(head[len(magic)+4:]), binary.LittleEndian.Uint64(head[len(magic)+12:])
	held := uint64(max(fileBytes-int64(headerBytes)-sha256.Size, 0))
	switch {
	case format > newest || format == 0:
		return 0, fmt.Errorf("the cache has format %d, and this version of planetview reads format %d", format, newest)
	case packed > held || held == 0:
		return 0, fmt.Errorf("the cache is truncated: it should hold %d bytes of data, and holds %d", packed, held)
	case packed < held:
		return 0, fmt.Errorf("the cache is damaged: %d bytes follow its end", held-packed)
	case size > mostPayload || size/mostRatio > packed:
		return 0, fmt.Errorf("the cache is damaged: it claims %d bytes from %d, and the limit is 8 GiB", size, packed)
	}
	return int64(size), nil
}

func unpacker(packed io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// unpack takes memory as the data arrives, so a false size costs little. Each step is an eighth of the next and the
// last is the whole, so a true size costs little more than itself.
func unpack(packed []byte, size int64) ([]byte, error) {
	data, err := unpacker(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	defer data.Close()
	shift := 0
	for size>>shift > 32*int64(len(packed)) {
		shift += 3
	}
	var payload []byte
	for ; shift >= 0 && err == nil; shift -= 3 {
		larger := make([]byte, size>>shift)
		_, err = io.ReadFull(data, larger[copy(larger, payload):])
		payload = larger
	}
	if err == nil {
		if _, err = io.ReadFull(data, make([]byte, 1)); errors.Is(err, io.EOF) {
			return payload, nil
		}
	}
	if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errFalseSize
	}
	return nil, fmt.Errorf("the cache is damaged: %w", err)
}
