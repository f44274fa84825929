package stamplib

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/picture"
	"example.com/planetview/ui/internal/tools"
	"example.com/planetview/ui/internal/widget"
)

func (l *library) Draw(e *editor.Editor) {
	l.follow(e)
	widget.LiveText("stamps.search", "Search", &l.search, imgui.ContentRegionAvail().X-2*imgui.FrameHeight()-widget.Px(4))
	imgui.SameLineV(0, widget.Px(4))
	if widget.IconButton("stamps.add_folder", widget.IconFolder, "Add a folder of stamps…", false) {
		e.Defer(func() { addFolder(e) })
	}
	imgui.SameLineV(0, 0)
	if widget.IconButton("stamps.rescan", widget.IconReset, "Read the folders again", false) {
		l.scanned = nil
		e.WakeIn(0)
	}
	hint := "Click one, then click the ground."
	if masksSelection(e) {
		hint = "Click one to mask " + brushinfo.Count(len(e.Selected()), "brush") + "."
	}
	imgui.PushFont(widget.Small)
	widget.Label(hint, widget.Faint)
	imgui.PopFont()
	widget.Scroll("stamps.list", 0, func() {
		for _, s := range l.shelves {
			imgui.PushID(s.name)
			l.drawShelf(e, s)
			imgui.PopID()
		}
	})
}

func (l *library) drawShelf(e *editor.Editor, s shelf) {
	if !s.removable && len(s.stamps) == 0 {
		return
	}
	right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
	title := s.title
	if s.removable {
		title = widget.Fit(title, imgui.ContentRegionAvail().X-widget.Px(60))
	}
	open := widget.Section("stamps.shelf/"+s.name, title, true)
	if widget.Tip(s.folder); s.removable {
		imgui.SameLineV(right-imgui.FrameHeight(), 0)
		if widget.IconButton("stamps.remove/"+s.name, widget.IconClose, "Take this folder out of the library. Its files stay.", false) {
			removeFolder(e, s.folder)
		}
	}
	search := strings.ToLower(strings.TrimSpace(l.search))
	found := s.stamps
	if search != "" {
		found = slices.DeleteFunc(slices.Clone(found), func(s stamp) bool { return !strings.Contains(strings.ToLower(s.label), search) })
	}
	switch {
	case !open:
	case errors.Is(s.problem, fs.ErrNotExist):
		widget.Note("stamps.problem/"+s.name, "The folder is not there.", widget.Caution)
	case s.problem != nil:
		widget.Note("stamps.problem/"+s.name, s.problem.Error(), widget.Caution)
	case len(found) == 0:
		widget.Label("No stamps found", widget.Dim)
	default:
		l.drawGrid(e, found)
	}
}

func (l *library) drawGrid(e *editor.Editor, stamps []stamp) {
	// The scroll bar's room is always left, or else its coming would shrink the tiles until it went again.
	room := imgui.WindowWidth() - widget.Px(10)
	columns := max(2, int(room/widget.Px(62)))
	side := float32(int(room / float32(columns)))
	inUse := sourceInUse(e)
	widget.Rows((len(stamps)+columns-1)/columns, side+widget.Px(19), func(row int, r widget.Rect) {
		r.CutBottom(widget.Px(5))
		for _, s := range stamps[row*columns : min(len(stamps), (row+1)*columns)] {
			l.drawTile(e, s, r.CutLeft(side), s.source == inUse)
		}
	})
}

func (l *library) drawTile(e *editor.Editor, s stamp, r widget.Rect, inUse bool) {
	name := "stamps.tile/" + s.source
	if r.Area(name) {
		l.use(e, s, masksSelection(e))
	}
	widget.RowFace(inUse)
	if imgui.IsItemHovered() && imgui.IsMouseReleased(1) {
		imgui.OpenPopup(name)
	}
	imgui.PushFont(widget.Small)
	r.CutBottom(widget.Px(14)).Text(s.label, widget.Ink, widget.Center)
	imgui.PopFont()
	r = r.Inset(widget.Px(2), widget.Px(2))
	r.Fill(widget.Well)
	switch p := l.preview(e, s); {
	case p == nil:
	case errors.Is(p.problem, errTooLarge):
		r.Icon(widget.IconFile, 28, widget.Faint)
		widget.Tip(s.source + "\n" + p.about + ", " + p.problem.Error())
	case p.problem != nil:
		r.Icon(widget.IconWarning, 28, widget.Caution)
		widget.Place("stamps.problem/"+s.source, r)
		widget.Tip(s.source + "\n" + p.problem.Error())
	default:
		picture.Draw(r, p.picture)
		widget.Place("stamps.thumbnail/"+s.source, r)
		widget.Tip(s.source + "\n" + p.about)
	}
	widget.Popup(name, func() {
		if widget.MenuItem("stamps.place", "Place it with the stamp tool", "", false) {
			l.use(e, s, false)
		}
		widget.Disabled(len(e.Selected()) == 0, func() {
			if widget.MenuItem("stamps.mask", "Make it the selected brushes' mask", "", false) {
				l.use(e, s, true)
			}
		})
	})
}

// masksSelection reports whether a click is meant for the selected brushes. With another tool than Select in hand,
// the selection is only the brush that was made last.
func masksSelection(e *editor.Editor) bool {
	return e.Tool() == editor.Tools()[0] && len(e.Selected()) > 0
}

// sourceInUse returns the source of the stamp that a click would replace, or "".
func sourceInUse(e *editor.Editor) string {
	reference := tools.StampInHand(e)
	if masksSelection(e) {
		reference = e.Selected()[0].Texture
	}
	if reference == "" {
		return ""
	}
	return e.Doc.Resolve(reference)
}

// use copies a stamp from outside beside the project, and gives it to the selected brushes or to the stamp tool.
func (l *library) use(e *editor.Editor, s stamp, asMask bool) {
	// A headerless file may only lack the layout that a brush can give it.
	if p := l.previews[s]; p != nil && p.problem != nil && !errors.Is(p.problem, errTooLarge) && !editor.HasEnding(s.source, editor.RawEndings) {
		e.Check(fmt.Errorf("%s: %w", s.source, p.problem))
		return
	}
	reference, err := e.Doc.Import(s.source)
	if !e.Check(err) {
		return
	}
	if e.Doc.Resolve(reference) != s.source {
		l.scanned = nil
		e.Say("Copied to " + reference)
	}
	if asMask {
		e.EditBrushes("Change image", e.Selected(), func(b *brushes.Brush) { b.Texture, b.Raw = reference, nil })
	} else {
		tools.UseStamp(e, reference)
	}
}
