package kernel

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"testing"
)

// planes is everything that a kernel reads or writes.
type planes struct {
	a, b, c     [Batch]float32
	v, up       Vectors
	x, y, z     [Batch]float64
	tx, ty, tz  [Batch]float64
	u, w, t     [Batch]float64 // in −1..1, 0..1 and 0..1
	words       [4][Batch]uint32
	rounded     [Batch]int32
	stroke      Stroke
	valleys     ValleySums
	droplets    Droplets
	lattice     Lattice
	gain, other float32
}

func randomPlanes(seed uint64) *planes {
	r := rand.New(rand.NewPCG(seed, 1))
	signed := func() float64 { return float64(r.Int32()-1<<30) / (1 << 30) }
	p := &planes{lattice: NewLattice(seed, []float64{0.01, 1, 37, 2000, 1e9}[seed%5]), gain: float32(signed()), other: r.Float32()}
	reach := []float64{10, 6000, 2e7}[seed%3]
	for i := range Batch {
		p.a[i], p.b[i], p.c[i] = float32(signed()), r.Float32(), float32(signed())
		p.x[i], p.y[i], p.z[i] = signed()*reach, signed()*reach, signed()*reach
		p.u[i], p.w[i], p.t[i] = signed(), float64(r.IntN(5))/4, r.Float64()
		for axis := range p.v {
			p.v[axis][i] = float32(signed())
		}
	}
	verticalScalar(0, Batch, &p.up, p.x[:], p.y[:], p.z[:], 1, 1, 0)
	return p
}

