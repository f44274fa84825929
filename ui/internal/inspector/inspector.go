// Package inspector is the Brush panel: the settings of the selected brushes and props.
package inspector

import (
	"fmt"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/filedialog"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/widget"
)

// Deps is what the panel uses.
type Deps struct {
	Session   *session.Session
	Selection *selection.Selection
	Commands  *command.Registry
	Tools     *tool.Box
	Tasks     *task.Runner
	Navigator *navigation.Navigator
	Forms     form.Host
}

// Register adds the panel.
func Register(docks *dock.Manager, deps Deps) {
	docks.Add(dock.Panel{Name: "Inspector", Side: dock.Right, New: func() dock.Content { return &inspector{Deps: deps} }})
}

type inspector struct {
	Deps
	ground         groundCheck
	warningsHeight float32 // pixels, as of the last pass
}

// section is some of a brush's settings under a header.
type section struct {
	name string
	open bool
	keys []string
}

var sections = []section{
	{"Effect", true, []string{
		"stage", "erosion", "affect_height", "operation", "height_delta", "height_multiplier", "flatten_height", "flatten_plane", "flatten_to_path",
		"depth", "meander", "max_grade", "bank_angle", "height_reference", "cutout_shape", "cutout_threshold", "water_level", "lower_rivers", "filter",
	}},
	{"Climate", true, []string{"warming", "rain_factor"}},
	{"Shape", true, []string{
		"at", "radius", "inner_ratio", "border", "falloff", "opacity", "edge_noise", "edge_wavelength", "edge_seed",
		"branches", "branch_spacing", "branch_seed", "profile",
		"curve", "closed", "filled", "end_falloff",
	}},
	{"Where", true, []string{"where"}},
	{"Layers", true, []string{"layer"}},
	{"Mask", true, []string{
		"texture", "texture_channel", "texture_rotation", "texture_scale", "texture_flip", "texture_range", "texture_masks_biome", "raw",
	}},
	{"Material", true, []string{"material"}},
	{"Biome", true, []string{"biome", "biome_application", "biome_mode", "biome_strength", "cell_threshold", "clear_foliage"}},
	{"Colour", false, []string{"color"}},
	{"More", false, []string{"enabled", "locked", "priority", "levels_from_max", "accumulate", "curve_tolerance", "group"}},
}

// sectionsOf puts the paint and its conditions first for a brush that is there to paint.
func sectionsOf(b *brushes.Brush) []section {
	var first []string
	switch {
	case b.AffectHeight:
	case b.Material != "":
		first = []string{"Material", "Where"}
	case b.Biome != "" || b.ClearFoliage:
		first = []string{"Biome", "Where"}
	}
	rank := func(s section) int { return slices.Index(append(first, s.name), s.name) }
	return slices.SortedStableFunc(slices.Values(sections), func(a, b section) int { return rank(a) - rank(b) })
}

// Draw puts a brush's warnings under its settings. They come and go as those change, and must not move them.
func (in *inspector) Draw() {
	var warnings []warning
	b, footer := in.Selection.Single(), float32(0)
	if b != nil {
		warnings = in.warnings(b)
	}
	if len(warnings) > 0 {
		footer = min(max(in.warningsHeight, imgui.FrameHeight()), 0.4*imgui.ContentRegionAvail().Y) + imgui.CurrentStyle().ItemSpacing().Y
	}
	widget.ScrollRegion("inspector.settings", -footer, in.drawSettings)
	if len(warnings) > 0 {
		widget.ScrollRegion("inspector.warnings", 0, func() {
			imgui.Separator()
			for i, w := range warnings {
				in.drawWarning(fmt.Sprint("brush.warning/", i), w, b)
			}
			in.warningsHeight = imgui.CursorPosY()
		})
	}
}

