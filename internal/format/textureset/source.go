package textureset

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	maxFiles     = 5000
	maxFileBytes = 1 << 30
)

// A Source is the files in some folders and zip archives, and any given singly. Each is known by its path with forward
// slashes, in which an archive counts as a folder.
type Source struct {
	Files    []string
	zipped   map[string]zipped
	archives []*zip.ReadCloser
}

type zipped struct {
	file    *zip.File
	archive string
}

// IsArchive reports whether a path names a zip archive.
func IsArchive(file string) bool { return strings.EqualFold(filepath.Ext(file), ".zip") }

// hidden reports whether a file or a folder is the system's own, such as the ._ twins that macOS puts in an archive.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// Open lists the files at and under some paths. The caller must close the source.
func Open(ctx context.Context, paths []string) (*Source, error) {
	s := &Source{zipped: map[string]zipped{}}
	for _, p := range paths {
		if err := s.add(ctx, p); err != nil {
			s.Close()
			return nil, fmt.Errorf("%s: %w", filepath.Base(p), err)
		}
	}
	return s, nil
}

func (s *Source) add(ctx context.Context, root string) error {
	info, err := os.Stat(root)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case len(s.Files) > maxFiles:
				return fmt.Errorf("it holds more than %d files: choose the folder of one material, or of a few", maxFiles)
			case file != "." && hidden(entry.Name()) && entry.IsDir():
				return fs.SkipDir
			case !entry.IsDir() && !hidden(entry.Name()):
				s.Files = append(s.Files, path.Join(filepath.ToSlash(root), file))
			}
			return ctx.Err()
		})
	case IsArchive(root):
		archive, err := zip.OpenReader(root)
		if err != nil {
			return err
		}
		s.archives = append(s.archives, archive)
		for _, file := range archive.File {
			if inner := path.Clean("/" + strings.ReplaceAll(file.Name, `\`, "/")); !file.FileInfo().IsDir() && !hidden(path.Base(inner)) {
				s.Files = append(s.Files, filepath.ToSlash(root)+inner)
				s.zipped[filepath.ToSlash(root)+inner] = zipped{file, root}
			}
		}
	default:
		s.Files = append(s.Files, filepath.ToSlash(root))
	}
	return nil
}

// Archive returns the path of the archive that holds a file, or "".
func (s *Source) Archive(file string) string { return s.zipped[file].archive }

// Read returns a file's content.
func (s *Source) Read(file string) ([]byte, error) {
	z, ok := s.zipped[file]
	if !ok {
		return os.ReadFile(filepath.FromSlash(file))
	}
	if z.file.UncompressedSize64 > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than %d MB", file, maxFileBytes>>20)
	}
	reader, err := z.file.Open()
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return io.ReadAll(reader)
}

// Close closes the archives.
func (s *Source) Close() {
	for _, archive := range s.archives {
		_ = archive.Close() // it was only read
	}
}