var kernels = map[string]func(n int, p *planes){
	"Octave": func(n int, p *planes) { Octave(n, p.a[:], p.x[:], p.y[:], p.z[:], &p.lattice, p.gain) },
	"OctaveGradient": func(n int, p *planes) {
		OctaveGradient(n, p.a[:], &p.v, p.x[:], p.y[:], p.z[:], &p.lattice, p.gain, p.other)
	},
	"Ridge":        func(n int, p *planes) { Ridge(n, p.a[:], p.b[:], p.c[:], p.gain) },
	"Unwarp":       func(n int, p *planes) { Unwarp(n, p.tx[:], p.x[:], p.y[:], 8, -8, 0.6, 0.4) },
	"BSpline":      func(n int, p *planes) { BSpline(n, p.tx[:], p.w[:], p.t[:], (*[16]float64)(p.u[:]), 0, 0) },
	"Expand":       func(n int, p *planes) { Expand(n, p.u[:], 0.1, 6000) },
	"Ramp":         func(n int, p *planes) { Ramp(n, p.a[:], p.u[:], -0.3, 1.7) },
	"Billow":       func(n int, p *planes) { Billow(n, p.a[:], p.c[:], p.gain) },
	"Vertical":     func(n int, p *planes) { Vertical(n, &p.v, p.x[:], p.y[:], p.z[:], p.gain, p.other, 1) },
	"DomainWarp":   func(n int, p *planes) { DomainWarp(n, p.tx[:], p.ty[:], p.tz[:], p.x[:], p.y[:], p.z[:], &p.v, &p.up) },
	"SoftClamp":    func(n int, p *planes) { SoftClamp(n, p.x[:], p.a[:], 3, 100) },
	"BeginGullies": func(n int, p *planes) { BeginGullies(n, &p.v, p.b[:], p.c[:], p.a[:], &p.up) },
	"ThermalErosion": func(n int, p *planes) {
		ThermalErosion(n, p.a[:], p.c[:], p.b[:], p.c[1:], p.b[1:], p.c[3:], p.b[3:], p.other)
	},
	"AddScaledClamped": func(n int, p *planes) { AddScaledClamped(n, p.a[:], p.b[:], p.c[:], p.gain, -0.5, 0.7) },
	"Splat": func(_ int, p *planes) {
		weights := [][SplatWidth]float32{{1, 2, 7: 3}, [SplatWidth]float32(p.b[:]), [SplatWidth]float32(p.c[:])}
		Splat(p.a[:], 21, 2, weights, []Patch{{3, 0, p.gain}, {26, 1, p.other}, {5, 1, -1}})
	},
	"StepDroplets": func(_ int, p *planes) {
		d := &p.droplets
		for i, plane := range []*[DropletCount]float32{&d.Here, &d.Right, &d.Below, &d.Diagonal, &d.Deflection, &d.Visits, &d.X, &d.Y, &d.Bias, &d.Speed, &d.Water} {
			copy(plane[:], p.b[7*i:])
		}
		for range 4 {
			StepDroplets(DropletCount, d, p.other, 4, 0.98, 2, 0.01, 3, 0.3, 0.2, 5, 0.1, 100)
		}
	},
	"Gully": func(n int, p *planes) {
		Gully(n, p.a[:], &p.v, p.b[:], p.c[:], &p.up, p.x[:], p.y[:], p.z[:], &p.lattice, p.gain)
	},
	"Dune": func(n int, p *planes) {
		Dune(n, p.a[:], p.b[:], p.c[:], &p.up, p.x[:], p.y[:], p.z[:], &p.lattice, p.gain, 0.6, 0, 0.8)
	},
	"Crater": func(n int, p *planes) {
		Crater(n, p.a[:], p.c[:], &p.up, p.x[:], p.y[:], p.z[:], &p.lattice, p.gain, p.other)
	},
	"AddValley": func(_ int, p *planes) {
		s := &p.valleys
		s.X, s.Y, s.Z = [Block]float32(p.a[:]), [Block]float32(p.b[:]), [Block]float32(p.c[:])
		for _, rounding := range []float32{2e-4, 0.05} {
			AddValley(Block, s, &Valley{p.gain, 0, 0.1, 0.3, 0.4, 0, 4, 0.1, 0, 0.2, -0.1, 0.3, 0.05, 5, -1, 0.3, 0.1, 0.1, 0.2, 0.03, 0.2, 1.25, 0.1, 0.5, 2, 0.05, 1.2, rounding, 0.6, 1, -1})
		}
	},
	"GridDerivatives": func(_ int, p *planes) {
		GridDerivatives(Batch/2, p.tx[:], p.ty[:], p.tz[:], p.x[:], p.y[:], p.z[:], p.u[:])
	},
	"GridHeading": func(_ int, p *planes) {
		GridHeading(Batch/2, p.tx[:], p.x[:], p.y[:], p.z[:], p.u[:], 0.1, 0.2, 0.3, 0, 1, 0)
	},
	"Normal": func(_ int, p *planes) {
		Normal(Batch/2, &p.v, &p.up, p.x[:], p.y[:], p.z[:], 1, p.x[0], -3, p.u[0])
	},
}

