package tools

import (
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	for i, t := range []struct {
		name, label     string
		icon            widget.Icon
		group           int
		share, strength float64
		effects         []string
		ctrl            string
	}{
		{"raise", "Raise", widget.IconRaise, 2, 0.07, 1, []string{"raise"}, "Ctrl lowers"},
		{"lower", "Lower", widget.IconLower, 2, 0.07, 1, []string{"lower"}, "Ctrl raises"},
		{"flatten", "Flatten", widget.IconFlatten, 2, 0.07, 1, []string{"flatten"}, "It levels to where you start"},
		{"smooth", "Smooth", widget.IconSmooth, 2, 0.07, 1, []string{"smooth"}, "Scrub for more"},
		{"erode", "Erode", widget.IconErode, 2, 0.12, 1, []string{"hydraulic", "thermal"}, "Ctrl swaps rain and slides"},
		{"biome", "Biome", widget.IconBiome, 3, 0.07, 1, []string{"paint", "generate"}, "Ctrl+click picks a biome up"},
		{"color", "Colour", widget.IconColor, 3, 0.05, 0.7, []string{"color"}, "Ctrl removes it"},
		{"cut", "Cut", widget.IconCut, 4, 0.02, 1, []string{"cut"}, "Ctrl fills"},
		{"fill", "Fill", widget.IconFill, 4, 0.03, 1, []string{"fill"}, "Ctrl cuts"},
	} {
		editor.AddTool(editor.Tool{
			Name: t.name, Label: t.label, Icon: t.icon, Shortcut: input.Shortcut(fmt.Sprint(i + 1)), Order: 100*t.group + i,
			Hint: "Drag on the ground  ·  " + t.ctrl + "  ·  Shift smooths  ·  [ ] size  ·  Alt+drag moves the view",
			New: func() editor.Handler {
				s := &sculpt{kit: newKit(t.share, 0.15), effect: t.effects[0], effects: t.effects}
				s.strength = t.strength
				return s
			},
		})
	}
}

// PaintBiome takes up the biome tool with a biome.
func PaintBiome(e *editor.Editor, name string) {
	e.UseTool("biome").(*sculpt).biome = name
	e.Say("Drag on the ground to paint " + name)
}

// sculpt draws freehand strokes.
type sculpt struct {
	editor.Passive
	kit
	effect  string
	effects []string
}

func (t *sculpt) Press(e *editor.Editor, p editor.Pointer) *editor.Drag {
	if !p.OnGround {
		return nil
	}
	if p.Mods.Has(input.Ctrl) && e.Tool().Name == "biome" {
		t.biome = e.BiomeNames()[e.Sample(p.Point).Paint[0].Biome]
		e.Say("Picked up " + t.biome)
		return nil
	}
	f := findEffect(t.effect).inverted(p.Mods.Has(input.Ctrl))
	if p.Mods.Has(input.Shift) {
		f = findEffect("smooth")
	}
	b, s := t.brush(e), e.Shape()
	b.Path, b.Curve, b.Accumulate = []brushes.PathPoint{brushes.NewPathPoint(p.Place)}, "straight", true
	f.set(e, &t.kit, b)
	if b.Operation.IsFilter() {
		// The grid is fixed now, so that what has been drawn does not change as the stroke grows.
		samples := map[brushes.Operation]float64{brushes.Smooth: 14, brushes.Thermal: 24, brushes.Hydraulic: 24}[b.Operation]
		b.Filter.Spacing = new(widget.Tidy(max(b.Radius/samples, s.Spacing(s.MaxLevel()))))
	}
	label := f.label + " stroke"
	if b = e.AddBrush(label, b); b == nil {
		return nil
	}
	k := &stroke{e: e, label: label, serial: b.Serial, radius: b.Radius, path: []brushes.PathPoint{b.Path[0]}, tip: p.Point}
	return &editor.Drag{Stroke: true, EveryMove: true, Move: k.move, Tick: k.tick, Release: k.release}
}

func (t *sculpt) Key(_ *editor.Editor, key input.Shortcut) bool { return t.resize(key) }

func (t *sculpt) Draw(e *editor.Editor) {
	if p := e.Pointer(); p.OnGround && (e.Hovering() || e.Dragging()) {
		b := t.brush(e)
		b.At = &p.Place
		findEffect(t.effect).set(e, &t.kit, b)
		if last := e.Only(); e.Dragging() && last != nil {
			b.Radius = last.Radius
		}
		drape.Brush(e, b, widget.White)
		drape.Dot(p.At, 1.5, widget.White)
	}
}

func (t *sculpt) Options(e *editor.Editor) { t.effectOptions(e, &t.effect, t.effects) }

// stroke is a freehand spline as it grows. The document takes what has been drawn once a frame.
type stroke struct {
	e       *editor.Editor
	label   string
	serial  uint64
	radius  float64
	path    []brushes.PathPoint
	tip     terrain.Vec // where the pointer is
	rested  float64     // seconds since the last point
	changed bool
}

const (
	strokeStep = 0.25 // radii between points
	// Holding still builds up after a moment, which a click never lasts, at so many passes a second.
	dwellDelay, dwellRate = 0.25, 2
	mostDwell             = 1e4
)

func (k *stroke) last() *brushes.PathPoint { return &k.path[len(k.path)-1] }

// reach adds a point at the tip if that is farther than so many radii from the last.
func (k *stroke) reach(radii float64) {
	if s := k.e.Shape(); s.Distance(s.Point(k.last().At), k.tip) > radii*k.radius {
		k.path, k.rested, k.changed = append(k.path, brushes.NewPathPoint(k.e.Place(k.tip))), 0, true
	}
}

func (k *stroke) move(p editor.Pointer) {
	if p.OnGround {
		k.tip = p.Point
		k.reach(strokeStep)
	}
}

func (k *stroke) tick(seconds float64) {
	if k.rested += seconds; k.rested > dwellDelay && !k.changed {
		k.last().Dwell = min(math.Round(100*(k.last().Dwell+dwellRate*seconds))/100, mostDwell)
		k.changed = true
	}
	k.flush()
}

func (k *stroke) release(editor.Pointer) {
	k.reach(strokeStep / 4)
	k.flush()
}

func (k *stroke) flush() {
	if b := k.e.Planet().Brush(k.serial); k.changed && b != nil {
		k.e.EditBrushes(k.label, []*brushes.Brush{b}, func(b *brushes.Brush) { b.Path = k.path })
	}
	k.changed = false
}
