package brush

import (
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/terrain"
)

// biomeAction is what a brush does with its biome. The numbers are those of the cache file.
type biomeAction uint8

const (
	biomeNone biomeAction = iota
	biomeReplace
	biomeAdd
	biomeGenerate
	biomeActions
)

// biomePaint is the biome that a brush lays down.
type biomePaint struct {
	action biomeAction
	index  uint8
	masked bool    // the texture applies to the biome too
	amount float64 // paint's strength, or generation's threshold
}

func compileBiomePaint(b *brushes.Brush, planet *terrain.Planet) (biomePaint, error) {
	if b.Biome == "" {
		return biomePaint{}, nil
	}
	index := planet.BiomeIndex(b.Biome)
	if index < 0 {
		return biomePaint{}, fmt.Errorf("a brush uses the biome %q, which planet %q does not have", b.Biome, planet.Name)
	}
	p := biomePaint{biomeReplace, uint8(index), b.TextureMasksBiome, b.BiomeStrength}
	if b.BiomeApplication == "generation" {
		p.action, p.amount = biomeGenerate, b.CellThreshold
	} else if b.BiomeMode == "add" {
		p.action = biomeAdd
	}
	return p, nil
}

func (p *biomePaint) paints() bool { return p.action == biomeReplace || p.action == biomeAdd }

// weight is the influence that paint and generation see.
func (p *biomePaint) weight(c *coverage.Coverage, i int) float64 {
	if p.masked {
		return c.ClampedWeight(i)
	}
	return min(c.Radial[i], 1)
}

func (p *biomePaint) apply(b *block) {
	// Both modes are a mix toward the biome alone: adding k and dividing by 1 + k mixes by k / (1 + k).
	var mixes [batch.BlockSize]float64
	for i := range b.N {
		k := float64(p.weight(&b.Coverage, i) * p.amount)
		if p.action == biomeAdd {
			k /= 1 + k
		}
		mixes[i] = k
	}
	p.mixIn(b, &mixes)
}

// mixIn mixes a block's weights toward the biome alone.
func (p *biomePaint) mixIn(b *block, mixes *[batch.BlockSize]float64) {
	own := b.batch.WeightPlane(p.index)
	mixToward(own, b.batch.Weights, b.from, mixes[:b.N])
}

// mixToward mixes some planes of weights, from an index on, toward one of them alone.
func mixToward(own []float64, planes [][]float64, from int, mixes []float64) {
	for _, plane := range planes {
		plane = plane[from:][:len(mixes)]
		for i, w := range plane {
			// Thousands of strokes would leave subnormal weights, which are very slow to multiply.
			if w *= 1 - mixes[i]; w < 0x1p-200 {
				w = 0
			}
			plane[i] = w
		}
	}
	for i, k := range mixes {
		own[from+i] += k
	}
}

// colorPaint is the vertex colour that a brush lays down.
type colorPaint struct {
	painted, inverted uint8 // a bit for each channel, red lowest
	// values is nil unless a channel is painted. Few brushes paint one, and the time to open a cache follows a
	// primitive's size.
	values *[4]float64
}

func compileColorPaint(b *brushes.Brush, planet *terrain.Planet) (p colorPaint) {
	for c, channel := range [4]*brushes.Channel{b.Color.R, b.Color.G, b.Color.B, b.Color.A} {
		if channel == nil || c == 0 && planet.BiomeIndexInRed {
			continue
		}
		p.painted |= 1 << c
		p.setValue(c, channel.Value)
		if channel.Invert && b.Mask != nil {
			p.inverted |= 1 << c
		}
	}
	return p
}

func (p *colorPaint) setValue(channel int, value float64) {
	if p.values == nil {
		p.values = new([4]float64)
	}
	p.values[channel] = value
}

func (p *colorPaint) paints(channel int) bool { return p.painted>>channel&1 != 0 }

func (p *colorPaint) apply(b *block) {
	for channel := range len(p.values) {
		if !p.paints(channel) {
			continue
		}
		plane, value := b.batch.ColorPlane(channel)[b.from:], p.values[channel]
		for i := range b.N {
			m := b.Mask[i]
			if p.inverted>>channel&1 != 0 {
				m = 1 - m
			}
			plane[i] = exact.Mix(plane[i], value, min(b.Radial[i]*m, 1))
		}
	}
}

// waterPaint is the lake or river that a brush lays down.
type waterPaint struct {
	present bool
	level   float64 // metres, above the path's height
}

// apply sets the water level, also where that is under the ground, so that the water's mesh reaches into the shore.
// A lake whose level is under the ground keeps any earlier water that stands there. A river replaces that too: otherwise
// the lake that feeds it would hang over its banks.
func (p *waterPaint) apply(b *block) {
	water, heights := b.batch.ScalarPlane(batch.Water)[b.from:], b.heights()
	widened := b.batch.Scalar(batch.Widened)
	river := b.primitive.curve != nil && b.primitive.curve.Sloping()
	// Posts that are too far apart for a river would show it as ponds, so a renderer draws it as a line instead.
	narrow := river && b.primitive.drawsRiver() && b.batch.Finest > b.primitive.curve.MaxReach()
	for i, h := range heights {
		level := p.level + b.Height[i]
		if drains := water[i] > h && level <= h; b.Weight(i) > 0 && (river || !drains) {
			if narrow && level > h && !(water[i] > h) {
				widened = b.batch.ScalarPlane(batch.Widened)
				widened[b.from+i] = 1
			} else if len(widened) > 0 {
				widened[b.from+i] = 0
			}
			water[i] = level
		}
	}
}

// lowerRivers takes running water down by as much as a block's ground has fallen from some earlier heights. The water that runs
// on under a shore goes too, or it would be laid bare. Lakes keep their level.
func lowerRivers(b *block, before []float64) {
	water := b.batch.Scalar(batch.Water)
	if len(water) == 0 {
		return
	}
	for i, height := range b.heights() {
		k := b.from + i
		if height < before[i] && (water[k] <= before[i] || earthwork.SampleOf(&b.batch.Ground, k, math.Inf(-1)).Running) {
			water[k] -= before[i] - height
		}
	}
}

// erosionPaint is the drainage's erosion setting, as a geography brush lays it down.
type erosionPaint struct{ value float64 }

func (p *erosionPaint) apply(b *block) {
	values, covered := b.batch.ScalarPlane(batch.Erosion)[b.from:], b.batch.ScalarPlane(batch.ErosionCover)[b.from:]
	for i := range b.N {
		w := b.ClampedWeight(i)
		values[i], covered[i] = exact.Mix(values[i], p.value, w), exact.Mix(covered[i], 1, w)
	}
}
