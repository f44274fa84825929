package editor

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ncruces/zenity"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/ui/internal/browse"
)

// FileMode tells what a FileRequest asks for.
type FileMode int

// The modes.
const (
	OpenFile FileMode = iota
	SaveFile
	Folder
)

// FileRequest describes a file or a folder for the user to choose.
type FileRequest struct {
	Title   string
	Mode    FileMode
	Start   string   // a folder, or a suggested path; "" is the project's folder
	Endings []string // such as ".png"; a name to save under that has no ending gets the first
}

// RawEndings are the endings of images that have no header, and so may need a layout.
var RawEndings = raster.ReadEndings(func(f *raster.Format) bool { return f.NeedsLayout })

// ImageEndings are the endings of the images that can be masks and heightmaps.
var ImageEndings = raster.ReadEndings(nil)

// ChooseFile asks for a path, with the system's dialog or else the built-in one, and calls use unless the user
// cancels. Replacing a file has been confirmed by then.
func (e *Editor) ChooseFile(r FileRequest, use func(path string)) {
	if r.Start == "" {
		r.Start = filepath.Dir(e.Beside(""))
	}
	if start, err := filepath.Abs(r.Start); err == nil {
		r.Start = start
	}
	if e.Prefs.OwnFileDialog || !zenity.IsAvailable() {
		e.browse(r, use)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	waiting := &Dialog{Name: "native", Title: r.Title, Text: "Choose in the system's dialog.", Buttons: []Button{Cancel}, OnClose: cancel}
	e.Ask(waiting)
	e.Go(func() {
		path, err := r.native(ctx)
		e.Post(func() {
			if e.Dialog() != waiting {
				return
			}
			e.CloseDialog(waiting.Name)
			switch {
			case errors.Is(err, zenity.ErrCanceled):
			case err != nil:
				e.browse(r, use)
			default:
				e.confirm(r, path, r.complete(path) == path, use)
			}
		})
	})
}

func (r FileRequest) native(ctx context.Context) (string, error) {
	options := []zenity.Option{zenity.Context(ctx), zenity.Title(r.Title), zenity.Filename(r.Start)}
	if info, err := os.Stat(r.Start); err == nil && info.IsDir() {
		options[2] = zenity.Filename(r.Start + string(filepath.Separator))
	}
	if len(r.Endings) > 0 {
		patterns := strings.Fields("*" + strings.Join(r.Endings, " *"))
		options = append(options, zenity.FileFilters{
			{Name: strings.Join(patterns, " "), Patterns: patterns, CaseFold: true}, {Name: "All files", Patterns: []string{"*"}},
		})
	}
	switch r.Mode {
	case SaveFile:
		return zenity.SelectFileSave(append(options, zenity.ConfirmOverwrite())...)
	case Folder:
		options = append(options, zenity.Directory())
	}
	return zenity.SelectFile(options...)
}

// anyEnding matches a name that has an ending, which "isle v1.2" and "St. Helens" have not.
var anyEnding = regexp.MustCompile(`\.[A-Za-z]\w*$`)

func (r FileRequest) complete(path string) string {
	if r.Mode == SaveFile && len(r.Endings) > 0 && !anyEnding.MatchString(path) {
		return path + r.Endings[0]
	}
	return path
}

// confirm asks before a file is replaced, unless that has been done.
func (e *Editor) confirm(r FileRequest, path string, confirmed bool, use func(string)) {
	path = r.complete(path)
	if _, err := os.Lstat(path); r.Mode != SaveFile || confirmed || err != nil {
		e.CloseDialog("file")
		use(path)
		return
	}
	e.Ask(&Dialog{
		Name: "replace", Title: "Replace the file?", Text: path + " exists already.",
		Buttons: []Button{{Label: "Replace", Do: func() { e.confirm(r, path, true, use) }}, Cancel},
	})
}

func (e *Editor) browse(r FileRequest, use func(string)) {
	b := browse.New(r.Start, r.Endings, r.Mode == Folder, r.Mode == OpenFile)
	accept := func() {
		if path, ok := b.Accept(); ok {
			e.confirm(r, path, false, use)
		}
	}
	e.Ask(&Dialog{
		Name: "file", Title: r.Title, Width: 560, Submits: true,
		Draw: func() {
			if b.Draw() {
				accept()
			}
		},
		Buttons: []Button{{Label: [...]string{"Open", "Save", "Choose"}[r.Mode], Do: accept, Stays: true}, Cancel},
	})
}

// BiomeNames lists the current planet's biomes.
func (e *Editor) BiomeNames() (names []string) {
	for _, b := range e.Snapshot().Settings().Biomes {
		names = append(names, b.Name)
	}
	return names
}

// Builtins lists the builtin: references that the file setting with a key takes.
func (e *Editor) Builtins(key string) (references []string) {
	var names []string
	switch key {
	case "texture":
		names = assets.StampNames()
	case "mesh":
		names = flora.Names()
	}
	for _, name := range names {
		references = append(references, setting.Builtin+name)
	}
	return references
}

// ChooseReference lets the user pick a file for the setting with a key. A stamp from outside is copied beside the
// project.
func (e *Editor) ChooseReference(key string, use func(reference string)) {
	r := FileRequest{Title: "Choose an image", Endings: ImageEndings}
	if key == "mesh" {
		r = FileRequest{Title: "Choose a mesh", Endings: []string{".glb"}}
	}
	e.ChooseFile(r, func(path string) {
		if key != "texture" {
			use(e.Doc.Reference(path))
		} else if reference, err := e.Doc.Import(path); e.Check(err) {
			use(reference)
		}
	})
}

// HasEnding reports whether a path has one of some endings, in any letter case.
func HasEnding(path string, endings []string) bool {
	return slices.Contains(endings, strings.ToLower(filepath.Ext(path)))
}
