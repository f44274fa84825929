package pipeline

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/tectonics"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// crustBudget is the bytes of recent crusts that a planet keeps: about eight at Earth's size.
const crustBudget = 40 << 20

// tectonicsStage lays down continents and ocean floors, from the plates and from what land and sea brushes have drawn.
// Without [planet.tectonics] it does nothing.
type tectonicsStage struct {
	planetBake[*tectonics.Crust, tectonicsStage]
}

var _ planetWideStage = tectonicsStage{}

// tectonicsState is the stage's part of a World.
type tectonicsState struct {
	bakeState[*tectonics.Crust]
	config *tectonics.Config // nil without tectonics
}

// tectonicsScratch is the stage's part of an Evaluator.
type tectonicsScratch struct {
	tectonics.Scratch
	influence, bakedHeight, bakedLand []float64
}

// Tectonics returns the compiled settings, which are nil without tectonics, and the crust that shows, which is also nil
// before the first bake.
func (w *World) Tectonics() (*tectonics.Config, *tectonics.Crust) {
	return w.tectonics.config, w.tectonics.shown()
}

func (tectonicsStage) channels() (inputs, outputs batch.Channels) {
	return batch.Land, batch.Height | batch.Land
}

func (tectonicsStage) hash(_ *World, h *hasher) { h.settings("tectonics", "sea_level") }

func (tectonicsStage) state(w *World) *bakeState[*tectonics.Crust] { return &w.tectonics.bakeState }

func (tectonicsStage) key() string { return "tectonics" }

func (tectonicsStage) tag() cachefile.Tag { return "TECT" }

func (tectonicsStage) check(*terrain.Planet) error { return nil }

// runs reports whether the stage will replace the Land of an evaluator's batch.
func (s tectonicsStage) runs(e *Evaluator) bool {
	return e.world.tectonics.config != nil && e.stages.has(e.world.indexOf(s))
}

func (s tectonicsStage) run(e *Evaluator) {
	config, crust := e.world.Tectonics()
	switch {
	case crust != nil:
		if e.tectonics == nil {
			e.tectonics = new(tectonicsScratch)
		}
		crust.Apply(&e.Batch.Batch, &e.tectonics.Scratch)
		s.drawIslets(e, crust)
	case config != nil:
		config.ApplyUnbaked(&e.Batch.Batch)
	}
}

// isIslet reports whether a primitive is a land or sea brush that is too small for a grid.
func isIslet(p *brush.Primitive, c *tectonics.Config) bool {
	return p.WritesLand() && p.HalfWidth() < c.SmallestDrawn()
}

// drawIslets applies the land and sea brushes that the bake left out. A larger one that comes later covers them.
func (tectonicsStage) drawIslets(e *Evaluator, crust *tectonics.Crust) {
	first := slices.IndexFunc(e.near, func(p *brush.Primitive) bool { return isIslet(p, crust.Config) })
	if first < 0 {
		return
	}
	b, s := &e.Batch.Batch, e.tectonics
	s.bakedHeight, s.bakedLand = append(s.bakedHeight[:0], b.Height...), append(s.bakedLand[:0], b.Land...)
	for _, p := range e.near[first:] {
		if !p.WritesLand() {
			continue
		}
		s.influence = batch.Filled(s.influence, b.Len(), 0)
		if !p.Influence(s.influence, b, e.world.Shape(), &e.scratch) {
			continue
		}
		if isIslet(p, crust.Config) {
			crust.DrawIslet(b, s.influence, p.DrawsLand(), p.HalfWidth(), &s.Scratch)
			continue
		}
		for i, w := range s.influence {
			b.Height[i], b.Land[i] = exact.Mix(b.Height[i], s.bakedHeight[i], w), exact.Mix(b.Land[i], s.bakedLand[i], w)
		}
	}
}

func (s tectonicsStage) configure(w, before *World) {
	t := &w.tectonics
	var plan *bakePlan[*tectonics.Crust]
	if t.config = nil; w.Settings().Tectonics != nil {
		config := tectonics.NewConfig(w.Settings(), w.Shape())
		t.config, plan = config, &bakePlan[*tectonics.Crust]{
			hash: config.BakeHash(), bake: s.baker(config), preview: s.baker(config.Preview()), previewMargin: math.Inf(1),
			decode: func(r *serialization.Reader) *tectonics.Crust { return tectonics.Decode(r, config) },
			adapt:  func(c *tectonics.Crust) *tectonics.Crust { return c.WithHeights(config) },
		}
		plan.seconds, plan.bytes = config.BakeCost()
	}
	t.configure(plan, w, before, crustBudget)
}

// inputKeys has every change previewed.
func (s tectonicsStage) inputKeys(w *World) (all, previewed uint64) {
	inputs, _ := s.channels()
	all = exact.Hash(w.settingsHash(s, inputs), w.Brushes.LandHash())
	return all, exact.Hash(all, w.tectonics.plan.hash)
}

func (s tectonicsStage) baker(config *tectonics.Config) bakeFunc[*tectonics.Crust] {
	return func(ctx context.Context, w *World, progress func(float64)) (*tectonics.Crust, error) {
		include := func(p *brush.Primitive) bool { return p.WritesLand() && !isIslet(p, config) }
		var drawing tectonics.DrawingReader
		if w.Brushes.HasLand() {
			drawing = func(points []terrain.Vec, drawn []float64) {
				e := w.evaluateAt(points, 0.5*config.CellWidth(), batch.Land, w.indexOf(s), include)
				defer e.release()
				for i, land := range e.Land {
					drawn[i] = (land - procedural.Undrawn) / procedural.Undrawn
				}
			}
		}
		return tectonics.Bake(ctx, config, drawing, progress)
	}
}
