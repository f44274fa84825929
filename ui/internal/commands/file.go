// Package commands fills the menus.
package commands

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
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
)

func init() {
	editor.AddCommands(
		editor.Command{Name: "file.new", Menu: "File", Order: 0, Label: "New from a preset", Viewing: true, Items: presets},
		editor.Command{Name: "file.open", Menu: "File", Order: 1, Label: "Open…", Shortcuts: editor.Keys("Ctrl+O"), Viewing: true, Run: open},
		editor.Command{Name: "file.recent", Menu: "File", Order: 2, Label: "Open recent", Viewing: true, Items: recent},
		editor.Command{
			Name: "file.save", Menu: "File", Order: 100, Label: "Save", Shortcuts: editor.Keys("Ctrl+S"),
			Run: func(e *editor.Editor) { e.Save(nil) },
		},
		editor.Command{
			Name: "file.save_as", Menu: "File", Order: 101, Label: "Save as…", Shortcuts: editor.Keys("Ctrl+Shift+S"),
			Run: func(e *editor.Editor) { e.SaveAs(nil) },
		},
		editor.Command{
			Name: "file.reload", Menu: "File", Order: 102, Label: "Reload from disk",
			Enabled: func(e *editor.Editor) bool { return e.Path() != "" },
			Run: func(e *editor.Editor) {
				if e.Check(e.Doc.Reload()) {
					e.Say("Reloaded. Undo brings back what was here")
				}
			},
		},
		editor.Command{Name: "file.compile", Menu: "File", Order: 200, Label: "Export brush cache…", Shortcuts: editor.Keys("Ctrl+E"), Run: compile},
		editor.Command{
			Name: "file.rebuild", Menu: "File", Order: 290, Label: "Rebuild brush cache", Shortcuts: editor.Keys("F5"),
			Run: func(e *editor.Editor) {
				if e.PauseBaking(false); e.Check(e.Doc.Rebuild()) {
					e.Say("Read the images again and rebuilt the brush cache")
				}
			},
		},
		editor.Command{Name: "file.quit", Menu: "File", Order: 900, Label: "Quit", Shortcuts: editor.Keys("Ctrl+Q"), Viewing: true, Run: (*editor.Editor).Quit},
	)
}

func presets(*editor.Editor) (items []editor.Command) {
	for _, name := range assets.PresetNames() {
		items = append(items, editor.Command{Name: name, Label: form.Words(name), Run: func(e *editor.Editor) {
			e.AfterSaving("starting a new project", func() { e.Check(e.NewProject(name)) })
		}})
	}
	return items
}

func open(e *editor.Editor) {
	e.ChooseFile(editor.FileRequest{Title: "Open a project or a cache", Endings: []string{".toml", ".pvc"}}, e.OpenAsking)
}

func recent(e *editor.Editor) (items []editor.Command) {
	for _, path := range e.Prefs.Recent {
		items = append(items, editor.Command{
			Name: filepath.Base(path), Label: filepath.Base(path) + "   in " + filepath.Dir(path),
			Run: func(e *editor.Editor) { e.OpenAsking(path) },
		})
	}
	return items
}

func compile(e *editor.Editor) {
	request := editor.FileRequest{Title: "Export the brush cache", Mode: editor.SaveFile, Start: e.Beside(".pvc"), Endings: []string{".pvc"}}
	e.ChooseFile(request, func(path string) {
		scene, err := exactScene(e)
		if err == nil && e.Doc.Uses(path) {
			err = errors.New("that is one of the project's own files: give the cache another name")
		}
		if err != nil {
			e.Alert("The cache was not exported", err)
			return
		}
		start := func() {
			e.Start("Exporting "+filepath.Base(path), func(ctx context.Context, progress func(float64)) error {
				defer export.WatchBaking(scene.Planets, progress)()
				return atomicfile.Write(path, func(w io.Writer) error { return scene.Write(ctx, w) })
			}, func() { e.Say("Exported " + filepath.Base(path)) })
		}
		if tooMuch := export.CheckBaking(scene.Planets); tooMuch != nil {
			e.Ask(&editor.Dialog{
				Name: "export_large", Title: "Go on with a very large export?", Text: "The filters must be baked first, and " + tooMuch.Error() + ".",
				Buttons: []editor.Button{editor.Cancel, {Label: "Export anyway", Do: start}},
			})
		} else {
			start()
		}
	})
}

// exactScene is the project as it is now, whatever is soloed.
func exactScene(e *editor.Editor) (*ground.Scene, error) {
	scene := &ground.Scene{}
	for _, p := range e.Doc.Planets() {
		compiled, err := p.Compile()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.Settings().Name, err)
		}
		scene.Planets = append(scene.Planets, compiled)
	}
	return scene, nil
}