func (in *inspector) drawSettings() {
	list := in.Selection.Items()
	if list.Len() == 0 {
		in.drawEmptyState()
	}
	if len(list.Props) > 0 {
		in.drawProps(list.Props)
	}
	if len(list.Brushes) > 0 {
		in.drawBrushes(list.Brushes)
	}
}

// othersToCompare returns the items after the first that are compared with it to find mixed values: of a large
// selection, only a sample.
func othersToCompare[T any](list []*T) (others []*T) {
	const maxCompared = 200
	for i := 1; i < len(list); i += 1 + len(list)/maxCompared {
		others = append(others, list[i])
	}
	return others
}

func (in *inspector) drawBrushes(list []*brushes.Brush) {
	b := list[0]
	in.drawHeader(list)
	if len(list) == 1 {
		form.LayerFileProblems(in.Session.Doc, "brush", b.Layers)
		if brushinfo.HasOperation(b, brushes.River) && widget.WideButton("brush.reverse", "Reverse the flow", 0) {
			in.Selection.SetPoint(selection.NoPoint)
			in.Session.EditBrushes("Reverse river", list, func(b *brushes.Brush) { slices.Reverse(b.Path) })
		}
		in.drawPoint(b)
	}
	others := othersToCompare(list)
	for _, s := range sectionsOf(b) {
		if p := in.Session.Snapshot().Settings(); s.name == "Climate" && p.Climate == nil && p.Drainage == nil && !b.ChangesClimate() {
			continue
		}
		if widget.Section("brush."+s.name, s.name, s.open) {
			form.Form[brushes.Brush]{
				Name: "brush", Host: in.Forms, Value: b, Others: others, Keys: s.keys, Inline: []string{"filter", "color"},
				Hide:     func(path string) bool { return isIrrelevant(list, path) },
				Initial:  func(path string) (float64, bool) { return in.initialValue(b, path) },
				OnChange: func(c form.Change) { in.change(list, c) },
			}.Draw()
		}
	}
}

func (in *inspector) drawHeader(list []*brushes.Brush) {
	if len(list) > 1 {
		widget.Heading(format.Count(len(list), "brush"))
		return
	}
	if name := list[0].Name; nameField("brush.name", brushinfo.Icon(list[0]), brushinfo.Title(list[0]), &name) {
		in.Session.EditBrushes("Rename brush", list, func(b *brushes.Brush) { b.Name = name })
	}
}

// nameField shows an icon and an item's name, or its title if it has none, and reports whether the name was edited.
func nameField(control string, icon style.Icon, title string, name *string) bool {
	imgui.Dummy(imgui.Vec2{X: imgui.FrameHeight(), Y: imgui.FrameHeight()})
	widget.ItemRect().Icon(icon, 20, style.Highlight)
	imgui.SameLine()
	edited := widget.TextField(control, title, name, imgui.ContentRegionAvail().X)
	widget.Tooltip("Its name.")
	return edited
}

// isIrrelevant reports whether a setting has no effect on the first brush, in the cases that its tags do not cover.
func isIrrelevant(list []*brushes.Brush, path string) bool {
	b := list[0]
	switch path {
	case "at":
		return b.At == nil || len(list) > 1
	case "priority":
		return len(list) > 1
	case "flatten_plane":
		return len(b.Path) > 1
	case "flatten_to_path":
		return !brushinfo.HasOperation(b, brushes.Flatten)
	case "cutout_threshold":
		return b.IsRoundCutout()
	case "height_reference":
		return b.HeightReference == brushes.FromDatum && b.WaterLevel == nil && !b.IsRoundCutout() &&
			!brushinfo.HasOperation(b, brushes.Flatten, brushes.Road)
	case "water_level":
		return b.WaterLevel == nil && brushinfo.HasOperation(b, brushes.River, brushes.Road)
	case "closed":
		return brushinfo.HasOperation(b, brushes.River, brushes.Lake)
	case "filled":
		return brushinfo.IsEarthwork(b) && (!b.Filled || b.Operation == brushes.Lake)
	case "end_falloff":
		return b.Closed
	case "curve_tolerance":
		return b.Curve == "straight"
	case "biome_mode", "biome_strength":
		return brushinfo.TakesCells(b)
	case "texture_masks_biome":
		return b.Biome == ""
	case "texture_channel", "texture_range":
		return isBuiltin(b.Texture) && b.TextureRange == nil
	case "raw":
		return b.Raw == nil && !filedialog.HasExtension(b.Texture, filedialog.RawExtensions)
	}
	return false
}

