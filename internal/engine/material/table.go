package material

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/terrain"
)

// part names one of the materials that a biome's table describes.
type part string

const (
	groundPart part = "ground"
	highPart   part = "high"
	beachPart  part = "beach"
	snowPart   part = "snow"
	rockPart   part = "rock"
)

// partsOf lists those that a biome's rules lay, lowest first. Under surfaces there is only the gentle ground, and not even
// that if one of them hides it everywhere.
func partsOf(p *terrain.Planet, b *terrain.Biome) []part {
	if slices.ContainsFunc(b.Surfaces, coversAll) {
		return nil
	}
	parts := []part{groundPart}
	if b.Material.HighColor != nil {
		parts = append(parts, highPart)
	}
	if len(b.Surfaces) > 0 {
		return parts
	}
	if p.Sea() != nil {
		parts = append(parts, beachPart)
	}
	if b.Material.SnowLine != nil {
		parts = append(parts, snowPart)
	}
	return append(parts, rockPart)
}

func coversAll(s terrain.Surface) bool { return s.Opacity == 1 && len(s.Where) == 0 }

func (which part) look(p *terrain.Planet, b *terrain.Biome, albedos *Albedos) Look {
	t, m := &b.Material, terrain.NewGroundMaterial()
	m.Name = b.Name + "/" + string(which)
	for p.MaterialIndex(m.Name) >= 0 {
		m.Name += "'"
	}
	switch which {
	case beachPart:
		m.Color, m.Detail = t.Beach, terrain.SandDetail
	case snowPart:
		m.Color, m.Detail = t.Snow, terrain.SnowDetail
	case rockPart:
		m.Color, m.Detail = t.Rock, terrain.RockDetail
	default:
		if m.Maps.Albedo = albedos.texture(t.AlbedoImage); m.Maps.Albedo != nil {
			m.Size = &t.TextureSize
		} else if m.Color = t.Color; which == highPart {
			m.Color = *t.HighColor
		}
	}
	return lookOf(&m)
}

// table is the rules that a biome's table describes. Their edges are as wide as the band in which a renderer's noise mixes
// both sides, so a weight is the share of the area.
type table struct {
	settings *terrain.Material
	parts    []part
	first    uint16  // the palette index of parts[0]
	sea      float64 // −Inf without one
}

func (t *table) index(which part) (index uint16, has bool) {
	at := slices.Index(t.parts, which)
	return t.first + uint16(at), at >= 0
}

// snowFade is the metres over which snow thins out.
func (t *table) snowFade() float64 {
	return 20 + float64(0.12*min(math.Abs(*t.settings.SnowLine), 4000))
}

// lay shares out what is left of the biome's weight, from the top down.
func (t *table) lay(s *Scratch, ground Ground) {
	beach, hasBeach := t.index(beachPart)
	if rock, has := t.index(rockPart); has {
		t.rockFactor(s)
		s.lay(rock)
	}
	if snow, has := t.index(snowPart); has && t.snowFactor(s) {
		t.keepSnowOffShore(s)
		s.lay(snow)
	}
	if hasBeach && t.beachFactor(s, ground) {
		s.lay(beach)
	}
	if high, has := t.index(highPart); has {
		heights := t.settings.HeightRange
		width := max(heights[1]-heights[0], 0.1)
		kernel.Within(s.n, s.begin(1), s.heights, new(kernel.NewInterval(heights[0]+width, math.Inf(1), width)))
		s.lay(high)
	}
	s.begin(1)
	s.lay(t.first)
}

// above is the interval whose factor rises over a width, and is a half at a value.
func above(value, width float64) *kernel.Interval {
	return new(kernel.NewInterval(value+float64(0.5*width), math.Inf(1), width))
}

// rockEdge is the degrees of slope over which rock takes over.
const rockEdge = 15

func (t *table) rockFactor(s *Scratch) {
	const snowHold = 12 // the degrees by which deep snow clings to steeper ground
	slopes, spreads := s.probe.Slopes()
	if line := t.settings.SnowLine; line != nil {
		depth := batch.Filled(s.other[:0], s.n, -*line/t.snowFade())
		kernel.AddScaled(s.n, depth, s.heights, 1/t.snowFade())
		kernel.Clamp(s.n, depth, 0, 1)
		slopes = append(s.values[:0], slopes...)
		kernel.AddScaled(s.n, slopes, depth, -snowHold)
	}
	if s.probe.Coarse {
		kernel.WithinBlurred(s.n, s.begin(1), slopes, spreads, above(t.settings.RockSlope, rockEdge))
	} else {
		kernel.Within(s.n, s.begin(1), slopes, above(t.settings.RockSlope, rockEdge))
	}
}

// snowFactor reports whether there is any snow. Hollows hold it farther down.
func (t *table) snowFactor(s *Scratch) bool {
	const depthPerConcavity, deepest = 0.55, 0.65 // in fades
	fade, heights := t.snowFade(), s.values[:s.n]
	clear(heights)
	kernel.AddScaled(s.n, heights, s.probe.Laplacian[:], depthPerConcavity*s.spacing*fade)
	kernel.Clamp(s.n, heights, 0, deepest*fade)
	kernel.AddScaled(s.n, heights, s.heights, 1)
	kernel.Within(s.n, s.begin(1), heights, above(*t.settings.SnowLine, fade))
	return condition.AnyPositive(s.factor[:s.n])
}

// keepSnowOffShore turns snow into beach up to twice the beach's height.
func (t *table) keepSnowOffShore(s *Scratch) {
	beach, has := t.index(beachPart)
	if !has {
		return
	}
	snow := append(s.other[:0], s.factor[:s.n]...)
	kernel.Within(s.n, s.factor[:], s.heights, new(kernel.NewInterval(math.Inf(-1), t.sea+float64(2*t.settings.BeachHeight), 0)))
	kernel.AddScaled(s.n, snow, s.factor[:], -1)
	s.lay(beach)
	copy(s.factor[:], snow)
}

// beachFactor reports whether there is any beach, which is also the sea's floor.
func (t *table) beachFactor(s *Scratch, ground Ground) bool {
	const (
		leastEdge        = 0.05 // metres
		floodplainHeight = 20   // metres above the sea, from which no ground counts as a flood plain
	)
	height, widened := t.settings.BeachHeight, s.batch.Scalar(batch.Widened)
	factor := s.begin(1)
	kernel.Within(s.n, factor, s.heights, new(kernel.NewInterval(math.Inf(-1), t.sea+float64(1.35*height)+leastEdge, 0)))
	if !condition.AnyPositive(factor) {
		return false
	}
	for i, h := range s.heights {
		// The bed of a river that a coarse level has widened may lie under the sea, far from any shore.
		if h -= t.sea; len(widened) > 0 && widened[s.from+i] != 0 {
			h = max(h, leastEdge)
		}
		if factor[i] == 0 || h < -leastEdge {
			continue
		}
		// A flood plain is near sea level, but has no beach.
		low := exact.Clamp(2-float64(h*(2.0/floodplainHeight)), 0, 1)
		top := float64(height * (1 - float64(low*ground.Inland(s.batch.Point(s.from+i)))))
		factor[i] *= exact.Smoothstep(0.5 + (top-h)/(float64(0.7*top)+leastEdge))
	}
	return true
}
