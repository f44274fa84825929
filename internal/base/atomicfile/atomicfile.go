// Package atomicfile writes files that appear whole or not at all, whatever stops the program.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/rogpeppe/go-internal/robustio"
)

// File is an output that takes the place of its path on Commit. Until then the old file stays as it is.
type File struct {
	*os.File
	path   string // as the caller named it
	target string // path with its symbolic links followed
	temp   string // empty while the file has no name
	direct bool   // a device or pipe, which cannot be replaced and is written in place
}

// pending holds the files that are neither committed nor discarded.
var pending sync.Map

// Create starts a file that will replace path, keeping its permissions. A symbolic link is written through.
func Create(path string) (*File, error) {
	if info, err := os.Stat(path); err == nil {
		// A rename would replace even a read-only file, such as one that version control has not checked out, so test
		// for write access first.
		existing, err := os.OpenFile(path, os.O_WRONLY, 0)
		switch {
		case info.Mode().IsRegular() && isHeldOpen(err): // Commit waits for it
		case err != nil:
			return nil, writeError(path, err)
		case !info.Mode().IsRegular():
			return &File{File: existing, path: path, direct: true}, nil
		default:
			_ = existing.Close()
		}
	}
	target, err := resolveLinks(path)
	if err != nil {
		return nil, writeError(path, err)
	}
	return create(path, target)
}

// isHeldOpen reports whether Windows refused to open a file only because another program has it open.
func isHeldOpen(err error) bool {
	return robustio.IsEphemeralError(err) && !errors.Is(err, fs.ErrPermission)
}

func create(path, target string) (*File, error) {
	f := &File{path: path, target: target, File: openUnnamed(filepath.Dir(target))}
	if f.File == nil {
		var err error
		f.temp = tempName(target)
		if f.File, err = os.OpenFile(f.temp, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return nil, writeError(path, err)
		}
	}
	if info, err := os.Lstat(target); err == nil && info.Mode().IsRegular() {
		_ = f.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	pending.Store(f, f.temp)
	return f, nil
}

// CheckWritable returns the error that Create would, and changes nothing. A pipe or a device is left unopened, since
// closing it would end its reader's input.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}

// CheckWritableFolder returns an error unless files can be written in a folder, once it is made. It changes nothing.
func CheckWritableFolder(path string) error {
	dir := filepath.Clean(path)
	info, err := os.Stat(dir)
	for errors.Is(err, fs.ErrNotExist) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		info, err = os.Stat(dir)
	}
	if err != nil {
		return writeError(path, err)
	} else if !info.IsDir() {
		return writeError(path, errors.New("this is a file, not a folder"))
	}
	f, err := create(path, tempName(filepath.Join(dir, "probe")))
	if err == nil {
		f.Discard()
	}
	return err
}

// resolveLinks resolves the symbolic links of path, even if the last one points at a file that is not there yet.
func resolveLinks(path string) (string, error) {
	for range 40 {
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link
		}
		if !filepath.IsAbs(link) {
			dir, err := filepath.EvalSymlinks(filepath.Dir(path))
			if err != nil {
				return "", err
			}
			link = filepath.Join(dir, link)
		}
		path = link
	}
	return "", errors.New("too many symbolic links")
}

func tempName(target string) string {
	return filepath.Join(filepath.Dir(target), ".planetview-"+rand.Text()[:12]+".tmp")
}

// Commit syncs the file to disk and renames it to its path. On Windows, where a virus scanner or an indexer may hold
// either file open for a moment, the rename is retried for two seconds.
func (f *File) Commit() error { return f.commit(robustio.Rename) }

// CommitNew is Commit, but fails with fs.ErrExist rather than replace a file.
func (f *File) CommitNew() error {
	return f.commit(func(temp, target string) error {
		if err := os.Link(temp, target); err == nil {
			return robustio.RemoveAll(temp)
		}
		if _, err := os.Lstat(target); err == nil {
			return fs.ErrExist
		}
		return robustio.Rename(temp, target) // a file system without hard links
	})
}

func (f *File) commit(place func(temp, target string) error) error {
	defer f.Discard()
	if err := f.stage(); err != nil || f.direct {
		return err
	}
	if err := place(f.temp, f.target); err != nil {
		return writeError(f.path, err)
	}
	f.temp = ""
	if dir, err := os.Open(filepath.Dir(f.target)); err == nil {
		_ = dir.Sync() // not every system can; the file is whole either way
		_ = dir.Close()
	}
	return nil
}

// stage syncs the file to disk under its temporary name, and closes it.
func (f *File) stage() (err error) {
	if !f.direct {
		if err = f.Sync(); err == nil && f.temp == "" {
			f.temp = tempName(f.target)
			pending.Store(f, f.temp)
			err = linkUnnamed(f.File, f.temp)
		}
	}
	if err == nil {
		err = f.Close()
	}
	return writeError(f.path, err)
}

// Discard drops the file unless it has been committed. It may be called more than once.
func (f *File) Discard() {
	_ = f.Close()
	if f.temp != "" {
		_ = os.Remove(f.temp)
		f.temp = ""
	}
	pending.Delete(f)
}

// Write is os.File's, with errors that name the output instead of the temporary file.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.File.Write(data)
	return n, writeError(f.path, err)
}

// WriteAt is os.File's, with errors that name the output instead of the temporary file.
func (f *File) WriteAt(data []byte, offset int64) (int, error) {
	n, err := f.File.WriteAt(data, offset)
	return n, writeError(f.path, err)
}

// DiscardAll removes every unfinished file, for a program that is about to exit without unwinding.
func DiscardAll() {
	for f, temp := range pending.Range {
		_ = f.(*File).Close()
		if temp != "" {
			_ = os.Remove(temp.(string))
		}
	}
}

// Write replaces path with what fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	w := bufio.NewWriterSize(struct{ io.Writer }{f}, 1<<16)
	if err := fill(w); err != nil {
		return err
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return f.Commit()
}

// WriteBytes replaces path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteNew writes a file where there is none, and otherwise fails with fs.ErrExist.
func WriteNew(path string, data []byte) error { return writeNoFollow(path, data, (*File).CommitNew) }

// WriteNoFollow is WriteBytes for a path that the user did not name, such as a backup's: a symbolic link there is
// replaced, never written through.
func WriteNoFollow(path string, data []byte) error { return writeNoFollow(path, data, (*File).Commit) }

func writeNoFollow(path string, data []byte, commit func(*File) error) error {
	f, err := create(path, path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return commit(f)
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
