package pipeline

import (
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// addBrush puts a stamp at the origin, after the world's other brushes.
func addBrush(t *testing.T, w *World, change func(*brushes.Brush)) {
	t.Helper()
	b := testworld.Stamp(terrain.Place{}, change)
	b.Serial = uint64(w.Brushes.Len())
	p, err := brush.Compile(b, w.Settings(), w.Shape())
	if err != nil {
		t.Fatal(err)
	}
	w.EditBrushes(nil, []*brush.Primitive{p})
}

func worldWithStages(p *terrain.Planet, list []stage) World {
	return newWorld(p, procedural.New(p, nil), list)
}

func TestEveryStageComesAfterThoseThatWriteItsInputs(t *testing.T) {
	var written batch.Channels
	for _, s := range stages {
		inputs, outputs := s.channels()
		if inputs&^written != 0 {
			t.Errorf("%T reads the channels %b before any stage writes them", s, inputs&^written)
		}
		written |= outputs
	}
}

func TestAQueryForHeightsSkipsTheColours(t *testing.T) {
	w := New(testworld.Level("sphere", 0))
	needed := w.needed(batch.Height, len(stages))
	if needed.has(w.indexOf(vertexColor{})) || !needed.has(w.indexOf(biomeMap{})) {
		t.Errorf("heights need the stages %b", needed)
	}
}

var heightToTheEast = batch.NewScalar(0)

// lookEast is a stage with an apron and a channel of its own: the height 500 m to the east on a disc.
type lookEast struct{}

func (lookEast) channels() (inputs, outputs batch.Channels) { return batch.Height, heightToTheEast }
func (lookEast) apron(*World) float64                       { return 500 }
func (lookEast) hash(*World, *hasher)                       {}

func (lookEast) run(e *Evaluator) {
	points := make([]terrain.Vec, e.Len())
	for i := range points {
		points[i] = e.Point(i).Add(terrain.Vec{X: 500})
	}
	east := e.upstream(points)
	defer east.release()
	copy(e.ScalarPlane(heightToTheEast), east.Height)
}

func TestAStageReadsItsApronAndIsDirtiedThroughIt(t *testing.T) {
	west := terrain.Vec{X: -500}
	for position, c := range map[int]struct {
		operation brushes.Operation
		want      float64
	}{len(stages): {brushes.Add, 30}, slices.Index(stages, stage(surfaceBrushes)): {brushes.Sea, -150}} {
		first := worldWithStages(testworld.Level("flat", 20), slices.Insert(slices.Clone(stages), position, stage(lookEast{})))
		w := first.Next()
		addBrush(t, &w, func(b *brushes.Brush) { b.Operation = c.operation })
		if !w.Dirty.touches(terrain.Ball{Center: west}) || w.Dirty.touches(terrain.Ball{Center: west.Scale(1.3)}) {
			t.Errorf("%s dirties %v", c.operation, w.Dirty)
		}
		var e Evaluator
		e.Begin(&w, Query{Level: w.Shape().MaxLevel(), Channels: batch.All})
		e.Resize(1)
		e.SetPoint(0, west)
		e.Gather()
		e.Run()
		if got := e.Scalar(heightToTheEast)[0]; got != c.want || e.Height[0] != 20 {
			t.Errorf("500 m from %s, the stage reads %v over ground at %v", c.operation, got, e.Height[0])
		}
	}
}

// neverBaked is a second planet-wide stage, whose bake stays pending.
type neverBaked struct{ drainageStage }

func (neverBaked) pendingBakes(*World) int { return 1 }

func TestPostsAreApproximateWhileAnyPlanetWideStageIsPending(t *testing.T) {
	for want, list := range map[bool][]stage{false: stages, true: append(slices.Clone(stages), neverBaked{})} {
		w := worldWithStages(testworld.Level("sphere", 0), list)
		var e Evaluator
		e.Begin(&w, Query{Channels: batch.All})
		if got := e.Approximate(terrain.ChunkID{}); got != want {
			t.Errorf("with %d stages, posts are approximate: %v", len(list), got)
		}
	}
}
