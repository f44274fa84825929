package drainage

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// channel is a short, straight piece of a river, relative to its tile's middle.
type channel struct {
	from, chord vec32
	// The water stands at the bed, or at floodLevel if that is higher: the level of the lake or the sea.
	bed, bedDelta, floodLevel    float32
	length, halfWidth, discharge float32
}

const (
	// widenedHalfWidth is in post spacings. Every point of a line lies within 0.71 of some post.
	widenedHalfWidth = 0.75
	// shownCatchment is the side, in post spacings, of the least area that a river must drain to be widened.
	shownCatchment = 20
	// shownHalfWidth is in post spacings too. A river so wide shows whatever it drains.
	shownHalfWidth = 0.3
)

// shows reports whether posts so far apart show a river. They leave out those whose valleys are a few posts long.
func (c *Config) shows(halfWidth, discharge, spacing float64) bool {
	return halfWidth >= shownHalfWidth*spacing || discharge >= c.runoff*shownCatchment*shownCatchment*spacing*spacing
}

// ShownSpacing returns the greatest spacing of posts that show a river, from its width and the area that it drains.
func ShownSpacing(width, area float64) float64 {
	return max(width/(2*shownHalfWidth), math.Sqrt(area)/shownCatchment)
}

// ChannelDepth returns the depth of the water in the middle of a river.
func ChannelDepth(halfWidth float64) float64 { return 0.25 + float64(0.35*math.Sqrt(halfWidth)) }

// channelLength returns the longest piece of a river on a level: short enough for its bends, or for that level's posts.
func (c *Config) channelLength(r *reach, level int) float64 {
	length := 2 * float64(r.halfWidth)
	if level < c.finestLevel {
		return max(length, c.cellWidth(level)/(2*minPostsPerCell))
	}
	return min(length, maxReachLength*c.cellWidth(level))
}

// eachChannelPiece visits the pieces of a tile's rivers that are to be kept and show at a spacing.
func (n *Network) eachChannelPiece(t *tile, level int, spacing float64, keep func(*reach, float64) bool, visit func(*reach)) {
	var pieces []reach
	for i := range t.reaches {
		r := &t.reaches[i]
		if r.halfWidth == 0 || r.offshore || !n.shows(float64(r.halfWidth), float64(r.to.discharge), spacing) {
			continue
		}
		pieces = n.appendPieces(pieces[:0], r, n.channelLength(r, level), keep)
		for k := range pieces {
			visit(&pieces[k])
		}
	}
}

func (n *Network) channelsOf(t *tile, level int) (channels []channel) {
	leastSpacing := 0.0
	if level < n.finestLevel {
		leastSpacing = n.cellWidth(level+1) / minPostsPerCell
	}
	cutting := float64(1.3 * n.cellWidth(level))
	if level == 0 { // posts may be cells apart, and rivers are widened to them
		cutting = exact.Clamp(float64(widenedHalfWidth*n.shape.Spacing(0))+n.grid.CellWidth, cutting, n.apron(0))
	}
	keep := func(r *reach, margin float64) bool { return t.bounds.near(r, cutting+margin) }
	n.eachChannelPiece(t, level, leastSpacing, keep, func(r *reach) {
		channels = append(channels, channel{
			from: vector.ToFloat32(r.from.at.Sub(t.bounds.frame.Origin)), chord: vector.ToFloat32(r.chord()),
			bed: r.from.bed, bedDelta: r.to.bed - r.from.bed, floodLevel: max(r.lake, float32(n.sea)),
			length: float32(r.chord().Len()), halfWidth: r.halfWidth, discharge: r.to.discharge,
		})
	})
	return slices.Clip(channels)
}

// riverPoint is what the channels near one point ask of it.
type riverPoint struct {
	// The banks must lie between floor and ceiling.
	floor, ceiling float64
	// nearest is the least distance from a channel's middle, in its half-widths. The rest belong to that channel.
	nearest, level float64
	channel        *channel
	widened        bool
	// shoreLevel is that of the nearest water, for a point on the bank.
	shoreLevel, shoreDistance float64
}

