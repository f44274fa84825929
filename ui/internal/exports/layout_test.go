package exports

import (
	"testing"

	"example.com/planetview/internal/app/export"
)

func TestTheDialogShowsTheSizeThatIsWritten(t *testing.T) {
	for _, c := range []struct {
		layout mapLayout
		size   int
	}{
		{mapLayout{engine: export.Unreal, side: 1009, filesPerSide: 2}, 2080}, // 33 sections of 63 quads
		{mapLayout{engine: export.Unreal, side: 1009, filesPerSide: 2, sharedBorders: true}, 2017},
		{mapLayout{engine: export.Godot, side: 1024, filesPerSide: 3}, 3072},
	} {
		if got := c.layout.size(); got != c.size {
			t.Errorf("%+v has the size %d, want %d", c.layout, got, c.size)
		}
	}
}
