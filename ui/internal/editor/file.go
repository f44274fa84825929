package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

// opened is a file that has been read: a project or a cache.
type opened struct {
	doc   *project.Document
	cache *ground.Scene
	path  string
}

func (e *Editor) documentOptions() project.Options {
	return project.Options{Editor: true, RecoveryDir: e.Prefs.RecoveryFolder(), Wake: e.System.Wake}
}

func read(path string, options project.Options) (o opened, err error) {
	if project.IsCache(path) {
		o.cache, err = ground.Open(path)
	} else {
		o.doc, err = project.Open(path, options)
	}
	if err == nil {
		o.path, err = filepath.Abs(path)
	}
	return o, err
}

// checkSize returns an error for a file that is estimated to take more memory than it should without asking.
func checkSize(path string) error {
	return export.CheckWork(0, project.MemoryToOpen(path), 0)
}

// Open shows the first file: a project or a cache, or the sample planet for "". A very large file is asked about
// over the sample planet.
func (e *Editor) Open(path string) error {
	const sample = "terra"
	if path == "" {
		return e.NewProject(sample)
	}
	if tooLarge := checkSize(path); tooLarge != nil {
		err := e.NewProject(sample)
		e.askToOpen(path, tooLarge)
		return err
	}
	o, err := read(path, e.documentOptions())
	if err == nil {
		e.adopt(o)
	}
	return err
}

// OpenAsking opens a file as the user does: unsaved changes are asked about, and it is read in the background.
func (e *Editor) OpenAsking(path string) { e.openLater(path, checkSize) }

func (e *Editor) askToOpen(path string, tooLarge error) {
	e.Ask(&Dialog{
		Name: "open_large", Title: "Open a very large file?", Text: filepath.Base(path) + ": " + tooLarge.Error() + ".",
		Buttons: []Button{Cancel, {Label: "Open anyway", Do: func() { e.openLater(path, func(string) error { return nil }) }}},
	})
}

func (e *Editor) openLater(path string, check func(path string) error) {
	e.AfterSaving("opening "+filepath.Base(path), func() {
		var o opened
		var tooLarge error
		options, doc, revision := e.documentOptions(), e.Doc, e.revision()
		e.Start("Opening "+filepath.Base(path), func(ctx context.Context, _ func(float64)) (err error) {
			if tooLarge = check(path); tooLarge != nil {
				return ctx.Err()
			}
			if o, err = read(path, options); err == nil && ctx.Err() != nil {
				o.close()
				return ctx.Err()
			}
			return err
		}, func() {
			switch {
			case tooLarge != nil:
				e.askToOpen(path, tooLarge)
			case e.Doc == doc && e.revision() == revision:
				e.adopt(o)
			default: // there have been edits since the user was asked
				o.close()
				e.openLater(path, check)
			}
		})
	})
}

func (o opened) close() {
	if o.doc != nil {
		o.doc.Close()
	}
}

func (e *Editor) revision() uint64 {
	if e.Doc == nil {
		return 0
	}
	return e.Doc.Revision()
}

// NewProject starts an untitled project from a preset, in place of the present file.
func (e *Editor) NewProject(preset string) error {
	doc, err := project.New(preset, e.documentOptions())
	if err == nil {
		e.adopt(opened{doc: doc})
	}
	return err
}

func (e *Editor) adopt(o opened) {
	e.FinishDrag()
	e.StopWalking()
	for len(e.dialogs) > 0 {
		e.CloseDialog(e.Dialog().Name)
	}
	e.closePanels()
	if e.Doc != nil {
		e.Doc.Close()
	}
	e.Doc, e.cache, e.cachePath = o.doc, o.cache, o.path
	e.posted.Lock()
	e.posted.doc = o.doc
	e.posted.Unlock()
	e.banners, e.handlers, e.tool, e.unbaked = nil, map[*Tool]Handler{}, tools[0], map[*ground.Planet]bool{}
	delete(e.Prefs.Bookmarks, "")
	if o.path != "" {
		e.Prefs.remember(o.path)
	}
	e.enter(e.Planets()[0])
	e.Camera, e.View.aimedUp = e.overview(), terrain.Vec{}
	if e.Doc != nil {
		e.offerRecovery()
	}
}

// Path returns the absolute path of the open file, or "" for an untitled project.
func (e *Editor) Path() string {
	if e.Doc == nil {
		return e.cachePath
	}
	return e.Doc.Path()
}

