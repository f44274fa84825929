package ground

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// survey is a search for a planet's highest and lowest ground. Adding up amplitudes would give a bound several times
// too large, so the ground is sampled and the best finds are climbed.
type survey struct {
	revision        uint64
	summits, depths []find // best first
}

// find is a sampled point. Its score is its height, or in a search for depths minus that.
type find struct {
	point terrain.Vec
	score float64
	slack float64 // how far away a better point may hide
}

const (
	surveyColumns, surveyRows = 160, 96
	findsKept                 = 24
	patchSide                 = 8
	// surveyMargin allows for a peak between the samples.
	surveyMargin = 0.1
)

// HeightRange returns bounds on the ground's height, within about a quarter. They are estimated from samples, with a
// margin. The first call on a snapshot takes some milliseconds.
func (s *Snapshot) HeightRange() (low, high float64) {
	s.surveying.Do(func() {
		if !s.resurvey(s.memo.survey.Load()) {
			s.surveyAll()
		}
		s.heights.revision = s.Revision()
		s.memo.survey.Store(s.heights)
	})
	widen := func(f find) float64 { return f.score + float64(math.Abs(f.score)*surveyMargin) }
	floor, ceiling := s.Shape().HeightLimits()
	return max(0-widen(s.heights.depths[0]), floor), min(widen(s.heights.summits[0]), ceiling)
}

func (s *Snapshot) surveyAll() {
	shape := s.Shape()
	points := make([]terrain.Vec, 0, surveyColumns*surveyRows)
	for _, k := range gridOrder(surveyColumns, cap(points)) {
		points = append(points, shape.Scatter((float64(k%surveyColumns)+0.5)/surveyColumns, (float64(k/surveyColumns)+0.5)/surveyRows))
	}
	finds := s.probe(points, math.Sqrt(shape.Area()/float64(len(points))))
	const patched, probed = 128, 4096
	for i, ball := range s.brushes().Boldest(probed) {
		if i < patched {
			finds = append(finds, s.probePatch(ball)...)
		} else {
			finds = append(finds, s.probe([]terrain.Vec{ball.Center}, ball.Radius)...)
		}
	}
	s.heights.summits, s.heights.depths = s.climb(finds, 1, findsKept), s.climb(finds, -1, findsKept/2)
}

// resurvey searches only where the ground changed since an earlier survey. It fails if all the best finds lay there,
// since the next best may be anywhere.
func (s *Snapshot) resurvey(earlier *survey) bool {
	const mostRegions, climbed = 64, 2
	if earlier == nil {
		return false
	}
	changes := s.ChangesSince(earlier.revision)
	if changes.Everything || len(changes.Regions) > mostRegions {
		return false
	}
	var finds []find
	for _, ball := range changes.Regions {
		finds = append(finds, s.probePatch(ball)...)
	}
	merge := func(old []find, sign float64) []find {
		kept := slices.DeleteFunc(slices.Clone(old), func(f find) bool { return changes.Touches(terrain.Ball{Center: f.point}) })
		if len(kept) == 0 {
			return nil
		}
		return best(append(kept, s.climb(finds, sign, climbed)...), findsKept)
	}
	s.heights.summits, s.heights.depths = merge(earlier.summits, 1), merge(earlier.depths, -1)
	return s.heights.summits != nil && s.heights.depths != nil
}

func (s *Snapshot) probe(points []terrain.Vec, slack float64) []find {
	samples := make([]Sample, len(points))
	s.SamplePoints(points, s.Shape().MaxLevel(), samples)
	finds := make([]find, 0, len(points))
	for i, point := range points {
		if s.Shape().Contains(point) {
			finds = append(finds, find{point, samples[i].Height, slack})
		}
	}
	return finds
}

// probePatch samples a grid over a ball, its centre included.
func (s *Snapshot) probePatch(b terrain.Ball) []find {
	center, _ := s.Shape().Drop(b.Center)
	frame, step := s.Shape().FrameAt(center), b.Radius/(patchSide/2)
	points := make([]terrain.Vec, patchSide*patchSide)
	for k := range points {
		points[k] = frame.At(float64(k%patchSide-patchSide/2)*step, float64(k/patchSide-patchSide/2)*step)
	}
	return s.probe(points, step)
}

// climb follows the best few finds uphill, or downhill for a sign of −1, in ever smaller patches.
func (s *Snapshot) climb(finds []find, sign float64, count int) []find {
	const rounds = 4
	signed := func(finds []find) []find {
		for i := range finds {
			finds[i].score *= sign
		}
		return finds
	}
	climbed := best(signed(slices.Clone(finds)), count)
	for i, f := range climbed {
		for range rounds {
			patch := signed(s.probePatch(terrain.Ball{Center: f.point, Radius: 1.5 * f.slack}))
			f.slack *= 1.5 / (patchSide / 2)
			f = slices.MaxFunc(append(patch, f), func(a, b find) int { return cmp.Compare(a.score, b.score) })
		}
		climbed[i] = f
	}
	return best(climbed, count)
}

// best returns the highest scores, best first.
func best(finds []find, count int) []find {
	kept := make([]find, 0, count+1)
	for _, f := range finds {
		at := len(kept)
		for at > 0 && f.score > kept[at-1].score {
			at--
		}
		if at < count {
			kept = slices.Insert(kept, at, f)
			kept = kept[:min(len(kept), count)]
		}
	}
	return kept
}
