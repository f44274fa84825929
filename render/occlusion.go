//go:build cgo

package render

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/stream"
)

const (
	horizonAzimuths  = 2048 // a power of two
	azimuthStep      = 2 * math.Pi / horizonAzimuths
	maxBlockAzimuths = horizonAzimuths / 8 // a block that spans more is too near to bound by its corners
)

// occlusionCuller finds the blocks that nearer ground hides, with an occlusion horizon. The ground of a sphere or disc
// has no overhangs, so a ray that passes under any of it has already hit it. Sweeping front to back, the horizon keeps
// for each azimuth the steepest slope known to be blocked; a block wholly below it is occluded.
type occlusionCuller struct {
	horizon [horizonAzimuths]float64
	blocks  []projectedBlock // scratch, like byNear and byFar
	byNear  []*projectedBlock
	byFar   []*projectedBlock
}

// projectedBlock is a block in the camera's azimuths and slopes. A slope is rise over horizontal distance.
type projectedBlock struct {
	buffer      stream.Buffer
	index       int
	azimuths    [4]float64 // of its corners, in units of azimuthStep; they do not wrap
	lowerSlopes [4]float64 // slopes to the corners of a patch that lies under all of it
	upperSlope  float64    // a slope that passes over all of it
	near, far   float64    // monotonic in the distance along the smooth surface; only for ordering
	left, right float64    // the least and greatest azimuths
}

// occludedBlocks returns the occluded blocks of each of a world's chunks. It ignores cutouts, through which they may
// still show.
func (culler *occlusionCuller) occludedBlocks(w *world, m *meshStore) map[stream.Buffer]blockSet {
	if !shapes.Of(w.Shape).Curvature().Isotropic() || w.dissolving() || !culler.project(w, m) {
		return nil
	}
	culler.byNear, culler.byFar = culler.byNear[:0], culler.byFar[:0]
	for i := range culler.blocks {
		culler.byNear, culler.byFar = append(culler.byNear, &culler.blocks[i]), append(culler.byFar, &culler.blocks[i])
	}
	slices.SortFunc(culler.byNear, func(a, b *projectedBlock) int { return cmp.Compare(a.near, b.near) })
	slices.SortFunc(culler.byFar, func(a, b *projectedBlock) int { return cmp.Compare(a.far, b.far) })
	for i := range culler.horizon {
		culler.horizon[i] = math.Inf(-1)
	}
	hidden, passed := map[stream.Buffer]blockSet{}, culler.byFar
	for _, o := range culler.byNear {
		for ; len(passed) > 0 && passed[0].far < o.near; passed = passed[1:] {
			culler.addOccluder(passed[0])
		}
		if culler.occludes(o) {
			hidden[o.buffer] |= 1 << o.index
		}
	}
	return hidden
}

// project fills s.blocks. It reports false if the camera is under the mesh, as it may be until finer chunks arrive.
func (culler *occlusionCuller) project(w *world, m *meshStore) bool {
	culler.blocks = culler.blocks[:0]
	east, north := orthonormalBasis(w.up)
	for i := range w.Chunks {
		d := &w.Chunks[i]
		if d.Hidden {
			continue
		}
		blocks, origin := m.byHandle[d.Buffer].blocks, d.Origin.Sub(w.cameraPos)
		if blocks == nil {
			continue
		}
		for k := range blocks.balls {
			b, bounds := &blocks.patches[k], &blocks.balls[k]
			// The ground bulges between the corners, and its posts are not quite evenly spaced.
			tolerance := maxMorphOffset(d) + 2*bounds.Radius*bounds.Radius/w.Shape.Radius()
			o := projectedBlock{buffer: d.Buffer, index: k, upperSlope: math.Inf(-1), near: math.Inf(1)}
			for c, corner := range b.corners {
				p := corner.Add(origin)
				x, y, z := p.Dot(east), p.Dot(north), p.Dot(w.up)
				horizontal, fromCenter := math.Sqrt(x*x+y*y)+1e-9, 1+w.curvature*(z+w.cameraHeight)
				// The local vertical tilts away from the camera's by the angle between them at the world's centre.
				radial := math.Sqrt(fromCenter*fromCenter + horizontal*horizontal*w.curvature*w.curvature)
				sin, cos := horizontal*w.curvature/radial, fromCenter/radial
				slope := func(lift float64) float64 { return (z + lift*cos) / max(horizontal+lift*sin, 1e-9) }
				distance := horizontal / (radial + fromCenter + 1e-9)

				o.azimuths[c] = math.Atan2(y, x) / azimuthStep
				o.azimuths[c] -= horizonAzimuths * math.Round((o.azimuths[c]-o.azimuths[0])/horizonAzimuths)
				o.lowerSlopes[c], o.upperSlope = slope(-b.below-tolerance), max(o.upperSlope, slope(b.above+tolerance))
				o.near, o.far = min(o.near, distance), max(o.far, distance)
			}
			o.left, o.right = slices.Min(o.azimuths[:]), slices.Max(o.azimuths[:])
			if o.right-o.left > horizonAzimuths/2 && slices.Min(o.lowerSlopes[:]) > 0 {
				return false
			}
			if o.right-o.left < maxBlockAzimuths {
				o.widenToEdges()
				culler.blocks = append(culler.blocks, o)
			}
		}
	}
	return true
}

// widenToEdges makes the bounds from a block's corners hold along its edges, whose middles are nearer. The upper slope
// also allows for a notch between two of the horizon's azimuths.
func (o *projectedBlock) widenToEdges() {
	span := (o.right - o.left) * azimuthStep
	bulge := span * span / 6
	steepest := max(math.Abs(slices.Min(o.lowerSlopes[:])), math.Abs(slices.Max(o.lowerSlopes[:])))
	for c := range o.lowerSlopes {
		o.lowerSlopes[c] -= bulge * steepest
	}
	o.upperSlope += bulge*math.Abs(o.upperSlope) + azimuthStep
	o.near *= 1 - bulge
}

// addOccluder raises the horizon to the edges of the patch under a block.
func (culler *occlusionCuller) addOccluder(o *projectedBlock) {
	for from := range 4 {
		to := (from + 1) % 4
		if o.azimuths[from] > o.azimuths[to] {
			from, to = to, from
		}
		gradient := (o.lowerSlopes[to] - o.lowerSlopes[from]) / (o.azimuths[to] - o.azimuths[from])
		for i := int(math.Ceil(o.azimuths[from])); float64(i) < o.azimuths[to]; i++ {
			slope := o.lowerSlopes[from] + gradient*(float64(i)-o.azimuths[from])
			if at := &culler.horizon[i&(horizonAzimuths-1)]; slope > *at {
				*at = slope
			}
		}
	}
}

// occludes reports whether a block lies below the horizon at every azimuth that it spans.
func (culler *occlusionCuller) occludes(o *projectedBlock) bool {
	for i := int(math.Floor(o.left)); float64(i) < o.right+1; i++ {
		if !(o.upperSlope < culler.horizon[i&(horizonAzimuths-1)]) {
			return false
		}
	}
	return true
}
