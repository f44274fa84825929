package worldmap

import (
	"image"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// sampleGrid is one snapshot's ground sample at each pixel of a map. It is immutable.
type sampleGrid struct {
	projection
	snapshot      *ground.Snapshot
	width, height int
	samples       []ground.Sample
	rivers        []float32 // their opacity at each pixel, or nil
}

// Pixels in a map. The draft size is used while a drag changes the whole planet.
const (
	fullPixels  = 512 * 256
	draftPixels = 160 * 80
)

const tileSide = 16

// newSampleGrid samples a snapshot. Given a previous grid of the same planet, which may be nil, it resamples only the
// tiles in the dirty regions.
func newSampleGrid(snapshot *ground.Snapshot, pixels int, previous *sampleGrid) *sampleGrid {
	s := &sampleGrid{projection: newProjection(snapshot.Shape()), snapshot: snapshot}
	s.height = int(math.Sqrt(float64(pixels) / s.aspect()))
	s.width = int(float64(s.height) * s.aspect())
	changes := ground.Changes{Everything: true}
	if previous != nil && previous.width == s.width && previous.height == s.height {
		changes, s.samples, s.rivers = snapshot.ChangesSince(previous.snapshot.Revision()), slices.Clone(previous.samples), previous.rivers
	} else {
		s.samples = make([]ground.Sample, s.width*s.height)
	}
	if !changes.Everything && len(changes.Regions) == 0 {
		return s
	}
	whole := image.Rect(0, 0, s.width, s.height)
	for y := 0; y < s.height; y += tileSide {
		for x := 0; x < s.width; x += tileSide {
			if tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(whole); changes.Touches(s.bounds(tile)) {
				s.sample(tile)
			}
		}
	}
	if changes.Everything { // as it is whenever a bake of the drainage lands
		s.rivers = s.traceRivers()
	}
	return s
}

func (s *sampleGrid) pixelUV(x, y int) uv {
	return uv{(float64(x) + 0.5) / float64(s.width), (float64(y) + 0.5) / float64(s.height)}
}

// bounds returns a tile's bounding sphere. Its corners are the farthest points from its centre.
func (s *sampleGrid) bounds(tile image.Rectangle) terrain.Ball {
	b := terrain.Ball{Center: s.point(s.pixelUV((tile.Min.X+tile.Max.X)/2, (tile.Min.Y+tile.Max.Y)/2))}
	for _, x := range []int{tile.Min.X, tile.Max.X - 1} {
		for _, y := range []int{tile.Min.Y, tile.Max.Y - 1} {
			b.Radius = max(b.Radius, s.point(s.pixelUV(x, y)).Sub(b.Center).Len())
		}
	}
	return b
}

func (s *sampleGrid) sample(tile image.Rectangle) {
	width := tile.Dx()
	points, samples := make([]terrain.Vec, width*tile.Dy()), make([]ground.Sample, width*tile.Dy())
	for i := range points {
		points[i] = s.point(s.pixelUV(tile.Min.X+i%width, tile.Min.Y+i/width))
	}
	s.snapshot.SampleOverview(points, width, samples)
	for y := range tile.Dy() {
		copy(s.samples[(tile.Min.Y+y)*s.width+tile.Min.X:], samples[y*width:(y+1)*width])
	}
}

// index returns a pixel's, clamping the coordinates to the edges.
func (s *sampleGrid) index(x, y int) int {
	return max(0, min(y, s.height-1))*s.width + max(0, min(x, s.width-1))
}

func (s *sampleGrid) at(x, y int) *ground.Sample { return &s.samples[s.index(x, y)] }

func isLand(sample *ground.Sample) bool { return !sample.Hole && !sample.HasWater }