// FileName returns the name of the open file, for the user.
func (e *Editor) FileName() string {
	if e.Path() == "" {
		return "Untitled"
	}
	return filepath.Base(e.Path())
}

// Beside suggests a path next to the open file, with the same name and another ending.
func (e *Editor) Beside(ending string) string {
	if e.Path() == "" {
		return "planet" + ending
	}
	return strings.TrimSuffix(e.Path(), filepath.Ext(e.Path())) + ending
}

// Save writes the project, asking for a name if it has none, and calls then (which may be nil) if that succeeds.
func (e *Editor) Save(then func()) {
	switch err := e.Doc.Save(); {
	case errors.Is(err, project.ErrUntitled):
		e.SaveAs(then)
	case errors.Is(err, project.ErrChangedOnDisk):
		e.Ask(&Dialog{
			Name: "overwrite", Title: "The file has changed on disk",
			Text: "Another program has saved " + e.FileName() + " since it was read. Saving over it loses those changes.",
			Buttons: []Button{
				{Label: "Save a copy…", Do: func() { e.SaveAs(then) }},
				{Label: "Overwrite", Do: func() { e.Doc.KeepMine(); e.Save(then) }},
				Cancel,
			},
		})
	default:
		e.saved(err, then)
	}
}

// SaveAs asks for a name, writes the project there, and calls then (which may be nil) if that succeeds.
func (e *Editor) SaveAs(then func()) {
	e.ChooseFile(FileRequest{Title: "Save the project", Mode: SaveFile, Start: e.Beside(".toml"), Endings: []string{".toml"}},
		func(path string) {
			bookmarks := e.Prefs.Bookmarks[e.Path()]
			err := e.Doc.SaveAs(path)
			if err == nil && bookmarks != nil {
				e.Prefs.Bookmarks[e.Path()] = bookmarks
			}
			e.saved(err, then)
		})
}

func (e *Editor) saved(err error, then func()) {
	if err != nil {
		e.Alert("The project was not saved", fmt.Errorf("%w\n\nThe file on disk is as it was, and your changes are still here", err))
		return
	}
	e.Withdraw("conflict")
	e.Withdraw("broken")
	e.Prefs.remember(e.Path())
	e.Say("Saved " + e.FileName())
	if then != nil {
		then()
	}
}

// AfterSaving calls then at once if nothing is unsaved, and otherwise once the user has saved or given up the changes.
func (e *Editor) AfterSaving(doing string, then func()) {
	e.FinishDrag()
	if e.Doc == nil || !e.Doc.Dirty() {
		then()
		return
	}
	e.Ask(&Dialog{
		Name: "unsaved", Title: "Save your changes?",
		Text:    e.FileName() + " has changes that will be lost by " + doing + ".",
		Buttons: []Button{{Label: "Save", Do: func() { e.Save(then) }}, {Label: "Discard", Do: then}, Cancel},
	})
}

func (e *Editor) offerRecovery() {
	folder := e.Prefs.RecoveryFolder()
	if folder == "" {
		return
	}
	if found := project.FindRecovery(folder, e.Doc.Path()); found != nil {
		e.Announce(&Banner{
			Name: "recovery",
			Text: "The editor stopped with unsaved work on " + e.FileName() + ", from " + found.Time.Local().Format("2 January, 15:04") + ".",
			Buttons: []Button{
				{Label: "Recover", Do: func() {
					if err := e.Doc.Recover(found); err != nil {
						e.Alert("The work could not be recovered", err)
					}
				}},
				{Label: "Discard", Do: found.Discard},
			},
		})
	}
}

// notice tells the user what another program has done to the project's files.
func (e *Editor) notice(n project.Notice) {
	dismiss := Button{Label: "Dismiss"}
	switch n.Kind {
	case project.Reloaded:
		e.Withdraw("broken")
		e.Say(n.Text)
	case project.Broken:
		e.Announce(&Banner{Name: "broken", Text: n.Text, Buttons: []Button{dismiss}})
	case project.Conflict:
		e.Announce(&Banner{Name: "conflict", Text: n.Text, Buttons: []Button{
			{Label: "Keep mine", Do: e.Doc.KeepMine},
			{Label: "Reload", Do: func() { e.Check(e.Doc.Reload()) }},
		}})
	default:
		e.Announce(&Banner{Name: "failure", Text: n.Text, Buttons: []Button{dismiss}})
	}
}
