package ground_test

import (
	"bytes"
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
)

func TestAPileOfSharedFiltersDoesWhatOneOfSeparateFiltersDoes(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Level(shape, 5)
		at := testworld.Landmarks(settings)[0]
		pile := func(shared bool) []*brushes.Brush {
			rng := testworld.NewRand(5, settings)
			return append(roll(16, func() *brushes.Brush {
				return testworld.Stamp(rng.Near(at, 15), func(b *brushes.Brush) {
					b.Operation, b.Radius, b.Priority = brushes.Smooth, 30, 1
					b.Filter.Shared, b.Filter.Iterations, b.Filter.Spacing = shared, new(2), new(2.0)
				})
			}), cone(at))
		}
		list := pile(true)
		planet, separate := compile(t, settings, list...), world(t, settings, pile(false)...)
		s, reopened := baked(t, planet), reopen(t, cacheOf(t, planet)).Snapshot()
		frame := s.Shape().Frame(at)
		for east := -60.0; east <= 60; east += 5 {
			point := frame.At(east, east/3)
			if got, want := heightAt(s, point), heightAt(separate, point); math.Abs(got-want) > 0.3 || got != heightAt(reopened, point) {
				t.Fatalf("%v m east the height is %v, and in the cache %v; want about %v", east, got, heightAt(reopened, point), want)
			}
		}
		if peak := s.Sample(at).Height; peak > 140 {
			t.Errorf("the peak is still at %v m", peak)
		}

		moved := *list[9]
		moved.At = &at
		must(t, planet.EditBrushes(list[9:10], []*brushes.Brush{&moved}))
		list[9] = &moved
		fresh, err := ground.Compile(settings, list)
		if must(t, err); !bytes.Equal(cacheOf(t, planet), cacheOf(t, fresh)) {
			t.Error("an edit gives another cache than a fresh compile")
		}
	})
}
