package render

import (
	"math"
	"slices"
	"time"
)

// renderScale is a resolution at which a moving picture may be drawn, and the longest frame that it is kept for.
type renderScale struct {
	scale float64
	limit time.Duration
}

// renderScales lists them, the sharpest first. The coarser a picture is, the slower it must be to give up more.
var renderScales = []renderScale{
	{1, 20 * time.Millisecond}, {0.75, 25 * time.Millisecond}, {0.5, 50 * time.Millisecond},
	{0.375, 90 * time.Millisecond}, {0.25, math.MaxInt64},
}

const (
	halfScale = 2 // its index in renderScales

	pacerWindow  = 5   // frames whose median decides
	firstWait    = 30  // frames before a sharper scale is tried
	longestWait  = 2e3 // the same, after several tries have failed
	provenFrames = 120 // a try that lasts so long has succeeded
)

// pacer chooses the render scale from the measured cost of frames (dynamic resolution). It falls as soon as frames are
// slow. It rises only with time to spare, and waits four times as long after each rise that it had to take back.
type pacer struct {
	level, coarsest int             // indices into renderScales
	costs           []time.Duration // of the last few frames at this level
	frames          int             // measured at this level
	wait            int             // frames before it may rise
	rose            bool            // it came to this level from a coarser one, and has not yet proved it
}

func newPacer(level, coarsest int) *pacer {
	return &pacer{level: level, coarsest: coarsest, wait: firstWait}
}

func (p *pacer) scale() float64 { return renderScales[p.level].scale }

// median returns the typical cost of a frame at this level, if enough have been measured.
func (p *pacer) median() (cost time.Duration, known bool) {
	if len(p.costs) < pacerWindow {
		return 0, false
	}
	return slices.Sorted(slices.Values(p.costs))[pacerWindow/2], true
}

// record takes the cost of a frame that was drawn at a scale.
func (p *pacer) record(scale float64, cost time.Duration) {
	if scale != p.scale() {
		return
	}
	p.costs = append(p.costs[max(len(p.costs)+1-pacerWindow, 0):], cost)
	if p.frames++; p.rose && p.frames == provenFrames {
		p.rose, p.wait = false, firstWait
	}
	median, known := p.median()
	limit := renderScales[p.level].limit
	farTooSlow := len(p.costs) >= 2 && slices.Min(p.costs[len(p.costs)-2:])/3 > limit
	switch {
	case p.level < p.coarsest && (farTooSlow || known && median > limit):
		if p.rose {
			p.wait = min(4*p.wait, longestWait)
		}
		p.moveTo(p.level + 1)
	case p.level > 0 && p.frames >= p.wait && median < renderScales[p.level-1].limit*3/4:
		p.moveTo(p.level - 1)
	}
}

func (p *pacer) moveTo(level int) {
	p.level, p.rose, p.costs, p.frames = level, level < p.level, nil, 0
}

// pacing holds a pacer for each kind of picture, and chooses the quality from what they have measured.
type pacing struct {
	firstLevel int // where a pacer starts
	pacers     map[pictureKind]*pacer
	// tooSlowAt is the pixels of the viewport at which a quality was given up, or 0 if it cannot be drawn at all.
	tooSlowAt map[Quality]int
}

type pictureKind struct {
	quality Quality
	lit     bool
}

func newPacing() *pacing {
	return &pacing{pacers: map[pictureKind]*pacer{}, tooSlowAt: map[Quality]int{}}
}

func (p *pacing) of(o *Options) *pacer {
	kind := pictureKind{o.Quality, o.View == Lit}
	if p.pacers[kind] == nil {
		coarsest := len(renderScales) - 1
		if !kind.lit { // fine lines must stay legible
			coarsest = halfScale
		}
		p.pacers[kind] = newPacer(min(p.firstLevel, coarsest), coarsest)
	}
	return p.pacers[kind]
}

// suggest returns the next lower quality if the lit view needs half scale or less, and the next higher if it has several
// times the speed that it needs. One that was given up returns only in a much smaller viewport.
func (p *pacing) suggest(q Quality, pixels int) Quality {
	const spare = 4
	measured, all := p.of(&Options{Quality: q, View: Lit}), Qualities()
	median, known := measured.median()
	switch at := slices.Index(all, q); {
	case at > 0 && measured.level >= halfScale && (known || measured.level > p.firstLevel):
		p.tooSlowAt[q] = pixels
		delete(p.pacers, pictureKind{q, true})
		return all[at-1]
	case at+1 < len(all) && measured.level == 0 && measured.frames >= provenFrames && median < renderScales[0].limit/spare:
		if limit, gaveUp := p.tooSlowAt[all[at+1]]; !gaveUp || 2*pixels <= limit {
			return all[at+1]
		}
	}
	return q
}