// heightOfGround returns the height that a brush would give to name the ground at a point.
func (in *inspector) heightOfGround(b *brushes.Brush, point terrain.Vec) float64 {
	if b.HeightReference == brushes.FromGround {
		return 0
	}
	return format.RoundCentimetre(in.Session.Height(point))
}

func (in *inspector) groundHeight(b *brushes.Brush) float64 {
	return in.heightOfGround(b, brushinfo.Anchor(in.Session.Shape(), b))
}

// changeReference restates a brush's heights from its new reference, so that they stay about where they were.
func (in *inspector) changeReference(b *brushes.Brush) {
	var points []terrain.Vec
	if b.At != nil {
		points = append(points, in.Session.Shape().Point(*b.At))
	}
	for _, p := range b.Path {
		points = append(points, in.Session.Shape().Point(p.At))
	}
	sign, mean := 1.0, 0.0
	if b.HeightReference == brushes.FromGround {
		sign = -1
	}
	for i, g := range in.Session.SampleBeneath(b, points) {
		if mean += g.Height / float64(len(points)); b.At == nil && b.Path[i].Height != nil {
			b.Path[i].Height = new(format.RoundCentimetre(*b.Path[i].Height + sign*g.Height))
		}
	}
	if brush.HasHeights(b) {
		return
	}
	if b.WaterLevel != nil {
		b.WaterLevel = new(format.RoundCentimetre(*b.WaterLevel + sign*mean))
	}
	if brushinfo.HasOperation(b, brushes.Flatten) {
		b.FlattenHeight = format.RoundCentimetre(b.FlattenHeight + sign*mean)
	}
}

// initialValue gives an optional number a first value at which its effect is visible.
func (in *inspector) initialValue(b *brushes.Brush, path string) (float64, bool) {
	switch path {
	case "water_level":
		if brush.HasHeights(b) {
			return 1, true
		}
		return in.groundHeight(b) + format.RoundSignificant(b.Radius/20), true
	case "depth":
		return b.WaterDepth(), true
	case "filter.iterations":
		return 10, true
	case "filter.radius":
		return 3, true
	case "filter.spacing":
		return format.RoundSignificant(max(in.Session.Shape().Spacing(in.Session.Shape().MaxLevel()), brush.Bounds(b, in.Session.Shape()).Radius/256)), true
	}
	return 0, false
}

func (in *inspector) change(list []*brushes.Brush, c form.Change) {
	changed := make([]*brushes.Brush, len(list))
	for i, b := range list {
		changed[i] = form.Apply(c, b)
		in.adjustDependents(changed[i], c.Path)
		if changed[i].HeightReference != b.HeightReference {
			in.changeReference(changed[i])
		}
	}
	replace := func() {
		in.Session.Edit(c.Label, func(p *project.Planet) error { return p.Replace(c.Label, changed...) })
	}
	lacksFile := func(l terrain.Layer) bool { return layer.ReadsImage(l.Kind) && l.File == "" }
	i := slices.IndexFunc(changed[0].Layers, lacksFile)
	if i < 0 || !strings.HasSuffix(c.Path, ".kind") {
		replace()
		return
	}
	in.Forms.ChooseReference(setting.Heights, func(reference string) { // a layer cannot become a heightmap without one
		for _, b := range changed {
			if i < len(b.Layers) && lacksFile(b.Layers[i]) {
				b.Layers[i].File = reference
			}
		}
		replace()
	})
}

