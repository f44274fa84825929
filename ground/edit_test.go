package ground_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func reopen(t *testing.T, cache []byte) *ground.Planet {
	t.Helper()
	scene, err := ground.Read(cache)
	must(t, err)
	return scene.Planets[0]
}

func TestRunTimeEditsApplyAfterAllBrushesAndReplay(t *testing.T) {
	here := terrain.Place{10, 20}
	plateau := testworld.Stamp(here, func(b *brushes.Brush) {
		b.Operation, b.FlattenHeight, b.Priority = brushes.Flatten, 50, math.MaxFloat64
	})
	cache := cacheOf(t, compile(t, testworld.Varied("sphere"), plateau, filter(here, brushes.Thermal)))
	game := reopen(t, cache)
	must(t, game.Apply(ground.Edit{Kind: ground.Raise, At: here, Radius: 4, Amount: 9}))
	must(t, game.Apply(ground.Edit{Kind: ground.Lower, At: here, Radius: 30, Amount: 2}))
	wantHeight(t, game.Snapshot(), here, 57, 0)
	must(t, game.Apply(ground.Edit{Kind: ground.Smooth, At: here, Radius: 20, Amount: 1}))
	if h := game.Snapshot().Sample(here).Height; h > 53 || h < 48 || game.Snapshot().Approximate() {
		t.Errorf("smoothing left the mound at %v", h)
	}

	saved, err := json.Marshal(game.Edits())
	must(t, err)
	var edits []ground.Edit
	must(t, json.Unmarshal(saved, &edits))
	replayed := reopen(t, cache)
	for _, e := range edits {
		must(t, replayed.Apply(e))
	}
	c := chunkAt(game.Snapshot(), here, 0)
	for name, planet := range map[string]*ground.Planet{"replayed": replayed, "written as a cache": reopen(t, cacheOf(t, game))} {
		if !samePosts(planet.Snapshot().Posts(c), game.Snapshot().Posts(c)) {
			t.Errorf("%s, the ground differs", name)
		}
	}
}

func TestABadEditIsRefusedByName(t *testing.T) {
	planet := compile(t, testworld.Level("sphere", 0))
	for cause, e := range map[string]ground.Edit{
		"kind":     {Kind: "dig", Radius: 1},
		"radius":   {Kind: ground.Raise},
		"latitude": {Kind: ground.Raise, At: terrain.Place{91, 0}, Radius: 1},
		"NaN":      {Kind: ground.Lower, Radius: 1, Amount: math.NaN()},
		"strength": {Kind: ground.Smooth, Radius: 1, Amount: 2},
	} {
		if err := planet.Apply(e); err == nil || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(cause)) {
			t.Errorf("%+v gave %v, want a word on its %s", e, err, cause)
		}
	}
	if len(planet.Edits()) > 0 || planet.Snapshot().Revision() != 1 {
		t.Error("a refused edit left a trace")
	}
}
