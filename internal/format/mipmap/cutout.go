package mipmap

import (
	"slices"

	"example.com/planetview/terrain"
)

// smallestCutout is the longer side of a cutout's last mipmap. Fewer texels cannot hold its coverage.
const smallestCutout = 8

// CutoutChain returns the mipmaps of an sRGB texture whose texels are discarded where alpha is below cutoff (0..1).
//
// Averaged alpha would fall below the cutoff, and leaves would vanish with distance. So each level's alpha is scaled until
// the same share of it passes as of the texture (Castaño's coverage-preserving mipmaps). Discarded texels take the colour of
// the visible ones near them, so that filtering gives no dark fringe.
func CutoutChain(t *terrain.Texture, cutoff float64) []*terrain.Texture {
	levels := Chain(&terrain.Texture{Width: t.Width, Height: t.Height, RGBA: slices.Clone(t.RGBA)}, Cutout)
	for k := len(levels) - 2; k >= 0; k-- {
		fillClearTexels(levels[k], levels[k+1])
	}
	for len(levels) > 1 && max(levels[len(levels)-1].Width, levels[len(levels)-1].Height) < smallestCutout {
		levels = levels[:len(levels)-1]
	}
	if coverage := Coverage(t, cutoff); coverage > 0 && cutoff > 0 {
		for _, level := range levels[1:] {
			keepCoverage(level, coverage, cutoff)
		}
	}
	return levels
}

// Coverage returns the share of a texture's texels whose alpha is at least cutoff.
func Coverage(t *terrain.Texture, cutoff float64) float64 {
	passed := 0
	for i := 3; i < len(t.RGBA); i += 4 {
		if float64(t.RGBA[i]) >= 255*cutoff {
			passed++
		}
	}
	return float64(passed) / float64(t.Width*t.Height)
}

// fillClearTexels gives each texel that is wholly clear its colour in the next mipmap.
func fillClearTexels(t, next *terrain.Texture) {
	for y := range t.Height {
		row, nextRow := t.RGBA[4*y*t.Width:], next.RGBA[4*(y*next.Height/t.Height)*next.Width:]
		for x := range t.Width {
			if row[4*x+3] == 0 {
				copy(row[4*x:4*x+3], nextRow[4*(x*next.Width/t.Width):])
			}
		}
	}
}

// keepCoverage scales alpha so that the most opaque texels, a share coverage of them all, are those that reach cutoff.
func keepCoverage(t *terrain.Texture, coverage, cutoff float64) {
	var counts [256]int
	for i := 3; i < len(t.RGBA); i += 4 {
		counts[t.RGBA[i]]++
	}
	// All texels above last pass, and wanted more of those that equal it.
	wanted, last := max(int(coverage*float64(t.Width*t.Height)+0.5), 1), 255
	for ; last > 1 && counts[last] < wanted; last-- {
		wanted -= counts[last]
	}
	// Even stripes or dots average to one alpha, so the texels that equal last are dithered, by the golden ratio.
	const golden, margin = 0.6180339887, 1.3
	share, phase := float64(wanted)/float64(counts[last]), 0.0
	for i := 3; i < len(t.RGBA); i += 4 {
		alpha := int(t.RGBA[i])
		scaled := 255 * cutoff * float64(alpha) / float64(last)
		switch {
		case alpha > last:
			scaled++
		case alpha < last:
		case share >= 1:
			scaled = max(scaled*margin, float64(alpha)) + 1
		default:
			if phase += golden; phase >= 1 {
				phase--
			}
			if phase < share {
				scaled = scaled*margin + 1
			} else {
				scaled /= margin
			}
		}
		t.RGBA[i] = uint8(min(scaled, 255))
	}
}