// cutChannels cuts the rivers into a group's ground. Beside each, it cuts the ground down to a bank's slope, and fills
// it up to the water, so the water is held whatever the valley or the base does there.
func (n *Network) cutChannels(b *batch.Batch, t *tile, level int, s *Scratch) {
	g, spacing, cell := &s.group, max(b.Finest, n.postSpacing), n.cellWidth(level)
	var points []riverPoint
	leastErosion := slices.Min(g.erosion[:g.n])
	for i := range t.channels {
		c := &t.channels[i]
		halfWidth := max(float64(c.halfWidth), widenedHalfWidth*spacing)
		// Ground that is not eroded may lie far from the river's level, and needs a wider cutting.
		narrow := min(halfWidth+float64(8*spacing)+float64(0.08*cell), cell)
		if !within(&c.from, &g.centre, g.radius+c.length+float32(halfWidth+exact.Mix(cell, narrow, leastErosion))) ||
			!n.shows(float64(c.halfWidth), float64(c.discharge), b.Finest) {
			continue
		}
		if points == nil {
			points = s.riverPoints[:g.n]
			for k := range points {
				points[k] = riverPoint{floor: math.Inf(-1), ceiling: math.Inf(1), nearest: 1, shoreDistance: 1.5 * spacing, shoreLevel: math.NaN()}
			}
		}
		c.visit(s, points, spacing, halfWidth, narrow, cell, b.Finest > 0 && halfWidth > float64(c.halfWidth))
	}
	for k := range points {
		points[k].write(b, g.indices[k], &g.height[k])
	}
}

func (c *channel) visit(s *Scratch, points []riverPoint, spacing, halfWidth, narrow, wide float64, widened bool) {
	g, chord, from := &s.group, vector.FromFloat32(c.chord), vector.FromFloat32(c.from)
	perSquareLength := 1 / chord.Dot(chord)
	// A bank's post may lie a little downstream of the water's post beside it.
	lift := 0.02 + min(1.5*spacing*math.Abs(float64(c.bedDelta/c.length)), halfWidth)
	for k := range points {
		offset := terrain.Vec{X: float64(s.sums.X[k]), Y: float64(s.sums.Y[k]), Z: float64(s.sums.Z[k])}.Sub(from)
		t := exact.Clamp(offset.Dot(chord)*perSquareLength, 0, 1)
		offset = offset.Sub(chord.Scale(t))
		margin := exact.Mix(wide, narrow, g.erosion[k])
		square := offset.Dot(offset)
		if square >= (halfWidth+margin)*(halfWidth+margin) {
			continue
		}
		p, distance, bed := &points[k], math.Sqrt(square), float64(c.bed)+float64(t*float64(c.bedDelta))
		level, submerged := bed, bed <= float64(c.floodLevel)
		if submerged {
			level = float64(c.floodLevel)
		}
		if distance < p.nearest*halfWidth {
			p.nearest, p.level, p.channel, p.widened = distance/halfWidth, level, c, widened
		}
		bank, height := max(distance-halfWidth, 0), g.height[k]
		if widened && g.erosion[k] == 1 {
			continue
		}
		fade := exact.Smoothstep((bank/margin - 0.3) / 0.7)
		if ceiling := level + lift + float64(bank*(0.4+float64(0.7*min(bank/(4+halfWidth), 1)))); ceiling < height {
			p.ceiling = min(p.ceiling, exact.Mix(ceiling, height, fade))
		}
		if floor := level + lift + min(0.4*bank, 0.25) - float64(0.6*max(bank-float64(2*spacing), 0)); !submerged && floor > min(height, p.ceiling) {
			p.floor = max(p.floor, exact.Mix(floor, min(height, floor), fade))
		}
		if bank < p.shoreDistance && !widened {
			p.shoreDistance, p.shoreLevel = bank, level
		}
	}
}

// write gives the point its final height and its water.
func (p *riverPoint) write(b *batch.Batch, i int, height *float64) {
	// Standing water is the sea or a lake that already covers the point. No bank is built in it.
	standing := math.Inf(-1)
	if water := b.Scalar(batch.Water); len(water) > 0 && water[i] > *height {
		standing = water[i]
	}
	c := p.channel
	if c == nil {
		if *height = min(*height, p.ceiling); p.floor > standing+1 || math.IsInf(standing, -1) {
			*height = max(*height, p.floor)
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
