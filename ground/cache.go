package ground

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"example.com/planetview/internal/format/wire"
)

// Format is the version of the cache file that this package writes, and the newest that it reads.
const Format = 1

// Open reads a cache file, as Read does.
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

// Read verifies a whole cache and returns its planets. It keeps no reference to data. At its peak it takes from two to
// seven times the cache's unpacked size, which is at most 8 GiB.
func Read(data []byte) (*Scene, error) {
	payload, err := wire.Unwrap(data, Format)
	if err != nil {
		return nil, err
	}
	scene, err := decodeScene(payload)
	if err != nil {
		return nil, fmt.Errorf("the cache is malformed: %w", err)
	}
	return scene, nil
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
	file, err := wire.Wrap(payload, Format)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return err
	}
	_, err = w.Write(file)
	return err
}
