package ground

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/zstd"
)

// Format is the version of the cache file that this package writes, and the newest that it reads.
const Format = 1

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

// Open reads a cache file.
func Open(path string) (*Scene, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	scene, err := Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scene, nil
}

// Read verifies a whole cache and returns its planets. It keeps no reference to data.
func Read(data []byte) (*Scene, error) {
	payload, err := unwrap(data)
	if err != nil {
		return nil, err
	}
	scene, err := decodeScene(payload)
	if err != nil {
		return nil, fmt.Errorf("the cache is malformed: %w", err)
	}
	return scene, nil
}

func unwrap(data []byte) ([]byte, error) {
	switch {
	case len(data) == 0 || !bytes.HasPrefix(data, []byte(magic[:min(4, len(data))])):
		return nil, errors.New("this is not a planetview cache: it does not start as one")
	case len(data) < headerBytes:
		return nil, errors.New("the cache is truncated: it ends within its header")
	case string(data[:len(magic)]) != magic:
		return nil, errors.New("the cache is damaged: its signature was altered, as happens when it is copied as text")
	}
	format := binary.LittleEndian.Uint32(data[len(magic):])
	packed, size := binary.LittleEndian.Uint64(data[len(magic)+4:]), binary.LittleEndian.Uint64(data[len(magic)+12:])
	held := uint64(max(len(data)-headerBytes-sha256.Size, 0))
	switch {
	case format > Format || format == 0:
		return nil, fmt.Errorf("the cache has format %d, and this version of planetview reads format %d", format, Format)
	case packed > held || held == 0:
		return nil, fmt.Errorf("the cache is truncated: it should hold %d bytes of data, and holds %d", packed, held)
	case packed < held:
		return nil, fmt.Errorf("the cache is damaged: %d bytes follow its end", held-packed)
	case size > mostPayload || size/mostRatio > packed:
		return nil, fmt.Errorf("the cache is damaged: it claims %d bytes from %d, and the limit is 8 GiB", size, packed)
	}
	body, sum := data[:len(data)-sha256.Size], data[len(data)-sha256.Size:]
	if sha256.Sum256(body) != [sha256.Size]byte(sum) {
		return nil, errors.New("the cache is damaged: its checksum does not match its content")
	}
	return unpack(body[headerBytes:], int64(size))
}

// unpack takes memory as the data arrives, so a false size costs nothing.
func unpack(packed []byte, size int64) ([]byte, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	payload := bytes.NewBuffer(make([]byte, 0, min(size, 32*int64(len(packed)))+bytes.MinRead))
	if _, err := payload.ReadFrom(io.LimitReader(decoder, size+1)); err != nil {
		return nil, fmt.Errorf("the cache is damaged: %w", err)
	}
	if int64(payload.Len()) != size {
		return nil, errors.New("the cache is damaged: its data is not the size that it claims")
	}
	return payload.Bytes(), nil
}

// Write bakes any pending filters and writes the scene as a cache. The same planets always give the same bytes.
// Edits made with Apply become part of the ground.
func (s *Scene) Write(ctx context.Context, w io.Writer) error {
	snapshots := make([]*Snapshot, len(s.Planets))
	for i, p := range s.Planets {
		exact, err := p.Exact(ctx)
		if err != nil {
			return err
		}
		if exact.Approximate() {
			return fmt.Errorf("an image of planet %q is still loading", exact.Settings().Name)
		}
		snapshots[i] = exact
	}
	payload, err := encodeScene(snapshots)
	if err != nil {
		return err
	}
	if int64(len(payload)) > mostPayload {
		return fmt.Errorf("the cache would unpack to %d bytes, and the limit is 8 GiB", len(payload))
	}
	file, err := wrap(payload)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	_, err = w.Write(file)
	return err
}

func wrap(payload []byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithSingleSegment(false))
	if err != nil {
		return nil, err
	}
	file := encoder.EncodeAll(payload, append([]byte(magic), make([]byte, headerBytes-len(magic))...))
	binary.LittleEndian.PutUint32(file[len(magic):], Format)
	binary.LittleEndian.PutUint64(file[len(magic)+4:], uint64(len(file)-headerBytes))
	binary.LittleEndian.PutUint64(file[len(magic)+12:], uint64(len(payload)))
	sum := sha256.Sum256(file)
	return append(file, sum[:]...), encoder.Close()
}
