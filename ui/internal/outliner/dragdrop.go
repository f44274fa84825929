package outliner

import (
	"slices"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// rowDrag is the state of the latest press on a row.
type rowDrag struct {
	from                          int
	pressed, moving, double, menu bool
}

// dragRows drags the selected rows to another position in the order, or into a group.
func (o *outliner) dragRows(corner imgui.Vec2, height float32) {
	d := &o.drag
	if d.menu {
		imgui.OpenPopup(rowMenu)
		d.menu = false
	}
	if d.pressed && !d.moving && imgui.IsMouseDragging(0, float64(widget.Px(5))) && d.from < o.rowList.lines {
		if d.moving = true; !o.rowList.at(d.from).selected(o.Selection) {
			o.selectRow(d.from, 0)
		}
	}
	window, mouse := widget.RectAt(imgui.WindowPos(), imgui.WindowSize()), imgui.MousePos()
	rows := (mouse.Y - corner.Y) / height
	i := max(0, min(int(rows), o.rowList.lines-1))
	target, below := o.rowList.at(i), rows-float32(i) > 0.5
	if int(rows) >= o.rowList.lines && target.group != "" {
		target = row{kind: groupRow} // a drop past the end leaves every group
	}
	switch {
	case !imgui.IsMouseDown(0):
		if d.moving && window.Contains(mouse) {
			o.drop(target, below)
		}
		d.pressed, d.moving = false, false
	case d.moving:
		mark := widget.RectAt(imgui.Vec2{X: corner.X, Y: corner.Y + float32(i)*height}, imgui.Vec2{X: window.Size().X, Y: height})
		if target.kind == groupRow && target.group != "" {
			mark.Outline(style.Highlight)
		} else if below {
			mark.CutBottom(widget.Px(2)).Fill(style.Highlight)
		} else {
			mark.CutTop(widget.Px(2)).Fill(style.Highlight)
		}
		if past := max(0, mouse.Y-window.Max.Y+height) + min(0, mouse.Y-window.Min.Y-height); past != 0 {
			imgui.SetScrollY(imgui.ScrollY() + past/4)
			o.Loop.RequestFrame(30 * time.Millisecond)
		}
	}
}

// drop puts the selected items in a row's group and, if it is a row of brushes, the brushes just above or below it.
func (o *outliner) drop(target row, below bool) {
	serials := o.Selection.Serials()
	if len(serials) == 0 || target.kind != groupRow && target.selected(o.Selection) {
		return
	}
	o.Selection.Group = target.group
	o.Session.Edit("Rearrange "+propinfo.CountItems(o.Selection.Items()), func(p *project.Planet) error {
		if err := p.SetGroup(target.group, serials...); err != nil || target.kind == groupRow || target.kind == propRow {
			return err
		}
		// Lower in the list is earlier in the order.
		all, neighbour := p.Brushes(), target.brushes[0]
		if below {
			neighbour = target.brushes[len(target.brushes)-1]
		}
		next := slices.IndexFunc(all, func(b *brushes.Brush) bool { return b.Serial == neighbour.Serial })
		if !below {
			next++
		}
		for _, b := range all[max(next, 0):] {
			if !o.Selection.Has(b.Serial) {
				return p.Reorder(serials, b.Serial)
			}
		}
		return p.Reorder(serials, 0)
	})
}
