package stamplib

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/fileext"
	"example.com/planetview/ui/internal/format"
)

// stamp is an entry of the library.
type stamp struct {
	source  string // a path, or a builtin: reference
	label   string
	changed time.Time
}

// shelf is the stamps of one folder, or the built-in ones.
type shelf struct {
	name, title string
	folder      string // "" for the built-in ones
	removable   bool
	stamps      []stamp
	problem     error
}

func builtinShelf() shelf {
	s := shelf{name: "builtin", title: "Built in"}
	for _, name := range assets.StampNames() {
		s.stamps = append(s.stamps, stamp{source: setting.Builtin + name, label: format.Key(name)})
	}
	return s
}

// scan lists the images in the shelf's folder and in those below it, hidden ones apart. It gives up on a tree that is
// too large to be a library, such as a home folder.
func (s *shelf) scan() {
	const mostVisited = 20000
	visited := 0
	s.problem = fs.WalkDir(os.DirFS(s.folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch visited++; {
		case name == ".":
			return err
		case visited > mostVisited:
			return fs.SkipAll
		case err != nil || entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || !fileext.Has(name, fileext.Images):
			return nil
		}
		path := filepath.Join(s.folder, filepath.FromSlash(name))
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			s.stamps = append(s.stamps, stamp{path, strings.TrimSuffix(entry.Name(), filepath.Ext(name)), info.ModTime()})
		}
		return nil
	})
}
