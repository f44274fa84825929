package assets_test

import (
	"testing"

	"example.com/planetview/internal/testing/landform"
)

// A biome's layers come after the drainage, so large ones would undo it. The bounds are those of docs/drainage.md.
func TestEarthSizeDrainsOnNineTilesInTen(t *testing.T) {
	const tiles, places, side, pixel = 100, 1500, 256, 30.0
	w := open(t, "earth-size")[0]
	level := w.Shape().MaxLevel()
	for w.Shape().Spacing(level-1) <= pixel {
		level--
	}
	measured, failed := 0, 0
	for i := 0; i < places && measured < tiles; i++ {
		centre := w.Shape().Spread(i*617%places, places) // 617 is prime, so this visits them all, out of order
		if !landform.SampleSquare(w.Snapshot, centre, side*pixel, 8, 8).Inland() {
			continue
		}
		q := landform.SampleSquare(w.Snapshot, centre, side*pixel, side, level)
		if _, relief := q.MeanAndRelief(); !q.Inland() || relief < 30 {
			continue
		}
		measured++
		if share, flip := q.Hollows(); share > 0.08 || flip < 10 {
			failed++
		}
	}
	if t.Logf("%d of %d tiles fail", failed, measured); measured < tiles || failed > tiles/10 {
		t.Fail()
	}
}
