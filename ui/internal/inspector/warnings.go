package inspector

import (
	"fmt"
	"math"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

type warning struct {
	text  string
	color widget.Color
}

func isBuiltin(reference string) bool { return strings.HasPrefix(reference, setting.Builtin) }

// warnings lists why a brush does nothing, or not what its maker expects.
func warnings(e *editor.Editor, b *brushes.Brush) (list []warning) {
	caution := func(format string, args ...any) {
		list = append(list, warning{fmt.Sprintf(format, args...), widget.Caution})
	}
	if b.Texture != "" && b.Mask == nil {
		_, err := e.Planet().Mask(b)
		list = append(list, warning{fmt.Sprintf("It does nothing until its image can be read. %s: %v", b.Texture, err), widget.Danger})
	}
	for _, problem := range brush.Warnings(b, e.Shape()) {
		caution("%s%s.", strings.ToUpper(problem.Message[:1]), problem.Message[1:])
	}
	if brushinfo.Generates(b) && len(e.Snapshot().CellsTaken(b)) == 0 {
		caution("It takes no cell. Move it over a cell's site, or make it larger.")
	}
	const visibleStep = 0.1 // metres
	if step := math.Abs(b.HeightDelta) * b.Opacity / 255; brushinfo.Does(b, brushes.Add, brushes.Subtract) && step > visibleStep && e.Doc.MaskBits(b) == 8 {
		caution("Its image has 8 bits, which will show as terraces %s high. Use a 16-bit one.", widget.Quantity(widget.Tidy(step), "m"))
	}
	switch {
	case !b.Enabled:
		caution("It is hidden.")
	case b.Opacity == 0:
		caution("Its opacity is 0.")
	case !b.AffectHeight && b.Biome == "" && b.WaterLevel == nil && b.Color == brushes.Color{}:
		caution("It changes neither height, biome, colour nor water.")
	case brushinfo.Does(b, brushes.Sea) && e.Snapshot().Settings().SeaLevel == nil:
		caution("The planet has no sea level, so the basin stays dry.")
	}
	return list
}
