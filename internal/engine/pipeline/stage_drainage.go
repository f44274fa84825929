package pipeline

import (
	"context"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/climate"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// Bytes that each of a planet's drainage caches may hold.
const (
	networkBudget = 288 << 20 // about eight networks at a resolution of 512, or two of the largest
	tileBudget    = 96 << 20
)

// drainageStage replaces the base's heights with valleys, and adds rivers and lakes. Without [planet.drainage]
// it does nothing.
type drainageStage struct {
	planetBake[*drainage.Network, drainageStage]
}

var _ planetWideStage = drainageStage{}

// drainageState is the stage's part of a World.
type drainageState struct {
	bakeState[*drainage.Network]
	config *drainage.Config    // nil without drainage
	tiles  *drainage.TileCache // shared by all revisions of a planet
}

// Drainage returns the network that shows over most of the planet, or nil, and the cache of its tiles.
func (w *World) Drainage() (*drainage.Network, *drainage.TileCache) {
	return w.drainage.shown(), w.drainage.tiles
}

// DrainageCellWidth returns that of the settings' coarse grid, or 0 without drainage.
func (w *World) DrainageCellWidth() float64 {
	if w.drainage.config == nil {
		return 0
	}
	return w.drainage.config.CellWidth()
}

// DrainagePending reports whether the drainage awaits its full bake.
func (w *World) DrainagePending() bool { return drainageStage{}.pendingBakes(w) > 0 }

// DrainageAt is Drainage for one point, where a preview may show.
func (w *World) DrainageAt(point terrain.Vec) (*drainage.Network, *drainage.TileCache) {
	if d := &w.drainage; slices.ContainsFunc(d.previewRegions, terrain.Ball{Center: point}.Touches) {
		return d.preview.result, d.tiles
	}
	return w.Drainage()
}

// Inland is drainage.Network.Inland, or 0 without drainage.
func (w *World) Inland(point terrain.Vec) float64 {
	if network, _ := w.DrainageAt(point); network != nil {
		return network.Inland(point)
	}
	return 0
}

// The valleys follow the base, and the water in them the climate.
var (
	baseChannels    = batch.Height | batch.Erosion | batch.ErosionCover
	climateChannels = batch.SeaLevelTemperature | batch.Rain | batch.Wetting
)

func (drainageStage) channels() (inputs, outputs batch.Channels) {
	return baseChannels | batch.Replaced | climateChannels, batch.Height | batch.Water | batch.Discharge | batch.Widened | batch.Flow | batch.WaterDistance | batch.Deposit | batch.HiddenSlope
}

func (drainageStage) bakeOnlyInputs() batch.Channels { return climateChannels }

func (drainageStage) hash(_ *World, h *hasher) { h.settings("drainage") }

func (drainageStage) state(w *World) *bakeState[*drainage.Network] { return &w.drainage.bakeState }

func (drainageStage) key() string { return "drainage" }

func (drainageStage) tag() cachefile.Tag { return "DRAN" }

func (drainageStage) run(e *Evaluator) { e.drain(e.wanted | batch.Height) }

// drain works out some of the stage's channels.
func (e *Evaluator) drain(wanted batch.Channels) {
	d := &e.world.drainage
	if d.config == nil {
		return
	}
	if len(e.Scalar(batch.Replaced)) > 0 || e.world.nearReplaced(e.Bounds, e.Finest) {
		e.undrained.heights, e.undrained.water = append(e.undrained.heights[:0], e.Height...), append(e.undrained.water[:0], e.Scalar(batch.Water)...)
		defer e.undoDrainage(wanted)
	}
	if e.estimate != 0 {
		if network, _ := e.world.Drainage(); network != nil {
			network.ApplyEstimate(&e.Batch.Batch, wanted, e.estimate)
		}
		return
	}
	if e.drainage == nil {
		e.drainage = new(drainage.Scratch)
	}
	if d.exact.result != nil {
		d.exact.result.Apply(&e.Batch.Batch, wanted, d.config.Erosion, drainage.Region{Balls: d.previewRegions}, d.tiles, e.drainage)
	}
	if d.preview.result != nil {
		d.preview.result.Apply(&e.Batch.Batch, wanted, d.config.Erosion, drainage.Region{Balls: d.previewRegions, Inside: true}, d.tiles, e.drainage)
	}
}

func (drainageStage) check(settings *terrain.Planet) error {
	if settings.Drainage == nil {
		return nil
	}
	return drainage.NewConfig(settings, terrain.NewShape(settings)).Check()
}

func (s drainageStage) configure(w, before *World) {
	d := &w.drainage
	if before == nil {
		d.tiles = drainage.NewTileCache(tileBudget)
	}
	var plan *bakePlan[*drainage.Network]
	if d.config = nil; w.Settings().Drainage != nil {
		config := drainage.NewConfig(w.Settings(), w.Shape())
		d.config, plan = config, &bakePlan[*drainage.Network]{
			hash: config.BakeHash(), bake: s.baker(config), previewMargin: config.CellWidth(),
			decode: func(r *serialization.Reader) *drainage.Network { return drainage.Decode(r, config) },
			adapt:  func(n *drainage.Network) *drainage.Network { return n.WithRivers(config) },
		}
		plan.seconds, plan.bytes = config.BakeCost()
		if preview := drainage.NewPreviewConfig(w.Settings(), w.Shape()); preview != nil {
			plan.preview, plan.previewMargin = s.baker(preview), preview.CellWidth()
		}
	}
	d.configure(plan, w, before, networkBudget)
}

// inputKeys has a change of the base previewed. Other changes keep the valleys where they are, so the last bake is
// nearer the next than a preview would be.
func (s drainageStage) inputKeys(w *World) (all, previewed uint64) {
	base := exact.Hash(w.settingsHash(s, baseChannels), w.Brushes.GeographyHash())
	return exact.Hash(exact.Hash(base, w.settingsHash(s, climateChannels)), w.Brushes.ClimateHash()), base
}

func (s drainageStage) baker(config *drainage.Config) bakeFunc[*drainage.Network] {
	return func(ctx context.Context, w *World, progress func(float64)) (*drainage.Network, error) {
		w = new(w.Next())
		w.Generator = w.Generator.LowPassed(layer.LowPass{Cells: config.AveragedCells()})
		return drainage.Bake(ctx, config, func(points []terrain.Vec, finest float64, out drainage.Base) {
			inputs := baseChannels
			if out.Runoff != nil {
				inputs |= climateChannels
			}
			e := w.evaluateAt(points, finest, inputs, w.indexOf(s), (*brush.Primitive).BeforeSurface)
			defer e.release()
			copy(out.Heights, e.Height)
			for i := range out.Erosion {
				out.Erosion[i] = e.ErosionAt(i, config.Erosion)
			}
			for i := range out.Runoff {
				out.Runoff[i] = e.runoff(i)
			}
		}, progress)
	}
}

// runoff returns the millimetres a year that reach the rivers from a point. Under permanent ice none do.
func (e *Evaluator) runoff(i int) float64 {
	const frozen, thawed = -15, -11 // the year's mean, in °C
	config := e.world.ClimateConfig()
	if config == nil {
		return drainage.EvenRunoff * e.ScalarPlane(batch.Wetting)[i]
	}
	celsius := config.Temperature(e.Scalar(batch.SeaLevelTemperature)[i], e.Height[i])
	return climate.Runoff(celsius, e.Scalar(batch.Rain)[i]) * exact.Smoothstep(float64((celsius-frozen)/(thawed-frozen)))
}
