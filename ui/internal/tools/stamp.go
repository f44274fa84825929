package tools

import (
	"cmp"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddTool(editor.Tool{
		Name: "stamp", Label: "Stamp", Icon: widget.IconStamp, Shortcut: "B", Order: 100,
		Hint: "Click places a stamp  ·  Ctrl inverts  ·  [ ] size  ·  , . turn  ·  Drag moves the view",
		New: func() editor.Handler {
			return &stamp{kit: newKit(0.14, 0.5), effect: "raise", texture: "builtin:mountain"}
		},
	})
	editor.AddOpener(func(e *editor.Editor, path string) bool {
		if !editor.HasEnding(path, editor.ImageEndings) {
			return false
		}
		if e.Doc == nil {
			e.Say("A compiled cache takes no stamps: open its project")
		} else if reference, err := e.Doc.Import(path); e.Check(err) {
			UseStamp(e, reference)
		}
		return true
	})
}

// UseStamp takes up the stamp tool with an image: a reference as in a project file, or "" for a plain round stamp.
func UseStamp(e *editor.Editor, reference string) {
	t := e.UseTool("stamp").(*stamp)
	b := brushes.New()
	b.Texture = reference
	if _, err := e.Planet().Mask(&b); e.Check(err) {
		t.hold(reference)
		e.Say("Click the ground to place it")
	}
}

// StampInHand returns the image that a click will place, or "" if the stamp tool is not in hand.
func StampInHand(e *editor.Editor) string {
	if t, ok := e.Handler(e.Tool().Name).(*stamp); ok {
		return t.texture
	}
	return ""
}

type stamp struct {
	editor.Passive
	kit
	effect, texture string
	rotation        float64
	mask            *field.Field // held so that the document need not read it again
}

// steepness is the height, in radii, at which each built-in stamp looks like the land that it stands for.
var steepness = map[string]float64{
	"builtin:mountain": 0.5, "builtin:volcano": 0.5,
	"builtin:mesa": 0.2, "builtin:buttes": 0.2, "builtin:karst": 0.2, "builtin:caldera": 0.2, "builtin:crater": 0.2, canyon: 0.15,
	"builtin:hills": 0.12, "builtin:badlands": 0.1, "builtin:craters": 0.1, "builtin:dunes": 0.08, "builtin:atoll": 0.05,
}

// canyon is the one built-in stamp that is meant to be subtracted.
const canyon = "builtin:canyon"

func (t *stamp) hold(reference string) {
	switch {
	case reference == canyon && t.effect == "raise":
		t.effect = "lower"
	case reference != canyon && t.texture == canyon && t.effect == "lower":
		t.effect = "raise"
	}
	t.texture, t.steep = reference, cmp.Or(steepness[reference], 0.35)
}

// at returns the stamp that would be placed, without its effect.
func (t *stamp) at(e *editor.Editor, place terrain.Place) *brushes.Brush {
	b := t.brush(e)
	if b.At = &place; t.texture != "" {
		b.Texture, b.TextureRotation, b.InnerRatio = t.texture, t.rotation, 0.7
	}
	if strings.HasPrefix(t.texture, setting.Builtin) {
		b.InnerRatio = 1 // they fade out by themselves
	}
	return b
}

func (t *stamp) Press(e *editor.Editor, p editor.Pointer) *editor.Drag { return gizmo.Press(e, p) }

func (t *stamp) Click(e *editor.Editor, p editor.Pointer) {
	if p.OnGround {
		b := t.at(e, p.Place)
		findEffect(t.effect).inverted(p.Mods.Has(input.Ctrl)).set(e, &t.kit, b)
		e.AddBrush("Place "+brushinfo.Title(b), b)
	}
}

func (t *stamp) Key(_ *editor.Editor, key input.Shortcut) bool {
	turn, ok := map[input.Shortcut]float64{",": -15, ".": 15}[key]
	t.rotation = gizmo.Wrap(t.rotation + turn)
	return ok || t.resize(key)
}

func (t *stamp) Draw(e *editor.Editor) {
	if p := e.Pointer(); p.OnGround && e.Hovering() && !gizmo.Hovered(e) {
		b := t.at(e, p.Place)
		t.mask, _ = e.Planet().Mask(b) // UseStamp has reported any fault
		b.Mask = t.mask
		findEffect(t.effect).set(e, &t.kit, b)
		drape.Brush(e, b, widget.White)
	}
	gizmo.Draw(e)
}

func (t *stamp) Options(e *editor.Editor) {
	was := t.effect
	t.effectOptions(e, &t.effect, everyEffect())
	// A mountain's picture is a poor outline for anything but height.
	if t.effect != was && t.effect != "raise" && t.effect != "lower" {
		t.texture = ""
	}
	shown := form.FileLabel(t.texture)
	if t.texture == "" {
		shown = "No image"
	}
	form.FileField("options.texture", e, "texture", t.texture, shown, beside(e, 112), func(reference string) { UseStamp(e, reference) })
	widget.Tip("The image that shapes it.")
}
