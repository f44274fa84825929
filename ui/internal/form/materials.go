package form

import (
	"reflect"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/materialview"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// pickMaterial draws a setting of kind "material" or "builtin_material".
func (n node) pickMaterial(value string, width float32) {
	p := materialview.Picker{Name: n.control(), OnlyBuiltins: n.setting.Kind == "builtin_material", Mixed: n.mixed()}
	switch b, isBrush := reflect.TypeAssert[brushes.Brush](n.owners[0]); {
	case isBrush && b.AffectHeight && b.Operation == brushes.Road:
		p.Others = []materialview.Other{{Label: "A road's asphalt"}, {Value: terrain.NoMaterial, Label: "None"}}
	case n.owners[0].Type() != reflect.TypeFor[terrain.Surface]():
		p.Others = []materialview.Other{{Label: "None"}}
	}
	if n.host.Materials.Pick(p, &value, width) {
		setTo(n, value)
	}
}

// surfaceSection is the header of a surface in its list: its material, and where that lies.
func (n node) surfaceSection(s terrain.Surface) (open bool) {
	places := []string{"everywhere"}
	for i, c := range s.Where {
		places = append(places[:i], strings.ToLower(conditionSummary(c)))
	}
	title := format.Material(s.Material) + "  ·  " + strings.Join(places, ", ")
	open = widget.Section(n.control(), "", false)
	widget.Tooltip(title)
	r := widget.ItemRect()
	r.CutLeft(widget.Px(20))
	n.host.Materials.DrawBall(s.Material, r.CutLeft(r.Size().Y).Inset(widget.Px(1), widget.Px(1)))
	r.CutLeft(widget.Px(4))
	r.CutRight(2 * imgui.FrameHeight())
	r.Text(title, style.Text, widget.Left)
	return open
}

// newElement returns what a list's button adds. A surface on top of others starts as patches, so that they still show.
func newElement(list reflect.Value) reflect.Value {
	if list.Type().Elem() != reflect.TypeFor[terrain.Surface]() || list.Len() == 0 {
		return newDefault(list.Type().Elem())
	}
	patches := terrain.Condition{By: terrain.ByNoise, Range: [2]float64{0, 0.25}, Fade: 0.15, Scale: new(30.0), Seed: int64(list.Len())}
	return reflect.ValueOf(terrain.Surface{Material: "builtin:dirt", Opacity: 1, Where: []terrain.Condition{patches}})
}
