package tools_test

import (
	"testing"

	"example.com/planetview/ui/internal/tools"
)

func TestTheExportRegionMovesAndResizesWithNoEdit(t *testing.T) {
	r := newRig(t, tools.ExportRegion, "")
	square := tools.ExportSquare(r.box)
	square.Extent = 60
	r.click(r.at(-3, 4))
	r.wantPlace("after a click, the centre", square.At, -3, 4)
	r.drag(r.handle("export.handle.middle"), r.at(1, -1))
	r.wantPlace("after a drag, the centre", square.At, 1, -1)
	r.drag(r.handle("export.handle.ne"), r.at(4, 1))
	r.wantNear("the extent", square.Extent, 6*degree, 1)
	r.wantSteps()
}
