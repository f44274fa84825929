package drainage

import (
	"math"
	"slices"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// channel is a short, straight piece of a river or a dry bed, relative to its tile's middle.
type channel struct {
	from, chord vec32
	// The water stands at the bed, or at floodLevel if that is higher: the level of the lake or the sea.
	bed, bedDelta, floodLevel          float32
	length, halfWidth, discharge, area float32
	wet                                bool
}

const (
	// widenedHalfWidth is in post spacings. Every point of a line lies within 0.71 of some post.
	widenedHalfWidth = 0.75
	// shownCatchment is the side, in post spacings, of the least area that a river must drain to be widened.
	shownCatchment = 20
	// shownHalfWidth is in post spacings too. A river so wide shows whatever it drains.
	shownHalfWidth = 0.3
	// maxWidening is the most widths of a river that posts may lie apart and show it. Under even rain none reaches it,
	// but it hides a desert's trickles from orbit, however much they drain.
	maxWidening = 110
)

// shows reports whether posts so far apart show a river. They leave out those whose valleys are a few posts long.
func (c *Config) shows(halfWidth, area, spacing float64) bool {
	return halfWidth >= shownHalfWidth*spacing || area >= shownCatchment*shownCatchment*spacing*spacing && 2*maxWidening*halfWidth >= spacing
}

// ShownSpacing returns the greatest spacing of posts that show a river, from its width and the area that it drains.
func ShownSpacing(width, area float64) float64 {
	return max(width/(2*shownHalfWidth), min(math.Sqrt(area)/shownCatchment, maxWidening*width))
}

// ChannelDepth returns the depth of the water in the middle of a river.
func ChannelDepth(halfWidth float64) float64 { return 0.25 + float64(0.35*math.Sqrt(halfWidth)) }

// leastSpacing rounds a spacing down to the least for which a level's tiles list the same channels. The finest level
// serves many spacings, so its tiles have two lists: one for near, and one for far.
func (c *Config) leastSpacing(level int, spacing float64) float64 {
	if level < c.finestLevel {
		return c.cellWidth(level+1) / minPostsPerCell
	}
	if far := c.cellWidth(level) / 16; spacing >= far {
		return far
	}
	return 0
}

// channelLength returns the longest piece of a river on a level: short enough for its bends, or for posts so far apart.
func (c *Config) channelLength(r *reach, level int, spacing float64) float64 {
	length := max(2*float64(r.halfWidth), c.leastSpacing(level, spacing))
	if level < c.finestLevel {
		return length
	}
	return min(length, maxReachLength*c.cellWidth(level))
}

// eachChannelPiece visits the pieces that are wanted and show at a spacing, of those of a tile's rivers that are chosen.
func (n *Network) eachChannelPiece(t *tile, level int, spacing float64, wanted *clip, chosen func(*reach) bool, visit func(*reach)) {
	buffer := reachBuffers.Get().(*[]reach)
	pieces := *buffer
	defer func() { *buffer = pieces; reachBuffers.Put(buffer) }()
	for _, r := range t.streams {
		if !n.shows(float64(r.halfWidth), float64(r.to.area), spacing) || !chosen(r) {
			continue
		}
		pieces = n.appendPieces(pieces[:0], r, n.channelLength(r, level, spacing), wanted)
		spring := level == n.finestLevel && r.source && len(pieces) > 0 && !t.feeds(r)
		for k := range pieces {
			piece := &pieces[k]
			if spring { // it starts as narrow as a stream can be
				along := min(piece.from.at.Sub(r.from.at).Len()/r.chord().Len(), 1)
				piece.halfWidth = float32(exact.Mix(n.halfWidth(n.minDischarge), float64(r.halfWidth), along))
			}
			if n.shows(float64(piece.halfWidth), float64(piece.to.area), spacing) {
				visit(piece)
			}
		}
	}
}

// feeds reports whether some stream of a tile runs into the start of a reach.
func (t *tile) feeds(r *reach) bool {
	return slices.ContainsFunc(t.streams, func(donor *reach) bool { return donor.to.at == r.from.at })
}

// channelsOf returns the channels of a tile that posts so far apart may show.
func (n *Network) channelsOf(cache *TileCache, id tileID, t *tile, spacing float64) []channel {
	spacing = n.leastSpacing(id.level, spacing)
	list := &t.channels[int(kernel.Flag(spacing > 0))]
	list.once.Do(func() {
		list.channels = n.listChannels(t, id.level, spacing)
		t.grow(cache, id, cap(list.channels)*int(unsafe.Sizeof(channel{})))
	})
	return list.channels
}

func (n *Network) listChannels(t *tile, level int, spacing float64) (channels []channel) {
	margin := float64(1.3 * n.cellWidth(level))
	if level == 0 { // posts may be cells apart, and rivers are widened to them
		margin = exact.Clamp(float64(widenedHalfWidth*n.shape.Spacing(0))+n.grid.CellWidth, margin, n.apron(0))
	}
	n.eachChannelPiece(t, level, spacing, &clip{tile: &t.bounds, margin: margin}, func(*reach) bool { return true }, func(r *reach) {
		channels = append(channels, channel{
			from: vector.ToFloat32(r.from.at.Sub(t.bounds.frame.Origin)), chord: vector.ToFloat32(r.chord()),
			bed: r.from.bed, bedDelta: r.to.bed - r.from.bed, floodLevel: max(r.lake, float32(n.sea)),
			length: float32(r.chord().Len()), halfWidth: r.halfWidth, discharge: r.to.discharge, area: r.to.area, wet: r.wet,
		})
	})
	return slices.Clone(channels)
}

// riverPoint is what the channels near one point ask of it.
type riverPoint struct {
	// The banks must lie between these heights.
	lowest, highest float64
	// nearest is the least distance from a channel's middle, in its half-widths. The rest belong to that channel.
	nearest, level float64
	channel        *channel
	widened        bool
	// shoreLevel is that of the nearest water, for a point on the bank.
	shoreLevel, shoreDistance float64
}

// channelsNear appends the channels that show at a spacing, and may cut ground in a ball.
func (c *Config) channelsNear(dst []*channel, channels []channel, level int, spacing float64, centre vec32, radius float32) []*channel {
	radius += float32(float64(widenedHalfWidth*max(spacing, c.postSpacing)) + c.cellWidth(level))
	for i := range channels {
		ch := &channels[i]
		if within(&ch.from, &centre, radius+ch.length+ch.halfWidth) && c.shows(float64(ch.halfWidth), float64(ch.area), spacing) {
			dst = append(dst, ch)
		}
	}
	return dst
}

// cutting is how a channel is cut on one level.
type cutting struct {
	*channel
	spacing, halfWidth float64
	// The banks are shaped for narrow metres in eroded ground, and for wide in ground that is not, which may lie far
	// from the river's level.
	narrow, wide float64
	widened      bool
}

// cutChannels cuts the rivers into a group's ground. Beside each, it cuts the ground down to a bank's slope, and fills
// it up to the water, so the water is held whatever the valley or the base does there. A dry bed is level with the
// foot of its banks, so that it does not breach those of a river that it joins.
func (n *Network) cutChannels(b *batch.Batch, used *batchTile, s *Scratch) {
	if len(used.channels) == 0 {
		return
	}
	g, points := &s.group, s.riverPoints[:0]
	cut := cutting{spacing: max(b.Finest, n.postSpacing), wide: n.cellWidth(used.id.level)}
	leastHalfWidth, leastErosion := float64(widenedHalfWidth*cut.spacing), slices.Min(g.erosion[:g.n])
	leastMargin := float64(8*cut.spacing) + float64(0.04*cut.wide)
	farthest := g.radius + float32(1.001*(leastHalfWidth+exact.Mix(cut.wide, min(leastHalfWidth+leastMargin, cut.wide), leastErosion)))
	for _, ch := range used.channels {
		if !within(&ch.from, &g.centre, farthest+ch.length+float32(2.002*ch.halfWidth)) { // most are ruled out before their extent is known
			continue
		}
		cut.channel = ch
		if cut.halfWidth, cut.widened = float64(cut.channel.halfWidth), false; cut.halfWidth < leastHalfWidth {
			cut.halfWidth, cut.widened = leastHalfWidth, b.Finest > 0
		}
		if cut.widened && !cut.wet { // only water needs to be unbroken
			continue
		}
		if cut.narrow = cut.halfWidth + leastMargin; cut.narrow > cut.wide {
			cut.narrow = cut.wide
		}
		extent := cut.halfWidth
		if !cut.widened || leastErosion < 1 {
			extent += exact.Mix(cut.wide, cut.narrow, leastErosion)
		}
		if !within(&cut.from, &g.centre, g.radius+cut.length+float32(extent)) {
			continue
		}
		for len(points) < g.n {
			points = append(points, riverPoint{lowest: math.Inf(-1), highest: math.Inf(1), nearest: 1, shoreDistance: 1.5 * cut.spacing, shoreLevel: math.NaN()})
		}
		cut.visit(s, points, extent)
	}
	for k := range points {
		points[k].highest = max(points[k].highest, g.sill[k])
		points[k].write(b, g.indices[k], &g.height[k])
	}
}

// visit notes what a channel asks of the points within a distance of it.
func (c *cutting) visit(s *Scratch, points []riverPoint, extent float64) {
	g, chord, from := &s.group, vector.FromFloat32(c.chord), vector.FromFloat32(c.from)
	perSquareLength, halfWidth := 1/chord.Dot(chord), c.halfWidth
	// A bank's post may lie a little downstream of the water's post beside it.
	lift := 0.02 + min(1.3*c.spacing*math.Abs(float64(c.bedDelta/c.length)), 4*halfWidth)
	middle, radius := vector.ToFloat32(from.Add(chord.Scale(0.5))), float32(1.001*(float64(0.5*float64(c.length))+extent))
	for k := range points {
		if !within(&vec32{s.sums.X[k], s.sums.Y[k], s.sums.Z[k]}, &middle, radius) {
			continue
		}
		offset := terrain.Vec{X: float64(s.sums.X[k]), Y: float64(s.sums.Y[k]), Z: float64(s.sums.Z[k])}.Sub(from)
		along := float64(offset.Dot(chord) * perSquareLength)
		t := exact.Clamp(along, 0, 1)
		offset = offset.Sub(chord.Scale(t))
		square := offset.Dot(offset)
		if square >= extent*extent {
			continue
		}
		p, distance, bed := &points[k], math.Sqrt(square), float64(c.bed)+float64(t*float64(c.bedDelta))
		level := bed
		if bed < float64(c.floodLevel) {
			level = float64(c.floodLevel)
		}
		if c.wet && distance < p.nearest*halfWidth {
			p.nearest, p.level, p.channel, p.widened = distance/halfWidth, level, c.channel, c.widened
		}
		bank, height, margin := distance-halfWidth, g.height[k], exact.Mix(c.wide, c.narrow, g.erosion[k])
		if bank < 0 {
			bank = 0
		}
		if bank >= margin || c.widened && g.erosion[k] == 1 {
			continue
		}
		if bank < p.shoreDistance && !c.widened && c.wet {
			p.shoreDistance, p.shoreLevel = bank, level
		}
		const gentlestBank, steepestBank, backSlope = 0.4, 1.1, 0.35
		top, above := level+lift, height-level-lift
		if above > gentlestBank*bank {
			if highest := top + float64(bank*exact.Mix(gentlestBank, steepestBank, min(bank/(4+halfWidth), 1))); highest < height {
				p.highest = min(p.highest, exact.Mix(highest, height, bankFade(bank/margin)))
			}
		}
		// Downstream of the piece the bank falls as the water does, or a steep stream would run between levees.
		if c.wet && c.bed > c.floodLevel {
			lowest := bed + lift + min(gentlestBank*bank, 0.25) - float64(backSlope*max(bank-float64(1.5*c.spacing), 0)) + float64(max(along-1, 0)*float64(c.bedDelta))
			p.lowest = max(p.lowest, exact.Mix(lowest, min(height, lowest), bankFade(bank/margin)))
		}
	}
}

// bankFade runs from 0 where a bank has its own shape, to 1 at the end of the margin.
func bankFade(fraction float64) float64 { return exact.Smoothstep((fraction - 0.3) / 0.7) }

// write gives the point its final height and its water.
func (p *riverPoint) write(b *batch.Batch, i int, height *float64) {
	// Standing water is the sea or a lake that already covers the point. No bank is built in it.
	standing := math.Inf(-1)
	if water := b.Scalar(batch.Water); len(water) > 0 && water[i] > *height {
		standing = water[i]
	}
	c := p.channel
	if c == nil {
		if *height = min(*height, p.highest); p.lowest > standing+1 || math.IsInf(standing, -1) {
			*height = max(*height, p.lowest)
		}
		if p.shoreLevel < *height && standing < *height { // the water's mesh runs on under the bank
			b.ScalarPlane(batch.Water)[i] = p.shoreLevel
		}
		return
	}
	submerged := p.level <= float64(c.floodLevel)
	depth := ChannelDepth(float64(c.halfWidth))
	wasWet := *height < p.level && submerged
	// The middle is flat, so that the posts of a narrow channel make no pits.
	*height = min(*height, p.level-0.02-float64(depth*min(1.6*(1-float64(p.nearest*p.nearest)), 1)))
	b.ScalarPlane(batch.Water)[i] = max(p.level, standing)
	if !wasWet {
		b.ScalarPlane(batch.Discharge)[i] = float64(c.discharge)
		if p.widened {
			b.ScalarPlane(batch.Widened)[i] = 1
		}
	}
}