// unpaddedKernels touch nothing past their n points.
var unpaddedKernels = map[string]func(n int, p *planes){
	"AddScaled": func(n int, p *planes) { AddScaled(n, p.x[:n], p.u[:n], 0.3) },
	"AddDetail": func(n int, p *planes) {
		AddDetail(n, p.tx[:n], p.ty[:n], p.u[:n], p.t[:n], p.w[:n], &HeightScale{3, 0.4, 1, 2, 5, 7}, 0.1)
	},
	"AddProduct":      func(n int, p *planes) { AddProduct(n, p.x[:n], p.u[:n], p.y[:n]) },
	"Product":         func(n int, p *planes) { Product(n, p.x[:n], p.u[:n], p.y[:n], 0.7) },
	"Transfer":        func(n int, p *planes) { Transfer(n, p.x[:n], p.t[:n], p.w[:n]) },
	"MapPosition":     func(n int, p *planes) { MapPosition(n, p.tx[:n], p.ty[:n], p.x[:n], p.y[:n], p.z[:n]) },
	"Biquadratic":     func(n int, p *planes) { Biquadratic(n, p.u[:n], p.t[:n], &Terms{1, 2, 3, 4, 5, 6, 7, 8, 9}, 3, 1, 2) },
	"Divide":          func(n int, p *planes) { Divide(n, p.x[:n], p.u[:n]) },
	"Clamp":           func(n int, p *planes) { Clamp(n, p.u[:n], -0.5, 0.25) },
	"ProjectToSphere": func(n int, p *planes) { ProjectToSphere(n, p.x[:n], p.y[:n], p.z[:n], 6000) },
	"Smoothstep":      func(n int, p *planes) { Smoothstep(n, p.u[:n], 0.4, 1.3) },
	"SiteDistance":    func(n int, p *planes) { SiteDistance(n, p.tx[:n], p.x[:n], p.u[:n], p.w[:n], p.t[:n], 1, 2, 3) },
	"SiteWeight":      func(n int, p *planes) { SiteWeight(n, p.u[:n], p.x[:n], p.t[:n], 1.7) },
	"BlendSeaFloor":   func(n int, p *planes) { BlendSeaFloor(n, p.x[:n], p.w[:n], -150) },
	"CarveLakes":      func(n int, p *planes) { CarveLakes(n, p.x[:n], p.u[:n], 2, 5) },
	"Terrace":         func(n int, p *planes) { Terrace(n, p.x[:n], 0.7, 3, 0.9, 5000) },
	"Millimetres":     func(n int, p *planes) { Millimetres(n, p.rounded[:n], p.u[:n]) },
	"Metres":          func(n int, p *planes) { Metres(n, p.x[:n]) },
	"PackChannel":     func(n int, p *planes) { PackChannel(n, p.words[0][:n], p.t[:n], 1<<24) },
	"Lift":            func(n int, p *planes) { Lift(n, p.x[:n], p.y[:n], p.z[:n], p.u[:n], 0.1, 0.2, 0.3) },
	"Falloff":         func(n int, p *planes) { Falloff(n, p.x[:n], p.u[:n], p.t[:n], p.w[0], 1, math.Round(p.t[0]), 0.8) },
	"MapPlane":        onFrame(MapPlane),
	"MapCylinder":     onFrame(MapCylinder),
	"MapSphere":       onFrame(MapSphere),
	"TrackSphere":     onFrame(TrackSphere),
	"UnmapSphere": onFrame(func(n int, _, _, x, y, z []float64, f *Frame) {
		UnmapSphere(n, x, y, z, slices.Clone(y), slices.Clone(z), f)
	}),
	"SweepSegment":         onStroke(SweepSegment),
	"SweepSegmentWithCaps": onStroke(SweepSegmentWithCaps),
	"RankWeights and QuantizeWeights": func(n int, p *planes) {
		w := &p.words
		for k, weights := range [][]float64{p.w[:], p.t[:], p.w[1:], p.t[2:], p.w[3:]} {
			RankWeights(n, w[0][:n], w[1][:n], w[2][:n], w[3][:n], weights, uint32(60*k))
		}
		QuantizeWeights(n, w[0][:n], w[1][:n], w[2][:n], w[3][:n])
	},
	"RankMaterials and QuantizeMaterials": func(n int, p *planes) {
		w := &p.words
		for k, weights := range [][]float64{p.w[:], p.t[:], p.w[1:], p.t[2:], p.w[3:]} {
			RankMaterials(n, w[0][:n], w[1][:n], w[2][:n], w[3][:n], weights, uint32(500*k))
		}
		QuantizeMaterials(n, w[0][:n], w[1][:n], w[2][:n], w[3][:n])
	},
	"Derivatives":   func(n int, p *planes) { Derivatives(min(n, Block), p.tx[:], p.ty[:], p.tz[:], p.stencil()) },
	"Heading":       func(n int, p *planes) { Heading(min(n, Block), p.tx[:], p.stencil(), 0.1, 0.2, 0.3, 0, 1, 0) },
	"Slope":         func(n int, p *planes) { Slope(n, p.tx[:n], p.t[:n]) },
	"SlopeSpread":   func(n int, p *planes) { SlopeSpread(n, p.tx[:n], p.t[:n], p.w[:n], 0.3) },
	"Within":        func(n int, p *planes) { Within(n, p.t[:n], p.u[:n], new(NewInterval(-0.2, 0.3, 0.4))) },
	"WithinBlurred": func(n int, p *planes) { WithinBlurred(n, p.t[:n], p.u[:n], p.w[:n], new(NewInterval(-0.2, 0.3, 0.4))) },
	"WithinHeadings": func(n int, p *planes) {
		WithinHeadings(n, p.u[:n], p.x[:n], p.t[:n], p.w[:n], new(NewInterval(315, 405, 20)), 0.3)
	},
}

