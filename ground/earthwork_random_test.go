package ground_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const plotReach = 200 // metres, which holds a random line

func TestRandomRiversFallBetweenTheirBanks(t *testing.T) {
	eachRandomPlot(t, 3, func(t *testing.T, p *plot, rng *rand.Rand) {
		river := p.randomLine(rng, brushes.River)
		if rng.IntN(3) == 0 {
			river.Meander = 1
		} else if rng.IntN(4) == 0 {
			river.EdgeNoise = 8
		}
		s := world(t, p.settings, river)
		after := p.patch(s, plotReach)
		after.wantNoWall(t)
		after.wantNothingRaised(t, p.patch(world(t, p.settings), plotReach))
		if river.Meander == 0 && river.EdgeNoise == 0 {
			p.wantFalling(t, s, river)
		}
	})
}

func TestRandomLakesAreLevelAndAsHighAsTheirOutlinesHold(t *testing.T) {
	eachRandomPlot(t, 2, func(t *testing.T, p *plot, rng *rand.Rand) {
		lake := p.lake(0, 0, 30+80*rng.Float64())
		if rng.IntN(2) == 0 {
			var corners [][2]float64
			for k := range 7 {
				sin, cos := math.Sincos(float64(k) * 2 * math.Pi / 7)
				r := 50 + 60*rng.Float64()
				corners = append(corners, [2]float64{r * sin, r * cos})
			}
			lake = p.line(brushes.Lake, 100, corners...)
			lake.Closed = true
		}
		if rng.IntN(2) == 0 {
			lake.EdgeNoise = 10
		}
		bare := world(t, p.settings)
		before, after := p.patch(bare, 140), p.patch(world(t, p.settings, lake), 140)
		after.wantNoWall(t)
		after.wantNothingRaised(t, before)
		level, deepest, brim := math.NaN(), 0.0, math.Inf(1)
		for _, at := range after.samples {
			if at.HasWater && at.Water != level && !math.IsNaN(level) {
				t.Fatalf("the lake stands at %v and at %v", level, at.Water)
			} else if at.HasWater {
				level, deepest = at.Water, max(deepest, at.Water-at.Height)
			}
		}
		outline := p.course(lake, 0)
		for k := 0; lake.At != nil && k < 720; k++ {
			sin, cos := math.Sincos(float64(k) * math.Pi / 360)
			outline = append(outline, p.frame.At(lake.Radius*sin, lake.Radius*cos))
		}
		for _, at := range finest(bare, outline) {
			brim = min(brim, at.Height)
		}
		if !(deepest > 4.9 && math.Abs(brim-level) < 0.3+lake.EdgeNoise) {
			t.Errorf("the lake is %.2f m deep, and %.2f m below the lowest ground of its outline", deepest, brim-level)
		}
	})
}

// Strong noise breaks an outline into spits and specks, which are narrower than the survey's first grid.
func TestRandomLakesWithRaggedOutlinesHold(t *testing.T) {
	for seed := range int64(100) {
		rng := rand.New(rand.NewPCG(9, uint64(seed)))
		p := newPlot(hills("flat", seed, 5+45*rng.Float64()), terrain.Place{})
		lake := p.lake(0, 0, 20+50*rng.Float64())
		lake.EdgeNoise, lake.EdgeSeed = lake.Radius*(0.1+0.7*rng.Float64()), seed
		if seed%3 == 0 {
			lake.EdgeWavelength = lake.EdgeNoise * (0.3 + rng.Float64())
		}
		if p.patch(world(t, p.settings, lake), 130).wantNoWall(t); t.Failed() {
			t.Fatalf("with the seed %d", seed)
		}
	}
}

// index returns that of the sample nearest some metres east and north.
func (r *patch) index(east, north float64) int {
	return (int(math.Round(north))+r.side/2)*r.side + int(math.Round(east)) + r.side/2
}

