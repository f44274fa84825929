package inspector

import (
	"fmt"
	"math"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

type warning struct {
	text  string
	color style.Color
	at    *terrain.Place // where the fault is, or nil
}

func sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }

func (in *inspector) drawWarning(name string, w warning, b *brushes.Brush) {
	widget.Warning(name, w.text, w.color)
	if w.at != nil && widget.WideButton(name+".go", "Go there", 0) {
		const farthest = 500 // the radius, in metres, of a view that still shows a stream
		in.Navigator.Frame(in.Session.Shape().Point(*w.at), min(2*b.Radius, farthest))
	}
}

func isBuiltin(reference string) bool { return strings.HasPrefix(reference, setting.Builtin) }

// warnings lists the reasons why a brush has no effect, or an unexpected one.
func (in *inspector) warnings(b *brushes.Brush) (list []warning) {
	warn := func(format string, args ...any) {
		list = append(list, warning{text: fmt.Sprintf(format, args...), color: style.Warning})
	}
	if b.Texture != "" && b.Mask == nil {
		_, err := in.Session.Planet().Mask(b)
		list = append(list, warning{text: fmt.Sprintf("It does nothing until its image can be read. %s: %v", b.Texture, err), color: style.Error})
	}
	for _, problem := range brush.Warnings(b, in.Session.Snapshot().Settings(), in.Session.Shape()) {
		warn("%s", sentence(problem.Message))
	}
	for _, w := range in.drainageWarnings(b) {
		list = append(list, warning{sentence(w.Message), style.Warning, w.At})
	}
	if brushinfo.TakesCells(b) && len(in.Session.Snapshot().CellsTaken(b)) == 0 {
		warn("It takes no cell. Move it over a cell's site, or make it larger.")
	}
	const visibleStep = 0.1 // metres
	step := math.Abs(b.HeightDelta) * b.Opacity / 255
	if brushinfo.HasOperation(b, brushes.Add, brushes.Subtract) && step > visibleStep && in.Session.Doc.MaskBits(b) == 8 {
		warn("Its image has 8 bits, which will show as terraces %s high. Use a 16-bit one.", format.Quantity(format.RoundSignificant(step), "m"))
	}
	switch {
	case !b.Enabled:
		warn("It is hidden.")
	case b.Opacity == 0:
		warn("Its opacity is 0.")
	case !b.AffectHeight && b.Biome == "" && b.WaterLevel == nil && b.Erosion == nil && !b.ChangesClimate() && len(b.Layers) == 0 &&
		b.Color == brushes.Color{}:
		warn("It changes neither height, biome, colour, water nor climate.")
	case brushinfo.HasOperation(b, brushes.Sea) && in.Session.Snapshot().Settings().Sea() == nil:
		warn("The planet has no sea level, so the basin stays dry.")
	}
	return list
}
