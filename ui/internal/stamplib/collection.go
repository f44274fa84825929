package stamplib

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/format"
)

// stamp is an entry of the library.
type stamp struct {
	source  string // a path, or a builtin: reference
	label   string
	modTime time.Time
}

// collection is the stamps of one folder, or the built-in ones.
type collection struct {
	name, title string
	folder      string // "" for the built-in ones
	removable   bool
	stamps      []stamp
	err         error
}

func builtinCollection() collection {
	s := collection{name: "builtin", title: "Built in"}
	for _, name := range assets.StampNames() {
		s.stamps = append(s.stamps, stamp{source: setting.Builtin + name, label: format.Key(name)})
	}
	return s
}

// scan lists the images in the collection's folder and its subfolders, except hidden ones. It stops after 20,000
// entries, in case the folder is something like a home folder.
func (s *collection) scan() {
	const maxVisited = 20000
	visited := 0
	s.err = fs.WalkDir(os.DirFS(s.folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch visited++; {
		case name == ".":
			return err
		case visited > maxVisited:
			return fs.SkipAll
		case err != nil || entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || !filedialog.HasExtension(name, filedialog.ImageExtensions):
			return nil
		}
		path := filepath.Join(s.folder, filepath.FromSlash(name))
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			s.stamps = append(s.stamps, stamp{path, strings.TrimSuffix(entry.Name(), filepath.Ext(name)), info.ModTime()})
		}
		return nil
	})
}
