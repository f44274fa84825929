package render

import (
	"slices"
	"testing"
)

func TestStridedIndicesSpanAChunkOfAnySize(t *testing.T) {
	for _, key := range []indexKey{{63, 3}, {63, 7}, {63, 21}, {21, 3}, {21, 7}, {9, 3}} {
		indices, cells, width := key.indices(), key.cells/key.stride, key.cells+1
		if len(indices) != 6*cells*cells || int(slices.Max(indices)) != width*width-1 || slices.ContainsFunc(indices, func(post uint16) bool {
			return int(post)%width%key.stride != 0 || int(post)/width%key.stride != 0
		}) {
			t.Errorf("%+v gives %v", key, indices)
		}
	}
}
