package inspector

import (
	"fmt"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/worldcheck"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

type warning struct {
	text  string
	color style.Color
	at    *terrain.Place // where the fault is, or nil
}

func (in *inspector) drawWarning(name string, w warning, b *brushes.Brush) {
	widget.Warning(name, w.text, w.color)
	if w.at != nil && widget.WideButton(name+".go", "Go there", 0) {
		const farthest = 500 // the radius, in metres, of a view that still shows a stream
		in.Navigator.Frame(in.Session.Shape().Point(*w.at), min(2*b.Radius, farthest))
	}
}

func isBuiltin(reference string) bool { return strings.HasPrefix(reference, setting.Builtin) }

// warnings lists those that `planetview check` gives a brush, after its errors and whether it is hidden.
func (in *inspector) warnings(b *brushes.Brush) (list []warning) {
	if b.Texture != "" && b.Mask == nil {
		_, err := in.Session.Planet().Mask(b)
		list = append(list, warning{text: fmt.Sprintf("It does nothing until its image can be read. %s: %v", b.Texture, err), color: style.Error})
	}
	if !b.Enabled {
		list = append(list, warning{text: "It is hidden.", color: style.TextMuted})
	}
	for _, problem := range worldcheck.OfSettings(b, in.Session.Snapshot().Settings(), in.Session.Shape(), in.Session.Doc.ImageTraits) {
		list = append(list, warning{text: format.Sentence(problem.Message), color: style.Warning})
	}
	for _, w := range in.groundWarnings(b) {
		list = append(list, warning{format.Sentence(w.Message), style.Warning, w.At})
	}
	return list
}