func (p *planes) stencil() *Stencil {
	s := new(Stencil)
	for post, planes := range s.Planes() {
		for k, plane := range planes {
			copy(plane[:], p.x[20*(4*post+k):])
		}
	}
	return s
}

func onFrame(run func(n int, along, across, x, y, z []float64, f *Frame)) func(int, *planes) {
	return func(n int, p *planes) {
		f := Frame{OriginX: p.x[0], OriginY: p.y[0], OriginZ: p.z[0], AheadX: 0.6, AheadY: 0.8, RightZ: 1, UpX: -0.8, UpY: 0.6, Radius: 9, East: 0.6, North: 0.8}
		run(n, p.tx[:n], p.ty[:n], p.x[:n], p.y[:n], p.z[:n], &f)
	}
}

func onStroke(run func(int, *Stroke, *Segment)) func(int, *planes) {
	return func(n int, p *planes) {
		s := &p.stroke
		for i, plane := range []*[Block]float64{&s.Along, &s.Across, &s.StartEast, &s.StartNorth, &s.EndEast, &s.EndNorth} {
			copy(plane[:], p.u[i*Block:])
		}
		run(min(n, Block), s, &Segment{0.5, 2, 1, -0.3, 0.5, 0.4, 10, 2, 0.1, 0.7, p.w[0], 0.7, 0.2, 0.1, math.Round(p.t[0]), 1, 1, 2, 3})
	}
}

func TestAtan2IsAccurateToAFewULPs(t *testing.T) {
	p, f := randomPlanes(0), Frame{AheadY: 1, RightX: 1, UpZ: 1, Radius: 1, North: 1}
	MapCylinder(Batch, p.tx[:], p.ty[:], p.x[:], p.y[:], p.z[:], &f)
	for i, got := range p.ty {
		if want := math.Atan2(p.x[i], 1+p.z[i]); math.Abs(got/want-1) > 1e-15 {
			t.Errorf("the angle of (%v, %v) is %v, want %v", 1+p.z[i], p.x[i], got, want)
		}
	}
}

func init() { maps.Copy(kernels, unpaddedKernels) }

func TestUnpaddedKernelsGiveTheScalarBitsForAnyCount(t *testing.T) {
	for name, run := range unpaddedKernels {
		for _, n := range []int{1, Lanes - 1, Lanes, 3*Lanes + 5} {
			got, want := randomPlanes(1), randomPlanes(1)
			run(n, got)
			restore := Use(Scalar)
			run(n, want)
			restore()
			if *got != *want {
				t.Errorf("%s differs from scalar on %d points", name, n)
			}
		}
	}
}

func TestTheFourHeaviestWeightsAreQuantizedByLargestRemainder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		var ranks [4][1]uint32
		weights := make([]float64, 1+r.IntN(7))
		for biome := range weights {
			weights[biome] = float64(1+r.IntN(1<<r.IntN(12))) / 4096
			RankWeights(1, ranks[0][:], ranks[1][:], ranks[2][:], ranks[3][:], weights[biome:], uint32(biome))
		}
		QuantizeWeights(1, ranks[0][:], ranks[1][:], ranks[2][:], ranks[3][:])
		got := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, ranks[0][0]), ranks[1][0])

		order := []int{0, 1, 2, 3, 4, 5, 6}[:len(weights)]
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
		order = order[:min(4, len(order))]
		var total, roundedDown, roundedUp float64 = 0, 0, 1
		for _, biome := range order {
			total += weights[biome]
		}
		sum := 0
		for k, biome := range order {
			share, weight := 255*weights[biome]/total, float64(got[2*k+1])
			if sum += int(weight); weight > share {
				roundedUp = min(roundedUp, share+1-weight)
			} else {
				roundedDown = max(roundedDown, share-weight)
			}
			if weight == 0 {
				biome = 0
			}
			if int(got[2*k]) != biome || k > 0 && got[2*k+1] > got[2*k-1] {
				t.Fatalf("%v gives %v", weights, got)
			}
		}
		if sum != 255 || roundedDown > roundedUp+1e-4 || roundedUp <= 0 || roundedDown >= 1 {
			t.Fatalf("%v gives %v", weights, got)
		}
	}
}

