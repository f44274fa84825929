package seedpanel

import (
	"context"
	"slices"
	"testing"

	"example.com/planetview/terrain"
)

func TestThumbnailsDifferBySeedAndNeedNoFullBake(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Tectonics, settings.Climate, settings.Drainage = new(terrain.NewTectonics()), new(terrain.NewPlanetClimate()), new(terrain.NewDrainage())
	settings.Tectonics.Seed = new(int64(4))
	maker := thumbnailer{settings: &settings}
	var pictures [][]uint8
	for _, seed := range []int64{10, 11, 10} {
		picture, err := maker.thumbnail(t.Context(), seed)
		if err != nil {
			t.Fatal(err)
		}
		if pending := maker.planet.Snapshot().PendingStages(); !slices.Contains(pending, "climate") || !slices.Contains(pending, "drainage") {
			t.Errorf("only %v are left unbaked", pending)
		}
		pictures = append(pictures, picture.Pix)
	}
	if slices.Equal(pictures[0], pictures[1]) || !slices.Equal(pictures[0], pictures[2]) {
		t.Error("a thumbnail does not follow from its seed alone")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := maker.thumbnail(ctx, 12); err == nil {
		t.Error("a cancelled preview succeeded")
	}
}
