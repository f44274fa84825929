package materialview

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// Builtins lists the references of the built-in materials.
func Builtins() (references []string) {
	for _, name := range assets.MaterialNames() {
		references = append(references, setting.Builtin+name)
	}
	return references
}

// Own lists the names of the planet's own materials.
func (v *View) Own() (names []string) {
	for _, m := range v.Session.Snapshot().Settings().Materials {
		names = append(names, m.Name)
	}
	return names
}

// Grid shows materials as tiles, each named prefix + its name, across a width. It returns the one that was clicked, or "".
func (v *View) Grid(prefix string, names []string, chosen string, width float32) (clicked string) {
	columns := max(2, int(width/widget.Px(62)))
	side := float32(int(width / float32(columns)))
	for row := range slices.Chunk(names, columns) {
		size := imgui.Vec2{X: width, Y: side + widget.Px(8)}
		r := widget.RectAt(imgui.CursorScreenPos(), size)
		if imgui.Dummy(size); !imgui.IsItemVisible() {
			continue
		}
		for _, name := range row {
			if v.drawTile(prefix+name, name, r.CutLeft(side), name == chosen) {
				clicked = name
			}
		}
	}
	return clicked
}

func (v *View) drawTile(control, name string, r widget.Rect, chosen bool) (clicked bool) {
	clicked = r.HitArea(control)
	widget.RowBackground(chosen)
	widget.Tooltip(strings.Join(append([]string{name}, v.Problems(name)...), "\n"))
	widget.PushFont(widget.Small)
	r.CutBottom(widget.Px(16)).Inset(widget.Px(2), 0).Text(format.Material(name), style.Text, widget.Center)
	widget.PopFont()
	v.DrawBall(name, r.Inset(widget.Px(6), widget.Px(2)))
	return clicked
}

// A Picker is a field that shows a material, and opens a grid of them. Each choice is named Name + "/" + its value.
type Picker struct {
	Name         string
	Others       []Other // listed above the grid
	OnlyBuiltins bool
	Mixed        bool
}

// Other is a choice that is no material, such as none.
type Other struct{ Value, Label string }

// Pick draws a picker, and reports a pick.
func (v *View) Pick(p Picker, value *string, width float32) (picked bool) {
	shown, chosen := format.Material(*value), *value
	if i := slices.IndexFunc(p.Others, func(o Other) bool { return o.Value == *value }); i >= 0 {
		shown = p.Others[i].Label
	}
	if p.Mixed {
		shown, chosen = "mixed", "\x00"
	} else if m := v.Material(*value); m != nil {
		chosen = m.Name
		imgui.Dummy(imgui.Vec2{X: imgui.FrameHeight(), Y: imgui.FrameHeight()})
		v.DrawBall(chosen, widget.ItemRect())
		imgui.SameLineV(0, widget.Px(2))
		width = max(width-imgui.FrameHeight()-widget.Px(2), 8)
	}
	widget.Dropdown(p.Name, shown, width, func() {
		for _, other := range p.Others {
			if widget.MenuItem(p.Name+"/"+other.Value, other.Label, "", other.Value == chosen) {
				*value, picked = other.Value, true
			}
		}
		imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, widget.Size(0, 2))
		defer imgui.PopStyleVar()
		grid := func(heading string, names []string) {
			widget.Heading(heading)
			if clicked := v.Grid(p.Name+"/", names, chosen, min(widget.Px(560), imgui.MainViewport().Size().X-widget.Px(40))); clicked != "" {
				*value, picked = clicked, true
				imgui.CloseCurrentPopup()
			}
		}
		if own := v.Own(); len(own) > 0 && !p.OnlyBuiltins {
			slices.Reverse(own) // the newest first: a preset brings dozens
			grid("This planet", own)
		}
		grid("Built in", Builtins())
	})
	return picked
}