// adjustDependents updates the settings that depend on the one at a path: flattening starts at the ground's height, and
// values that would now be invalid are corrected.
func (in *inspector) adjustDependents(b *brushes.Brush, path string) {
	switch {
	case path == "stage" && b.Stage != brushes.Geography:
		b.Erosion = nil
	case path == "closed" && !b.Closed:
		b.Filled = false
	case path == "operation" && b.Operation == brushes.River:
		b.Closed, b.Filled = false, false
	case path == "operation" && b.Operation == brushes.Lake:
		b.Closed = len(b.Path) > 0
	case path == "operation" && b.Operation == brushes.Hydraulic && b.Filter.Radius != nil:
		*b.Filter.Radius = min(*b.Filter.Radius, erosion.MaxDropletRadius)
	case path == "flatten_to_path" && b.FlattenToPath:
		b.FlattenHeight = 0
		if !brush.HasHeights(b) {
			for i, p := range b.Path {
				b.Path[i].Height = new(in.heightOfGround(b, in.Session.Shape().Point(p.At)))
			}
		}
	case (path == "operation" || path == "flatten_to_path") && b.Operation == brushes.Flatten && b.FlattenHeight == 0 && !b.FlattenToPath:
		b.FlattenHeight = in.groundHeight(b)
	}
}

// drawPoint shows the selected point of a spline.
func (in *inspector) drawPoint(b *brushes.Brush) {
	i := in.Selection.Point()
	if i == selection.NoPoint || !widget.Section("brush.Point", fmt.Sprintf("Point %d of %d", i+1, len(b.Path)), true) {
		return
	}
	form.Form[brushes.PathPoint]{
		Name: "point", Host: in.Forms, Value: &b.Path[i],
		Hide: func(path string) bool { return path == "dwell" && !b.Accumulate },
		Initial: func(string) (float64, bool) {
			return in.heightOfGround(b, in.Session.Shape().Point(b.Path[i].At)), true
		},
		OnChange: func(c form.Change) {
			in.Session.EditBrushes(c.Label+" of point", []*brushes.Brush{b}, func(b *brushes.Brush) { b.Path[i] = *form.Apply(c, &b.Path[i]) })
		},
	}.Draw()
	if len(b.Path) > 1 && widget.WideButton("point.delete", "Delete this point", 0) {
		gizmo.RemovePoint(in.Session, in.Selection, i)
	}
}

// drawEmptyState suggests tools while nothing is selected.
func (in *inspector) drawEmptyState() {
	widget.Paragraph("Select a brush or a prop, on the ground or in the list, to change it. Or make one:", style.TextMuted)
	imgui.Dummy(widget.Size(0, 2))
	for _, step := range [][2]string{
		{"land", "Draw an island in the sea"}, {"range", "Draw a mountain range"}, {"stamp", "Stamp a mountain"}, {"road", "Lay a road"},
		{"biome", "Paint a desert or a forest"}, {"material", "Paint mud, gravel or snow"},
		{"cut", "Cut a cave mouth"}, {"raise", "Sculpt by hand"}, {"prop", "Place a model"},
	} {
		c := in.Commands.Find("tool." + step[0])
		if widget.HitArea("welcome."+step[0], imgui.Vec2{X: imgui.ContentRegionAvail().X, Y: widget.Px(30)}) {
			in.Commands.RunLater(c)
		}
		widget.RowBackground(c.Checked())
		r := widget.ItemRect()
		r.CutLeft(widget.Px(34)).Icon(in.Tools.Find(step[0]).Icon, 20, style.Text)
		r.CutRight(widget.Px(24)).Text(c.Shortcut(), style.TextDisabled, widget.Center)
		r.Text(step[1], style.Text, widget.Left)
	}
	imgui.Dummy(widget.Size(0, 2))
	widget.Paragraph("Nothing is final: every brush can be moved, changed or removed later.", style.TextMuted)
}
