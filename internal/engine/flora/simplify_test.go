package flora

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"weak"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

var bark, green = [4]uint8{90, 60, 30, 255}, [4]uint8{30, 160, 30, 255}

func addTriangle(m *terrain.Model, color [4]uint8, corners ...vec) {
	for _, p := range corners {
		m.Indices, m.Positions = append(m.Indices, uint32(len(m.Positions))), append(m.Positions, vector.ToFloat32(p))
		m.Normals, m.Colors = append(m.Normals, vector.ToFloat32(p.Unit())), append(m.Colors, color)
	}
}

// detailedTree returns a finely divided, flat-shaded trunk 1 m thick and 6 m tall, under a crown of small loose leaves.
func detailedTree(leaves int) *terrain.Model {
	m, random := &terrain.Model{}, rand.New(rand.NewPCG(1, 2))
	const sides, rings = 40, 60
	at := func(side, ring int) vec {
		return horizontal(float64(side%sides) / sides).Scale(0.5).Add(vec{Y: 6 * float64(ring) / rings})
	}
	for k := range sides * rings {
		i, j := k%sides, k/sides
		addTriangle(m, bark, at(i, j), at(i+1, j), at(i+1, j+1))
		addTriangle(m, bark, at(i, j), at(i+1, j+1), at(i, j+1))
	}
	anyWay := func() vec {
		return vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Unit()
	}
	for range leaves {
		p := anyWay().Scale(3).Add(vec{Y: 8})
		addTriangle(m, green, p, p.Add(anyWay().Scale(0.15)), p.Add(anyWay().Scale(0.15)))
	}
	return m
}

func areaOf(m *terrain.Model, color [4]uint8) (area float64) {
	for k := range slices.Chunk(m.Indices, 3) {
		if a := vector.FromFloat32(m.Positions[k[0]]); m.Colors[k[0]] == color {
			area += vector.FromFloat32(m.Positions[k[1]]).Sub(a).Cross(vector.FromFloat32(m.Positions[k[2]]).Sub(a)).Len() / 2
		}
	}
	return area
}

func TestAUsersModelKeepsItsTrunkAndItsCrownInTheDistance(t *testing.T) {
	for _, leaves := range []int{0, 20_000} {
		rule := &terrain.Foliage{Model: detailedTree(leaves)}
		near, far := Model(rule, Near), Model(rule, Far)
		if near != rule.Model || far != Model(rule, Far) || len(far.Indices) > 3*maxFarTriangles {
			t.Fatalf("%d triangles become %d", len(near.Indices)/3, len(far.Indices)/3)
		}
		for _, color := range [][4]uint8{bark, green} {
			if was, is := areaOf(near, color), areaOf(far, color); math.Abs(is-was) > 0.35*was {
				t.Errorf("%g m² of %v become %g", was, color, is)
			}
		}
		_, nearTop := heights(near)
		if _, farTop := heights(far); math.Abs(farTop/nearTop-1) > 0.1 {
			t.Errorf("it is %g m tall near and %g m far", nearTop, farTop)
		}
	}
}

func TestAModelOfNoSizeIsLeftAlone(t *testing.T) {
	for _, p := range []vec{{}, {Y: 1}} {
		m := &terrain.Model{}
		for range 100 {
			addTriangle(m, bark, p, p, p)
		}
		if Model(&terrain.Foliage{Model: m}, Far) != m {
			t.Errorf("a model at %v is simplified", p)
		}
	}
}

func TestSimplifyingDoesNotKeepAModelAlive(t *testing.T) {
	model := detailedTree(10)
	held := weak.Make(model)
	Model(&terrain.Foliage{Model: model}, Far)
	if runtime.GC(); held.Value() != nil {
		t.Error("a model that was reloaded would stay in memory")
	}
}