// withRoads marks the samples of a patch that lie on some roads.
func (p *plot) withRoads(r *patch, roads ...*brushes.Brush) *patch {
	r.paved = make([]bool, len(r.samples))
	for _, road := range roads {
		for _, point := range p.course(road, 0) {
			east, north := p.frame.Offset(point)
			for y := math.Ceil(north - road.Radius); y < north+road.Radius; y++ {
				for x := math.Ceil(east - road.Radius); x < east+road.Radius; x++ {
					if math.Hypot(x-east, y-north) < road.Radius-0.3 {
						r.paved[r.index(x, y)] = true
					}
				}
			}
		}
	}
	return r
}

// surface is a patch of which only the surface of some roads is sampled.
func (p *plot) surface(s *ground.Snapshot, roads ...*brushes.Brush) *patch {
	const side = 2*plotReach + 1
	r := p.withRoads(&patch{side: side, step: 1, samples: make([]ground.Sample, side*side)}, roads...)
	var points []terrain.Vec
	for k, paved := range r.paved {
		if paved {
			points = append(points, p.frame.At(r.offset(k)))
		}
	}
	samples := finest(s, points)
	for k, paved := range r.paved {
		if paved {
			r.samples[k], samples = samples[0], samples[1:]
		}
	}
	return r
}

// steepest returns the greatest rise in a metre on the surface of a patch's roads.
func (r *patch) steepest() (rise float64, at [2]float64) {
	return r.worst(func(k, neighbour int) float64 {
		if !r.paved[k] || !r.paved[neighbour] {
			return 0
		}
		return r.samples[k].Height - r.samples[neighbour].Height
	})
}

// wantNoStep requires that the surface of a patch's roads is nowhere much steeper than their grade.
func (r *patch) wantNoStep(t *testing.T, limit float64) {
	t.Helper()
	if step, at := r.steepest(); step > limit || step == 0 {
		t.Errorf("the road's surface steps by %.2f m in a metre at %v", step, at)
	}
}

// wantRamp requires that the steepest part of a patch's roads is a slope and not a step, on a closer look.
func (p *plot) wantRamp(t *testing.T, s *ground.Snapshot, r *patch) {
	t.Helper()
	const parts = 20
	rise, at := r.steepest()
	for _, way := range [][2]float64{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if !r.paved[r.index(at[0]+way[0], at[1]+way[1])] {
			continue
		}
		points := make([]terrain.Vec, parts+1)
		for i := range points {
			points[i] = p.frame.At(at[0]+way[0]*float64(i)/parts, at[1]+way[1]*float64(i)/parts)
		}
		samples := finest(s, points)
		for i := range parts {
			if step := math.Abs(samples[i+1].Height - samples[i].Height); step > 0.05+0.3*rise {
				t.Errorf("the road's surface steps by %.2f m in 5 cm at %v", step, at)
			}
		}
	}
}

// steepestUnwarned is the slope of a tight bend's inner edge at the default grade, and some for rounding.
const steepestUnwarned = 0.32

func wantRandomRoadsToMeet(t *testing.T, p *plot, rng *rand.Rand) {
	first, second := p.randomLine(rng, brushes.Road), p.randomLine(rng, brushes.Road)
	first.Closed = len(first.Path) > 2 && rng.IntN(3) == 0
	p.wantRoadsToMeet(t, rng, first, second)
}

func TestRandomRoadsKeepTheirGradeAndMeetAtOneHeight(t *testing.T) {
	eachRandomPlot(t, 23, wantRandomRoadsToMeet)
}

// In these rounds a road lies on its own surface: at a hooked end, inside a corner, at the knot that closes it, or where
// it turns back.
func TestARoadThatOverlapsItselfHasNoStep(t *testing.T) {
	for shape, rounds := range map[string][]int{
		"sphere": {136, 236, 245}, "ring": {160}, "outside": {178, 233, 340, 387}, "flat": {120, 142, 148, 209, 237, 336}, "earth": {225},
	} {
		for _, round := range rounds {
			t.Run(fmt.Sprint(shape, round), func(t *testing.T) {
				p, rng := randomPlot(shape, round)
				wantRandomRoadsToMeet(t, p, rng)
			})
		}
	}
}

