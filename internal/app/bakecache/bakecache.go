// Package bakecache keeps the bakes of plates, climate and drainage on disk, so that a project that has not changed
// opens without baking. It is disposable: a file that is missing, damaged or cannot be written only costs a bake.
package bakecache

import (
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zstd"

	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/pipeline"
)

const (
	// Budget is the bytes that the folder's bakes may take: some forty planets of Earth's size.
	Budget = 512 << 20
	suffix = ".pvbake"
	// maxBakeBytes bounds a file's content, above that of the finest grid.
	maxBakeBytes = 256 << 20
)

// Folder is a pipeline.BakeStore. A file is one zstd frame with a checksum, of the bake and then its own key.
type Folder struct {
	path   string
	budget int64
	// build tells apart versions of the program, which may bake differently before a release.
	build uint64
}

// New returns the store in a folder, which is made when first needed.
func New(path string, budget int64) *Folder {
	f := &Folder{path: path, budget: budget}
	program, _ := os.Executable()
	if info, err := os.Stat(program); err == nil {
		f.build = digest.Of(fmt.Append(nil, info.Size(), info.ModTime().UnixNano()))
	}
	return f
}

// Enable gives the program's planets the folder that PLANETVIEW_BAKES names, or one in the user's cache. "off" gives none.
func Enable() {
	path := os.Getenv("PLANETVIEW_BAKES")
	if caches, err := os.UserCacheDir(); path == "" && err == nil {
		path = filepath.Join(caches, "planetview", "bakes")
	}
	if path != "" && path != "off" {
		pipeline.SetBakeStore(New(path, Budget))
	}
}

func (f *Folder) file(key uint64) string {
	return filepath.Join(f.path, fmt.Sprintf("%016x%s", exact.Hash(f.build, key), suffix))
}

// Has reports whether there is a file for a key.
func (f *Folder) Has(key uint64) bool {
	info, err := os.Stat(f.file(key))
	return err == nil && info.Mode().IsRegular() && info.Size() <= maxBakeBytes
}

// Load returns a key's bake and marks it as used, or returns nil.
func (f *Folder) Load(key uint64) []byte {
	if !f.Has(key) {
		return nil
	}
	packed, err := os.ReadFile(f.file(key))
	if err != nil {
		return nil
	}
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(maxBakeBytes)) // the options are valid
	defer decoder.Close()
	data, err := decoder.DecodeAll(packed, nil)
	end := len(data) - 8
	if err != nil || end < 0 || binary.LittleEndian.Uint64(data[end:]) != key {
		return nil
	}
	_ = os.Chtimes(f.file(key), time.Time{}, time.Now())
	return data[:end]
}

// Save stores a bake if it can, and then removes those that were used longest ago until the rest fit the budget.
func (f *Folder) Save(key uint64, data []byte) {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest)) // the options are valid
	packed := encoder.EncodeAll(binary.LittleEndian.AppendUint64(slices.Clip(data), key), nil)
	if os.MkdirAll(f.path, 0o700) == nil && atomicfile.WriteNoFollow(f.file(key), packed) == nil {
		f.evict()
	}
}

func (f *Folder) evict() {
	entries, _ := os.ReadDir(f.path)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), suffix) {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, info := range files {
		if total += info.Size(); total > f.budget {
			_ = os.Remove(filepath.Join(f.path, info.Name()))
		}
	}
}
