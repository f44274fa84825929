package noise

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
)

func scattered(n int, reach float64) shapes.Points {
	r := rand.New(rand.NewPCG(1, 2))
	plane := func() []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = (2*r.Float64() - 1) * reach
		}
		return values
	}
	return shapes.Points{X: plane(), Y: plane(), Z: plane()}
}

func moved(p shapes.Points, move func(x, y, z float64) (float64, float64, float64)) shapes.Points {
	q := shapes.Points{X: slices.Clone(p.X), Y: slices.Clone(p.Y), Z: slices.Clone(p.Z)}
	for i := range q.X {
		q.X[i], q.Y[i], q.Z[i] = move(p.X[i], p.Y[i], p.Z[i])
	}
	return q
}

func values(o Octave, p shapes.Points) []float32 {
	dst := make([]float32, len(p.X))
	o.Add(dst, p.X, p.Y, p.Z, 1)
	return dst
}

func correlation(a, b []float32) float64 {
	sum := 0.0
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum / float64(len(a)) / (kernel.Deviation * kernel.Deviation)
}

// referenceNoise is gradient noise as a textbook has it, in float64.
func referenceNoise(l *kernel.Lattice, x, y, z float64) float64 {
	const a, b = 1.1, 0.7778
	gradients := [8][3]float64{{a, 0, b}, {-a, 0, b}, {0, a, b}, {0, -a, b}, {a, 0, -b}, {-a, 0, -b}, {0, a, -b}, {0, -a, -b}}
	u, v, w := l.Coordinates(x, y, z)
	sum := 0.0
	for corner := range 8 {
		var cell [3]uint32
		var offset [3]float64
		weight := 1.0
		for axis, at := range [3]float64{u, v, w} {
			whole := math.Floor(at) + float64(corner>>axis&1)
			cell[axis], offset[axis] = uint32(whole)%256, at-whole
			t := 1 - math.Abs(offset[axis])
			weight *= t * t * t * (t*(6*t-15) + 10)
		}
		hash := ((cell[0]+256*cell[1])*0x9e3b ^ cell[2]*0x6d2b) % 65536
		g := gradients[hash*hash/65536%8]
		sum += weight * (g[0]*offset[0] + g[1]*offset[1] + g[2]*offset[2])
	}
	return sum
}

func TestNoiseIsGradientNoise(t *testing.T) {
	o, p := NewOctave(5, 3), scattered(5000, 2e7)
	for i, got := range values(o, p) {
		if want := referenceNoise(&o.lattice, p.X[i], p.Y[i], p.Z[i]); math.Abs(float64(got)-want) > 1e-5 {
			t.Fatalf("point %d is %v, want %v", i, got, want)
		}
	}
}

func TestNoiseHasItsStatedRangeMeanAndDeviation(t *testing.T) {
	v := values(NewOctave(1, 10), scattered(400000, 1e5))
	mean := 0.0
	for _, x := range v {
		mean += float64(x) / float64(len(v))
	}
	low, high, variance := slices.Min(v), slices.Max(v), correlation(v, v)
	if low <= -1 || low > -0.85 || high >= 1 || high < 0.85 || math.Abs(mean) > 0.002 || math.Abs(variance-1) > 0.03 {
		t.Errorf("range %v..%v, mean %v, variance %v of that stated", low, high, mean, variance)
	}
}

func TestAPointDoesNotDependOnItsBatch(t *testing.T) {
	o, p := NewOctave(2, 50), scattered(100, 6000)
	want := values(o, p)
	for _, path := range kernel.Paths() {
		restore := kernel.Use(path)
		for n := range 40 {
			dst := make([]float32, n+1)
			o.Add(dst[:n], p.X[n:2*n], p.Y[n:2*n], p.Z[n:2*n], 1)
			if !slices.Equal(dst[:n], want[n:2*n]) || dst[n] != 0 {
				t.Errorf("a batch of %d differs on %v", n, path)
			}
		}
		restore()
	}
}

func TestNoiseHasNoSymmetryAndDoesNotRepeatNearby(t *testing.T) {
	o, p := NewOctave(3, 1), scattered(8000, 500)
	here := values(o, p)
	check := func(name string, other []float32) {
		if c := correlation(here, other); math.Abs(c) > 0.08 {
			t.Errorf("correlation with %s is %.2f", name, c)
		}
	}
	check("another seed", values(NewOctave(4, 1), p))
	for flips := 1; flips < 8; flips++ {
		sign := func(axis int) float64 { return float64(1 - 2*(flips>>axis&1)) }
		check("a mirror image", values(o, moved(p, func(x, y, z float64) (float64, float64, float64) { return x * sign(0), y * sign(1), z * sign(2) })))
	}
	axes := kernel.Rotation(3)
	for shift := range 6 * 6 * 6 {
		cells := []float64{0, 3, 4, 16, 64, 128}
		a, b, c := cells[shift%6], cells[shift/6%6], cells[shift/36]
		along := func(i int) float64 { return a*axes[0][i] + b*axes[1][i] + c*axes[2][i] }
		if shift > 0 {
			check("a copy whole cells away", values(o, moved(p, func(x, y, z float64) (float64, float64, float64) { return x + along(0), y + along(1), z + along(2) })))
		}
	}
}

func TestNoiseIsAlikeInEveryDirectionAndSmoothOnTheLargestPlanet(t *testing.T) {
	o, p := NewOctave(6, 1), scattered(20000, 2e7)
	here := values(o, p)
	var slopes []float64
	for _, d := range [][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.6, 0.8, 0}, {0, -0.6, 0.8}, {0.48, 0.6, 0.64}} {
		const step = 1e-3
		there := values(o, moved(p, func(x, y, z float64) (float64, float64, float64) { return x + step*d[0], y + step*d[1], z + step*d[2] }))
		for i := range there {
			there[i] = (there[i] - here[i]) / step
		}
		if steepest := max(slices.Max(there), -slices.Min(there)); steepest > 3.5 {
			t.Errorf("toward %v the noise jumps, with a slope of %v", d, steepest)
		}
		slopes = append(slopes, math.Sqrt(correlation(there, there)))
	}
	if slices.Max(slopes) > 1.05*slices.Min(slopes) {
		t.Errorf("slopes differ by direction: %v", slopes)
	}
}

// No choice of gradients reaches 1: here each corner takes the one that points most nearly at the place.
func TestTheWorstGradientsStayWithinOne(t *testing.T) {
	const steps = 50
	for place := range steps * steps * steps {
		sum := 0.0
		for corner := range 8 {
			var d [3]float64
			weight := 1.0
			for axis, at := range [3]int{place % steps, place / steps % steps, place / steps / steps} {
				d[axis] = math.Abs(float64(at)/steps - float64(corner>>axis&1))
				t := 1 - d[axis]
				weight *= t * t * t * (t*(6*t-15) + 10)
			}
			sum += weight * (1.1*max(d[0], d[1]) + 0.7778*d[2])
		}
		if sum > 0.998 {
			t.Fatalf("place %d can reach %v", place, sum)
		}
	}
}