// In a fork, a road lies beside two legs of different heights, of which it may touch either or both.
func TestRandomRoadsInAForkMeetAtOneHeight(t *testing.T) {
	eachRandomPlot(t, 8, func(t *testing.T, p *plot, rng *rand.Rand) {
		spread := 25 + 40*rng.Float64()
		first := p.line(brushes.Road, 3+6*rng.Float64(), [2]float64{-spread, 100}, [2]float64{0, -100}, [2]float64{spread, 100})
		first.Curve = "straight"
		second := p.line(brushes.Road, 3+8*rng.Float64(), [2]float64{20*rng.Float64() - 10, 120}, [2]float64{20*rng.Float64() - 10, 80*rng.Float64() - 90})
		p.wantRoadsToMeet(t, rng, first, second)
	})
}

func (p *plot) wantRoadsToMeet(t *testing.T, rng *rand.Rand, first, second *brushes.Brush) {
	t.Helper()
	first.MaxGrade = 0.04 + 0.08*rng.Float64()
	s := world(t, p.settings, first)
	p.wantGrade(t, s, first, first.MaxGrade)
	before := p.surface(s, first)
	if rise, _ := before.steepest(); rise > 0 || !p.meetsItselfOn(before, first) { // a loop that runs along itself all the way is level
		before.wantNoStep(t, steepestUnwarned)
	}
	wantNoWarning(t, s, first)

	both := world(t, p.settings, first, second)
	after := p.surface(both, first, second)
	if moved, at := before.worst(func(k, _ int) float64 {
		if !before.paved[k] {
			return 0
		}
		return math.Abs(after.samples[k].Height - before.samples[k].Height)
	}); moved > 0.01 {
		t.Errorf("the second road moves the first by %.2f m at %v", moved, at)
	}
	p.wantRamp(t, both, after)
	warnings := both.EarthworkWarnings(second)
	if warnings == nil {
		after.wantNoStep(t, steepestUnwarned)
		p.wantGrade(t, both, second, second.MaxGrade+0.01)
	} else if warnings[0].Key == "max_grade" && p.gradeToMeet(before, second) < 0.9*second.MaxGrade && !p.meetsItselfOn(before, second) {
		wantNoWarning(t, both, second)
	}
}

// gradeToMeet returns the grade that a road needs, if it is level across, to meet the roads of a patch wherever it touches them.
func (p *plot) gradeToMeet(r *patch, road *brushes.Brush) (grade float64) {
	const rounding = 0.15 // metres of height, from taking the nearest sample
	type contact struct{ along, low, high float64 }
	var contacts []contact
	middle, along, reach := p.course(road, 0), 0.0, road.Radius+2
	for i, point := range middle {
		before := middle[max(i-1, 0)]
		along += point.Sub(before).Len()
		frame, c := p.shape.FrameAt(point), contact{along, math.Inf(1), math.Inf(-1)}
		east, north := frame.Offset(middle[min(i+1, len(middle)-1)].Add(point).Sub(before))
		heading, across := math.Atan2(east, north), []terrain.Vec{point}
		for k := range 16 { // only its ends are round
			if sin, cos := math.Sincos(heading + float64(k)*math.Pi/8); k%8 == 4 || i == 0 && k/4%3 != 0 || i == len(middle)-1 && k/4%3 == 0 {
				across = append(across, frame.At(reach*sin, reach*cos))
			}
		}
		for _, at := range across {
			if k := r.index(p.frame.Offset(at)); r.paved[k] {
				c.low, c.high = min(c.low, r.samples[k].Height), max(c.high, r.samples[k].Height)
			}
		}
		if c.low > c.high {
			continue
		}
		for _, earlier := range contacts {
			grade = max(grade, (max(c.low-earlier.high, earlier.low-c.high)-rounding)/(along-earlier.along))
		}
		contacts = append(contacts, c)
	}
	return grade
}

// meetsItselfOn reports whether two legs of a road overlap on a road of a patch, where they cannot be level with each other.
func (p *plot) meetsItselfOn(r *patch, road *brushes.Brush) bool {
	middle := p.course(road, 0)
	for i, point := range middle {
		if !r.paved[r.index(p.frame.Offset(point))] {
			continue
		}
		for k, other := range middle {
			if apart := other.Sub(point).Len(); apart < 2*road.Radius && math.Abs(float64(k-i)) > 2*apart+4 {
				return true
			}
		}
	}
	return false
}
