package drainage

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

func bakeUnderRain(t *testing.T, c *Config, runoff func(terrain.Vec) float64) *Network {
	t.Helper()
	n, err := Bake(t.Context(), c, func(points []terrain.Vec, finest float64, out Base) {
		readHills(points, finest, out)
		for i := range out.Runoff {
			out.Runoff[i] = runoff(points[i])
		}
	}, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func allRivers(t *testing.T, n *Network, cache *TileCache) []River {
	t.Helper()
	rivers, err := n.Rivers(t.Context(), RiverQuery{Bounds: terrain.Ball{Radius: 2 * n.shape.Radius()}}, cache)
	if err != nil {
		t.Fatal(err)
	}
	return rivers
}

func TestDischargeIsTheRunoffOfTheAreaDrained(t *testing.T) {
	c := configOf("sphere", nil)
	for _, ratio := range []float64{0.25, 2} {
		n := bakeUnderRain(t, c, func(terrain.Vec) float64 { return ratio * EvenRunoff })
		for _, r := range allRivers(t, n, NewTileCache(64<<20)) {
			if v := r.Vertices[len(r.Vertices)-1]; math.Abs(v.Discharge/(v.Area*c.runoff*ratio)-1) > 1e-5 {
				t.Fatalf("under %v of even rain, %v m² give %v m³/s", ratio, v.Area, v.Discharge)
			}
		}
	}
}

func TestADesertHasDryBedsAndNoLakesButCarriesRiversFromElsewhere(t *testing.T) {
	c, cache := configOf("flat", nil), NewTileCache(64<<20)
	desert := bakeUnderRain(t, c, func(terrain.Vec) float64 { return 0 })
	if rivers, lakes := allRivers(t, desert, cache), desert.ListLakes(); len(rivers) > 0 || len(lakes) > 0 {
		t.Errorf("a world without rain has %d rivers and %d lakes", len(rivers), len(lakes))
	}
	var beds []terrain.Vec
	for node, kind := range desert.kind {
		if kind == riverNode && float64(desert.bed[node]) > c.sea+1 && desert.area[node] > 20*areaUnits && desert.receiver(node) != node {
			beds = append(beds, desert.point(node))
		}
	}
	b := drainedHills(desert, beds, 0, cache, new(Scratch))
	for i, height := range b.Height {
		if flow := b.ScalarPlane(batch.Flow)[i]; b.ScalarPlane(batch.Water)[i] > height || flow < 19*c.CellWidth()*c.CellWidth()/squareKilometre || b.ScalarPlane(batch.Deposit)[i] <= 0 {
			t.Fatalf("the bed at %v is wet, bare, or drains only %v km²", beds[i], flow)
		}
	}

	half := bakeUnderRain(t, c, func(p terrain.Vec) float64 { return max(math.Copysign(EvenRunoff, hills(p)-250), 0) })
	crossing := 0
	for _, r := range allRivers(t, half, cache) {
		if hills(r.Vertices[0].Point) < 150 {
			t.Fatalf("a river rises in the desert, at %v", r.Vertices[0].Point)
		}
		if hills(r.Vertices[len(r.Vertices)-1].Point) < 150 {
			crossing++
		}
	}
	if len(beds) < 20 || crossing == 0 {
		t.Errorf("there are %d dry beds, and %d rivers run into the desert", len(beds), crossing)
	}
}

// The slow way samples a fine grid round each place.
func TestTheDistanceToWaterIsThatOfTheNearestWetPoint(t *testing.T) {
	const side, step = 101, 8.0
	n, cache, s := bakeHills(t, configOf("flat", func(p *terrain.Planet) { p.MaxLevel, p.Drainage.RiverDensity = new(3), 0.3 })), NewTileCache(64<<20), new(Scratch)
	random := rand.New(rand.NewPCG(3, 4))
	var errors []float64
	for len(errors) < 60 {
		centre := terrain.Vec{X: 6000*random.Float64() - 3000, Z: 6000*random.Float64() - 3000}
		got := drainedHills(n, []terrain.Vec{centre}, 0, cache, s).Scalar(batch.WaterDistance)[0]
		if got == 0 {
			continue
		}
		var points []terrain.Vec
		for k := range side * side {
			points = append(points, centre.Add(terrain.Vec{X: step * float64(k%side-side/2), Z: step * float64(k/side-side/2)}))
		}
		b, want := drainedHills(n, points, 0, cache, s), step*(side/2)
		distances := b.Scalar(batch.WaterDistance)
		for k, height := range b.Height {
			wet := height < n.sea || b.ScalarPlane(batch.Water)[k] > height
			if wet {
				want = min(want, points[k].Sub(centre).Len())
			}
			if wet && distances[k] != 0 {
				t.Fatalf("water at %v is %v m from water", points[k], distances[k])
			}
		}
		errors = append(errors, math.Abs(min(got, step*(side/2))-want)/(want+step))
	}
	slices.Sort(errors)
	if median, high := errors[30], errors[54]; median > 0.1 || high > 0.35 {
		t.Errorf("the relative error has a median of %v, and is over %v at one place in ten", median, high)
	}
}

func TestATrickleIsHiddenFromAfarHoweverMuchItDrains(t *testing.T) {
	const area, spacing = 1e12, 2e4
	c := configOf("sphere", nil)
	for width, want := range map[float64]bool{20: false, 550: true} {
		if c.shows(width/2, area, spacing) != want || (ShownSpacing(width, area) >= spacing) != want {
			t.Errorf("a river %v m wide shows: %v", width, !want)
		}
	}
}
