package condition

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// interval is the values whose factor is 1, and how far beyond each end the factor falls to 0. An end that no value of the
// measure can pass is infinite.
type interval struct {
	low, high, lowFade, highFade float64
}

func newInterval(s *terrain.Condition, m measure, scale float64, shape *terrain.Shape, edges Edges) interval {
	v := interval{s.Range[0], s.Range[1], s.Fade, s.Fade}
	if s.By == terrain.ByAspect && v.high < v.low {
		v.high += float64(360 * math.Ceil((v.low-v.high)/360))
	}
	if v.low <= m.least {
		v.low = math.Inf(-1)
	}
	if v.high >= m.most {
		v.high = math.Inf(1)
	}
	if edges == HardEdges || s.By == terrain.ByAspect && v.high-v.low >= 360 {
		return v
	}
	// Each end moves inward as its fade widens, which keeps the value at which the factor is ½.
	widest := 0.5 * (v.high - v.low)
	soften := func(end, fade *float64, inward float64) {
		if width := min(m.softness(math.Abs(*end), scale, shape), widest); width > *fade && !math.IsInf(*end, 0) {
			*end, *fade = *end+float64(inward*(width-*fade)), width
		}
	}
	soften(&v.low, &v.lowFade, 0.5)
	soften(&v.high, &v.highFade, -0.5)
	return v
}

// lastEdge returns the value above which the factor no longer changes, for a measure that is never negative.
func (v *interval) lastEdge() float64 {
	if v.high < openEnd {
		return max(v.high+v.highFade, 0)
	}
	return max(v.low, 0)
}

// openEnd is what a file's inf is read as.
const openEnd = 1e15

// at is the formula of terrain.Condition.
func (v *interval) at(value float64) float64 {
	switch {
	case value < v.low:
		return exact.SmoothstepOver(value-v.low+v.lowFade, v.lowFade)
	case value > v.high:
		return exact.SmoothstepOver(v.high+v.highFade-value, v.highFade)
	}
	return 1
}

// blurred approximates the mean of at over values with a mean and a standard deviation, which is above 0. A smoothstep
// over a width is the integral of a distribution whose variance is the width's square over 20, and variances add.
func (v *interval) blurred(mean, deviation float64) float64 {
	past := func(edge, fade float64) float64 {
		return exact.Smoothstep(0.5 + (mean-edge)/math.Sqrt(float64(fade*fade)+float64(20*deviation*deviation)))
	}
	return max(past(v.low-float64(0.5*v.lowFade), v.lowFade)-past(v.high+float64(0.5*v.highFade), v.highFade), 0)
}
