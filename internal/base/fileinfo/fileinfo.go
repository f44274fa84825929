// Package fileinfo answers questions about what lies at a path.
package fileinfo

import (
	"io/fs"
	"os"
)

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Stat is os.Stat for a result that is kept for SameVersion. On Windows os.Stat leaves a file's identity to be looked up
// by its path when it is first compared, by when that may be another file.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		os.SameFile(info, info)
	}
	return info, err
}

// SameVersion reports whether two results of Stat are of one file, with the same size and time. Nil stands for no file.
func SameVersion(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}