func TestEveryPathGivesTheScalarBits(t *testing.T) {
	t.Log("paths:", Paths())
	for name, run := range kernels {
		for seed := range uint64(15) {
			var want *planes
			for _, path := range Paths() {
				got := randomPlanes(seed)
				restore := Use(path)
				run(Batch-Lanes, got)
				restore()
				if path == Scalar {
					want = got
				} else if *got != *want {
					t.Errorf("%s on %v differs from scalar, seed %d", name, path, seed)
				}
			}
			if *want == *randomPlanes(seed) && name != "Crater" {
				t.Errorf("%s changed nothing, seed %d", name, seed)
			}
		}
	}
}

func TestAnOctaveInStepsHasTheScalarBits(t *testing.T) {
	var cells Cells
	for seed := range uint64(30) {
		want := randomPlanes(seed)
		if seed >= 15 { // all but one share a cell
			want.lattice = NewLattice(seed, 1e9)
			want.x[seed*seed%Batch] = 3e9
		}
		start := *want
		octaveScalar(0, Batch, want.a[:], want.x[:], want.y[:], want.z[:], &want.lattice, want.gain)
		for _, path := range Paths() {
			got, restore := start, Use(path)
			cells.Octave(Batch, got.a[:], got.x[:], got.y[:], got.z[:], &got.lattice, got.gain)
			restore()
			if got.a != want.a {
				t.Errorf("seed %d differs on %v", seed, path)
			}
		}
	}
}

func TestNEONUnderEmulation(t *testing.T) {
	emulator, err := exec.LookPath("qemu-aarch64")
	if err != nil || runtime.GOARCH == "arm64" || testing.Short() {
		t.Skip("needs qemu-aarch64 on another processor, and no -short")
	}
	t.Setenv("GOARCH", "arm64")
	t.Setenv("CGO_ENABLED", "0")
	test := exec.CommandContext(t.Context(), "go", "test", "-exec", emulator, "-v", "-run", "ScalarBits|Frozen",
		".", "../../../terrain", "../../../brushes", "../../../ground", "../../engine/layer")
	if output, err := test.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("paths: [scalar neon]")) {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestShortSlicesAreRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("a kernel ran past the end of its slice")
		}
	}()
	Billow(17, make([]float32, 17), make([]float32, 32), 1)
}

func TestTheEnvironmentPicksAPath(t *testing.T) {
	paths := Paths()
	if choose("SCALAR") != Scalar || choose("") != paths[len(paths)-1] || choose("mmx") != choose("") {
		t.Errorf("chose %v, %v and %v", choose("SCALAR"), choose(""), choose("mmx"))
	}
}

func TestFMARoundsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		// Short factors put many products halfway between two floats, where a tiny addend decides.
		a, b := float32(r.IntN(1<<13)|1), float32(r.IntN(1<<13)|1)
		c := float32(math.Ldexp(r.NormFloat64(), r.IntN(80)-60))
		exact := new(big.Float).SetPrec(300).SetFloat64(float64(a) * float64(b))
		if want, _ := exact.Add(exact, big.NewFloat(float64(c))).Float32(); fma(a, b, c) != want {
			t.Fatalf("fma(%v, %v, %v) = %v, want %v", a, b, c, fma(a, b, c), want)
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	for name, run := range kernels {
		for _, path := range Paths() {
			b.Run(name+"/"+path.String(), func(b *testing.B) {
				defer Use(path)()
				p := randomPlanes(3)
				for b.Loop() {
					run(Batch-Lanes, p)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*(Batch-Lanes)), "ns/point")
			})
		}
	}
}
