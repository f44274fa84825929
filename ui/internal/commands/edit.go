package commands

import (
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
)

func init() {
	add := func(order int, name, label string, enabled func(*editor.Editor) bool, run func(*editor.Editor), keys ...input.Shortcut) {
		editor.AddCommands(editor.Command{
			Name: "edit." + name, Menu: "Edit", Order: order, Label: label, Shortcuts: keys, Enabled: enabled, Run: run,
			Repeats: order < 100,
		})
	}
	add(0, "undo", "Undo", canUndo, undo, "Ctrl+Z")
	add(1, "redo", "Redo", canRedo, redo, "Ctrl+Shift+Z", "Ctrl+Y")
	add(100, "cut", "Cut", anySelected, cut, "Ctrl+X")
	add(101, "copy", "Copy", anySelected, copySelected, "Ctrl+C")
	add(102, "paste", "Paste", nil, paste, "Ctrl+V")
	add(103, "duplicate", "Duplicate", anySelected, duplicate, "Ctrl+D")
	add(104, "delete", "Delete", anySelected, remove, "Delete", "Backspace")
	add(200, "select_all", "Select all", nil, func(e *editor.Editor) { e.SelectBrushes(e.Planet().Brushes()) }, "Ctrl+A")
	add(201, "select_none", "Select none", anySelected, func(e *editor.Editor) { e.Select() }, "Ctrl+Shift+A")
	add(310, "hide", "Hide or show", anySelected, func(e *editor.Editor) { ToggleHidden(e, e.Selected()) }, "H")
	add(311, "show_all", "Show all", nil, showAll, "Alt+H")
	add(312, "lock", "Lock or unlock", anySelected, func(e *editor.Editor) { ToggleLocked(e, e.Selected()) }, "K")
	editor.AddCommands(
		editor.Command{
			Name: "edit.solo", Menu: "Edit", Order: 313, Label: "Solo", Shortcuts: editor.Keys("O"), Checked: soloing,
			Enabled: func(e *editor.Editor) bool { return anySelected(e) || soloing(e) }, Run: toggleSolo,
		},
		editor.Command{Name: "edit.to_group", Menu: "Edit", Order: 401, Label: "Move to group", Enabled: anySelected, Items: groups},
		editor.Command{Name: "edit.to_planet", Menu: "Edit", Order: 402, Label: "Move to planet", Enabled: anySelected, Items: otherPlanets},
	)
}

func anySelected(e *editor.Editor) bool { return len(e.Selected()) > 0 }

func canUndo(e *editor.Editor) bool {
	_, done := e.Doc.History()
	return done > 0 || e.Editing()
}

func canRedo(e *editor.Editor) bool {
	labels, done := e.Doc.History()
	return done < len(labels)
}

func undo(e *editor.Editor) { e.Doc.Undo() }

func redo(e *editor.Editor) { e.Doc.Redo() }

func copySelected(e *editor.Editor) {
	e.System.SetClipboard(e.Planet().Copy(editor.Serials(e.Selected())...))
	e.Say("Copied " + brushinfo.Count(len(e.Selected()), "brush"))
}

func cut(e *editor.Editor) {
	copySelected(e)
	remove(e)
}

// create makes brushes as one edit, and selects them.
func create(e *editor.Editor, label string, build func(*project.Planet) ([]*brushes.Brush, error)) {
	var made []*brushes.Brush
	if e.Edit(label, func(p *project.Planet) (err error) {
		made, err = build(p)
		return err
	}) {
		e.SelectBrushes(made)
	}
}

func paste(e *editor.Editor) {
	text := e.System.Clipboard()
	if strings.TrimSpace(text) == "" {
		e.Say("There are no brushes on the clipboard")
		return
	}
	create(e, "Paste", func(p *project.Planet) ([]*brushes.Brush, error) { return p.Paste(text, e.Group) })
}

func duplicate(e *editor.Editor) {
	create(e, "Duplicate", func(p *project.Planet) ([]*brushes.Brush, error) { return p.Duplicate(editor.Serials(e.Selected())...) })
}

func remove(e *editor.Editor) {
	list := e.Unlocked()
	if locked := len(e.Selected()) - len(list); locked > 0 {
		e.Say("Locked, so not deleted: " + brushinfo.Count(locked, "brush"))
	}
	if len(list) > 0 {
		e.Edit("Delete "+brushinfo.Count(len(list), "brush"), func(p *project.Planet) error { return p.Remove(editor.Serials(list)...) })
	}
}

// ToggleHidden hides brushes, or shows them if all are hidden.
func ToggleHidden(e *editor.Editor, list []*brushes.Brush) {
	show, label := !slices.ContainsFunc(list, func(b *brushes.Brush) bool { return b.Enabled }), "Hide "
	if show {
		label = "Show "
	}
	e.EditBrushes(label+brushinfo.Count(len(list), "brush"), list, func(b *brushes.Brush) { b.Enabled = show })
}

// ToggleLocked locks brushes, or unlocks them if all are locked.
func ToggleLocked(e *editor.Editor, list []*brushes.Brush) {
	lock, label := slices.ContainsFunc(list, func(b *brushes.Brush) bool { return !b.Locked }), "Unlock "
	if lock {
		label = "Lock "
	}
	e.EditBrushes(label+brushinfo.Count(len(list), "brush"), list, func(b *brushes.Brush) { b.Locked = lock })
}

func showAll(e *editor.Editor) {
	ToggleHidden(e, slices.DeleteFunc(slices.Clone(e.Planet().Brushes()), func(b *brushes.Brush) bool { return b.Enabled }))
}

func soloing(e *editor.Editor) bool {
	if e.Doc == nil {
		return false
	}
	serials, _ := e.Planet().Solo()
	return len(serials) > 0
}

func toggleSolo(e *editor.Editor) {
	if soloing(e) {
		e.Check(e.Planet().SoloBrushes())
	} else {
		e.Check(e.Planet().SoloBrushes(editor.Serials(e.Selected())...))
	}
}

func groups(e *editor.Editor) []editor.Command {
	item := func(group, label string) editor.Command {
		return editor.Command{Name: group, Label: label, Run: func(e *editor.Editor) {
			e.Edit("Move to group", func(p *project.Planet) error { return p.SetGroup(group, editor.Serials(e.Selected())...) })
		}}
	}
	items := []editor.Command{item("", "No group")}
	for _, g := range e.Planet().Groups() {
		if g.Name != "" {
			items = append(items, item(g.Name, g.Name))
		}
	}
	return items
}

func otherPlanets(e *editor.Editor) (items []editor.Command) {
	for _, to := range e.Doc.Planets() {
		if to == e.Planet() {
			continue
		}
		name := to.Settings().Name
		items = append(items, editor.Command{Name: name, Label: name, Run: func(e *editor.Editor) {
			list := e.Unlocked()
			if len(list) > 0 && e.Edit("Move to "+name, func(p *project.Planet) error {
				_, err := p.MoveTo(to, editor.Serials(list)...)
				return err
			}) {
				e.Say("Moved " + brushinfo.Count(len(list), "brush") + " to " + name)
			}
		}})
	}
	return items
}
