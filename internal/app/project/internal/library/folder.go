package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"example.com/planetview/internal/base/fileinfo"
	"example.com/planetview/internal/base/setting"
)

// Folder is an absolute path of a folder, the base of relative references.
type Folder string

// Absolute returns a file's path from the root, with the symbolic links in its folder resolved, so that ".." from
// there means the same to this program as to the system.
func Absolute(file string) string {
	dir, name := filepath.Split(file)
	if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
		dir = resolved
	}
	if !filepath.IsAbs(dir) {
		if here, err := os.Getwd(); err == nil {
			if resolved, err := filepath.EvalSymlinks(here); err == nil {
				here = resolved
			}
			dir = filepath.Join(here, dir)
		}
	}
	return filepath.Join(dir, name)
}

// FolderOf returns the folder that holds a file, given by its absolute path.
func FolderOf(file string) Folder { return Folder(filepath.Dir(file)) }

// isFolderIndependent reports whether a reference means the same from every folder.
func isFolderIndependent(reference string) bool {
	return reference == "" || strings.HasPrefix(reference, setting.Builtin) || path.IsAbs(reference) || filepath.IsAbs(reference)
}

// Resolve returns the system's path for a reference.
func (f Folder) Resolve(reference string) string {
	if isFolderIndependent(reference) {
		return filepath.FromSlash(reference)
	}
	return filepath.Join(string(f), filepath.FromSlash(reference))
}

// Reference is the inverse of Resolve, for an absolute path.
func (f Folder) Reference(file string) string {
	if relative, err := filepath.Rel(string(f), file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Rebase returns a reference that starts from f as one that starts from another folder. On Windows a file on another
// drive than f has no relative reference, and gets one from a folder that holds it.
func (f Folder) Rebase(reference string, to Folder) string {
	if file := filepath.FromSlash(reference); filepath.IsAbs(file) && filepath.IsAbs(f.Reference(file)) && to.Contains(file) {
		return to.Reference(file)
	}
	if f == to || isFolderIndependent(reference) {
		return reference
	}
	return to.Reference(f.Resolve(reference))
}

// Contains reports whether a file lies under the folder, wherever symbolic links lead.
func (f Folder) Contains(file string) bool {
	if resolved, err := filepath.EvalSymlinks(file); err == nil {
		file = resolved
	} else if _, err := os.Lstat(file); err == nil {
		return false // a link to nothing
	}
	return filepath.IsLocal(f.Reference(Absolute(file)))
}

// NormalizeReference returns the canonical form of a reference: forward slashes, or builtin: and a name in lower case.
func NormalizeReference(reference string) string {
	if len(reference) >= len(setting.Builtin) && strings.EqualFold(reference[:len(setting.Builtin)], setting.Builtin) {
		return setting.Builtin + strings.ToLower(strings.TrimSpace(reference[len(setting.Builtin):]))
	}
	return strings.ReplaceAll(reference, `\`, "/")
}

// Find returns the plain file at an absolute path or, as Windows and macOS would, at the same path in another letter
// case. If there is none it returns the path as given.
func Find(file string) (found string, info fs.FileInfo, err error) {
	found = TrueCase(file)
	info, err = fileinfo.Stat(found)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return found, nil, fmt.Errorf("there is no such file%s", setting.Suggest(filepath.Base(found), namesIn(filepath.Dir(found))))
	case err != nil:
		return found, nil, errors.Unwrap(err)
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return found, nil, errors.New("this is not a plain file")
	}
	return found, info, nil
}

// TrueCase corrects the letter case of an absolute path to that on disk, as far as the path exists.
func TrueCase(file string) string {
	dir, name := filepath.Dir(file), filepath.Base(file)
	if dir == file || existsOnlyAsSpelled(file) {
		return file
	}
	dir = TrueCase(dir)
	best := name
	for _, other := range namesIn(dir) {
		if other == name {
			return filepath.Join(dir, name)
		}
		if strings.EqualFold(other, name) {
			best = other
		}
	}
	return filepath.Join(dir, best)
}

// existsOnlyAsSpelled reports whether a path exists on a case-sensitive file system, in which case TrueCase need not
// list folders.
func existsOnlyAsSpelled(file string) bool {
	other := strings.ToUpper(file)
	if other == file {
		other = strings.ToLower(file)
	}
	_, err := os.Lstat(file)
	_, otherErr := os.Lstat(other)
	return err == nil && otherErr != nil
}

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be listed has no names to offer
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}
