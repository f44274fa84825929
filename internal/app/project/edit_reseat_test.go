package project

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func allSerials(p *Planet) (serials []uint64) {
	for _, b := range p.Brushes() {
		serials = append(serials, b.Serial)
	}
	return serials
}

// reseatAll returns the ids of the brushes that Reseat changes.
func reseatAll(t *testing.T, p *Planet) (moved []string) {
	before := p.Brushes()
	check(p.Reseat(t.Context(), allSerials(p)...))
	for _, b := range before {
		if !setting.Equal(b, p.Brush(b.Serial)) {
			moved = append(moved, b.ID)
		}
	}
	return moved
}

func TestReseatingLeavesTerraAlone(t *testing.T) {
	text, _ := assets.Preset("terra")
	_, p := open(t, folder(t, string(text)), Options{})
	if moved := reseatAll(t, p); moved != nil {
		t.Errorf("it moved %v", moved)
	}
}

func TestReseatedWaterIsHeldAndFallsAndThenStays(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range 12 {
		level := func() float64 { return []float64{-90, 130}[seed%2] + 20*rng.Float64() }
		river := ""
		for i := range 5 {
			river += fmt.Sprintf("{ at = [%f, %d], height = %f },", 150+150*rng.Float64(), 150*i-300, level())
		}
		bed := level()
		d, p := open(t, folder(t, fmt.Sprintf(`[[planet]]
shape = "flat"
radius = 600.0
seed = %d
layer = [{ amplitude = 40.0, wavelength = 400.0, octaves = 4 }]
[[planet.brush]]
id = "round"
at = [-200, -200]
operation = "flatten"
flatten_height = %[2]f
water_level = %[3]f
edge_noise = %[5]d
[[planet.brush]]
id = "drawn"
path = [{ at = [-300, 100] }, { at = [-100, 100] }, { at = [-200, 300] }]
closed = true
filled = true
radius = 30
operation = "flatten"
flatten_height = %[2]f
water_level = %[3]f
[[planet.brush]]
id = "river"
path = [%[4]s]
radius = 12
operation = "flatten"
flatten_to_path = true
flatten_height = -3
water_level = 0
`, seed, bed, bed+6, river, seed%3*10)), Options{})
		if moved := reseatAll(t, p); len(moved) != 3 {
			t.Errorf("seed %d: it moved only %v", seed, moved)
		}
		check(d.Save())
		wantWarnings(t, fmt.Sprint("seed ", seed), d.Path())
		if b := p.BrushByID("round"); !p.Ground().Snapshot().Sample(*b.At).HasWater {
			t.Errorf("seed %d: the lake is dry", seed)
		}
		if moved := reseatAll(t, p); moved != nil {
			t.Errorf("seed %d: a second time it moved %v", seed, moved)
		}
	}
}

func TestReseatingARoadMakesACausewayAndSparesWhatFollowsTheGround(t *testing.T) {
	_, p := open(t, folder(t, plain+`brush = [
{ at = [0, 0], radius = 50, operation = 'subtract', height_delta = 30 },
{ id = 'road', priority = 1, radius = 4, operation = 'flatten', flatten_to_path = true, path = [{ at = [0, 0], height = 50 }, { at = [0, 99], height = 50 }] },
{ id = 'pad', at = [200, 0], operation = 'flatten', flatten_height = 50, height_reference = 'ground' },
]`), Options{})
	moved := reseatAll(t, p)
	if path := p.BrushByID("road").Path; len(moved) != 1 || *path[0].Height != 1.5 || *path[1].Height != 10 {
		t.Errorf("it moved %v, and the road runs from %v to %v", moved, *path[0].Height, *path[1].Height)
	}
}

func TestReseatingSparesBrushesOffTheGroundUntilItChanges(t *testing.T) {
	d, p := open(t, folder(t, plain+`brush = [
{ id = 'platform', at = [200, 0], radius = 30, operation = 'flatten', flatten_height = 50 },
{ id = 'crater', at = [-200, 0], radius = 30, operation = 'flatten', flatten_height = -40, water_level = -35 },
{ id = 'viaduct', radius = 4, operation = 'flatten', flatten_to_path = true, path = [{ at = [0, 0], height = 50 }, { at = [0, 99], height = 50 }] },
{ id = 'spilling', at = [0, -200], radius = 30, operation = 'flatten', flatten_height = 5, water_level = 30 },
{ id = 'hill', priority = -1, at = [0, 300], radius = 60, height_delta = 9 },
]`), Options{})
	wantMoved := func(spared int, want ...string) {
		t.Helper()
		fork, moved := d.Fork().Planets()[0], []string(nil)
		got := must(fork.ReseatWhereChanged(t.Context(), allSerials(p)...))
		for _, b := range p.Brushes() {
			if !setting.Equal(b, fork.Brush(b.Serial)) {
				moved = append(moved, b.ID)
			}
		}
		if !slices.Equal(moved, want) || len(got) != spared {
			t.Errorf("it moved %v and spared %v, want %v and %d", moved, got, want, spared)
		}
	}
	settings := setting.Clone(p.Settings())
	settings.SeaLevel = new(-100.0)
	check(p.SetSettings("Sea", settings))
	wantMoved(3, "spilling")
	change(p, "hill", func(b *brushes.Brush) { b.At = &terrain.Place{200, 0} })
	wantMoved(2, "platform", "spilling")
	change(p, "platform", func(b *brushes.Brush) { b.FlattenHeight = 70 })
	wantMoved(3, "spilling")
	change(p, "platform", func(b *brushes.Brush) { b.At = &terrain.Place{200, 200} })
	wantMoved(2, "platform", "spilling")
}
