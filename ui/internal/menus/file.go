// Package menus is the commands that belong to no panel, a type for each menu.
package menus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"example.com/planetview/assets"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/files"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/task"
)

// File is the File menu.
type File struct {
	Session *session.Session
	Files   *files.Manager
	Chooser *filedialog.Chooser
	Tasks   *task.Runner
	Notices *notify.Center
	Prefs   *prefs.Prefs
}

// Register adds the commands.
func (m File) Register(r *command.Registry) {
	r.Add(
		command.Command{Name: "file.new", Menu: "File", Order: 0, Label: "New from a preset", ReadOnly: true, Items: m.presets},
		command.Command{
			Name: "file.open", Menu: "File", Order: 1, Label: "Open…", Shortcuts: command.Keys("Ctrl+O"), ReadOnly: true,
			Run: m.open,
		},
		command.Command{Name: "file.recent", Menu: "File", Order: 2, Label: "Open recent", ReadOnly: true, Items: m.recent},
		command.Command{
			Name: "file.save", Menu: "File", Order: 100, Label: "Save", Shortcuts: command.Keys("Ctrl+S"),
			Run: func() { m.Files.Save(nil) },
		},
		command.Command{
			Name: "file.save_as", Menu: "File", Order: 101, Label: "Save as…", Shortcuts: command.Keys("Ctrl+Shift+S"),
			Run: func() { m.Files.SaveAs(nil) },
		},
		command.Command{
			Name: "file.reload", Menu: "File", Order: 102, Label: "Reload from disk",
			Enabled: func() bool { return m.Session.Path() != "" },
			Run: func() {
				m.Session.WithFiles(m.Session.Doc.Reload, m.toastIfDone("Reloaded. Undo brings back what was here"))
			},
		},
		command.Command{
			Name: "file.compile", Menu: "File", Order: 200, Label: "Export brush cache…", Shortcuts: command.Keys("Ctrl+E"),
			Run: m.exportCache,
		},
		command.Command{
			Name: "file.rebuild", Menu: "File", Order: 290, Label: "Rebuild brush cache", Shortcuts: command.Keys("F5"),
			Run: func() {
				m.Session.PauseBaking(false)
				m.Session.WithFiles(m.Session.Doc.Rebuild, m.toastIfDone("Read the images again and rebuilt the brush cache"))
			},
		},
		command.Command{
			Name: "file.quit", Menu: "File", Order: 900, Label: "Quit", Shortcuts: command.Keys("Ctrl+Q"), ReadOnly: true,
			Run: m.Files.Quit,
		},
	)
}

func (m File) toastIfDone(text string) func(error) {
	return func(err error) {
		if m.Notices.Check(err) {
			m.Notices.ShowToast(text)
		}
	}
}

func (m File) presets() (items []command.Command) {
	for _, name := range assets.PresetNames() {
		items = append(items, command.Command{Name: name, Label: format.Key(name), Run: func() {
			m.Files.ConfirmDiscard("starting a new project", func() { m.Notices.Check(m.Files.NewProject(name)) })
		}})
	}
	return items
}

func (m File) open() {
	m.Chooser.Choose(filedialog.Request{
		Title: "Open a project or a cache", Start: filepath.Dir(m.Session.SiblingPath("")), Extensions: []string{".toml", ".pvc"},
	}, m.Files.Open)
}

func (m File) recent() (items []command.Command) {
	for _, path := range m.Prefs.Recent {
		items = append(items, command.Command{
			Name: filepath.Base(path), Label: filepath.Base(path) + "   in " + filepath.Dir(path),
			Run: func() { m.Files.Open(path) },
		})
	}
	return items
}

func (m File) exportCache() {
	request := filedialog.Request{
		Title: "Export the brush cache", Mode: filedialog.Save, Start: m.Session.SiblingPath(".pvc"), Extensions: []string{".pvc"},
	}
	m.Chooser.Choose(request, func(path string) {
		scene, err := m.compileScene()
		if err == nil && m.Session.Doc.Uses(path) {
			err = errors.New("that is one of the project's own files: give the cache another name")
		}
		if err != nil {
			m.Notices.Alert("The cache was not exported", err)
			return
		}
		var unread []string
		for _, p := range m.Session.Doc.Planets() {
			unread = append(unread, p.UnreadFiles()...)
		}
		start := func() {
			m.Tasks.Start("Exporting "+filepath.Base(path), func(ctx context.Context, progress func(float64)) error {
				defer export.WatchBaking(scene.Planets, progress)()
				return atomicfile.Write(path, func(w io.Writer) error { return scene.Write(ctx, w) })
			}, func() { m.Notices.ShowToast("Exported " + filepath.Base(path) + format.UnreadFiles(unread)) })
		}
		if tooMuch := export.CheckBaking(scene.Planets); tooMuch != nil {
			m.Notices.ShowDialog(&notify.Dialog{
				Name: "export_large", Title: "Go on with a very large export?", Text: "The filters must be baked first, and " + tooMuch.Error() + ".",
				Buttons: []notify.Button{notify.Cancel, {Label: "Export anyway", Do: start}},
			})
		} else {
			start()
		}
	})
}

// compileScene compiles the project as it is now, ignoring any solo.
func (m File) compileScene() (*ground.Scene, error) {
	scene := &ground.Scene{}
	for _, p := range m.Session.Doc.Planets() {
		compiled, err := p.Compile()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Settings().Name, err)
		}
		scene.Planets = append(scene.Planets, compiled)
	}
	return scene, nil
}
