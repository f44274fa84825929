package assets_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/terrain"
)

func (w world) brush(t *testing.T, id string) *brushes.Brush {
	t.Helper()
	i := slices.IndexFunc(w.brushes, func(b *brushes.Brush) bool { return b.ID == id })
	if i < 0 {
		t.Fatalf("there is no brush %q", id)
	}
	return w.brushes[i]
}

func byHeight(a, b ground.Sample) int { return cmp.Compare(a.Height, b.Height) }

func TestTerraPeaksAtAbout430Metres(t *testing.T) {
	w := open(t, "terra")[0]
	points, peak := w.spread(40_000), 0.0 // about 110 m apart
	for i, s := range w.samplesAt(points, 0) {
		if s.Height > 300 {
			peak = max(peak, slices.MaxFunc(w.samples(w.square(points[i], 80, 48)), byHeight).Height)
		}
	}
	if math.Abs(peak-430) > 10 {
		t.Errorf("the peak is %g m", peak)
	}
}

func TestTerraHasOceansAndSevenKindsOfLand(t *testing.T) {
	const count = 4000
	w := open(t, "terra")[0]
	places := map[string]int{}
	for _, s := range w.samplesAt(w.spread(count), 0) {
		if s.HasWater {
			places["water"]++
		} else {
			places[w.Settings().Biomes[s.Paint[0].Biome].Name]++
		}
	}
	if water := places["water"]; water < count/3 || water > 2*count/3 {
		t.Errorf("water covers %d of %d places", water, count)
	}
	for _, name := range []string{"Beach", "Plains", "Forest", "Taiga", "Desert", "Mountains", "Ice"} {
		if places[name] < count/40 {
			t.Errorf("%s has %d of %d places", name, places[name], count)
		}
	}
}

func TestTerraTeachesEveryKindOfBrush(t *testing.T) {
	kinds := map[string]func(*brushes.Brush) bool{
		"texture":    func(b *brushes.Brush) bool { return b.Mask != nil },
		"paint":      func(b *brushes.Brush) bool { return b.Biome != "" && b.BiomeApplication == "paint" },
		"generation": func(b *brushes.Brush) bool { return b.Biome != "" && b.BiomeApplication == "generation" },
		"colour":     func(b *brushes.Brush) bool { return b.Color != brushes.Color{} },
		"filled":     func(b *brushes.Brush) bool { return b.Filled },
	}
	for _, operation := range []brushes.Operation{
		brushes.Add, brushes.Subtract, brushes.Multiply, brushes.Flatten, brushes.Cutout, brushes.Fill,
		brushes.Land, brushes.Sea, brushes.Smooth, brushes.Thermal, brushes.Hydraulic, brushes.River, brushes.Lake, brushes.Road,
	} {
		kinds[string(operation)] = func(b *brushes.Brush) bool { return b.AffectHeight && b.Operation == operation }
	}
	w := open(t, "terra")[0]
	for kind, is := range kinds {
		if !slices.ContainsFunc(w.brushes, is) {
			t.Errorf("there is no %s brush", kind)
		}
	}
}

func TestTerrasRiverRunsDownFromTheLakeToTheSea(t *testing.T) {
	const side = 500
	w := open(t, "terra")[0]
	lake := w.Sample(*w.brush(t, "lake").At).Water
	samples := w.samples(w.under(w.brush(t, "river"), side))
	reached := make([]bool, len(samples))
	var front []int
	for i, s := range samples {
		if s.HasWater && s.Water == lake && s.Height < lake-10 {
			front = append(front, i)
		}
	}
	for ; len(front) > 0; front = front[1:] {
		here := samples[front[0]]
		if here.Water == 0 && here.Height < -10 {
			return
		}
		for _, next := range beside(front[0], side) {
			// The limit on the fall keeps the water from jumping a gap in its bed.
			if s := samples[next]; !reached[next] && s.HasWater && s.Water <= here.Water && here.Water-s.Water < 2 {
				reached[next], front = true, append(front, next)
			}
		}
	}
	t.Error("no way leads downhill through water from the depths of the lake to those of the sea")
}

func TestTerrasRoadIsLevelAndGentle(t *testing.T) {
	w := open(t, "terra")[0]
	road := w.brush(t, "road")
	for _, p := range road.Path {
		frame, middle := w.Shape().Frame(p.At), w.Sample(p.At).Height
		for bearing := 0.0; bearing < 2*math.Pi; bearing += math.Pi / 6 {
			sin, cos := math.Sincos(bearing)
			edge := w.samples([]terrain.Vec{frame.At(road.Radius*sin, road.Radius*cos)})[0]
			if grade := math.Abs(edge.Height-middle) / road.Radius; grade > 0.1 || edge.HasWater {
				t.Fatalf("at %v the road has a grade of %.2f: %+v", p.At, grade, edge)
			}
		}
	}
}

func TestTerraHasNaturalStreamsThatNoBrushDams(t *testing.T) {
	w := open(t, "terra")[0]
	if rivers, err := w.Rivers(t.Context(), ground.RiverQuery{}); err != nil || len(rivers) < 300 {
		t.Errorf("it has %d rivers (%v)", len(rivers), err)
	}
	if _, problems := project.Check(t.Context(), "presets/terra.toml"); len(problems) > 0 {
		t.Error(problems)
	}
}
