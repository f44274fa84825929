package worldmap

import (
	"image"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// survey is one snapshot's ground under each pixel of a map. It never changes.
type survey struct {
	projection
	snapshot      *ground.Snapshot
	width, height int
	samples       []ground.Sample
}

// Pixels in a map. The rough one is for while a drag changes the whole planet.
const (
	finePixels  = 512 * 256
	roughPixels = 160 * 80
)

const tileSide = 16

// newSurvey samples a snapshot. From an earlier survey of the same planet, which may be nil, it keeps the tiles that
// no edit has touched since.
func newSurvey(snapshot *ground.Snapshot, pixels int, earlier *survey) *survey {
	s := &survey{projection: project(snapshot.Shape()), snapshot: snapshot}
	s.height = int(math.Sqrt(float64(pixels) / s.aspect()))
	s.width = int(float64(s.height) * s.aspect())
	changes := ground.Changes{Everything: true}
	if earlier != nil && earlier.width == s.width && earlier.height == s.height {
		changes, s.samples = snapshot.ChangesSince(earlier.snapshot.Revision()), slices.Clone(earlier.samples)
	} else {
		s.samples = make([]ground.Sample, s.width*s.height)
	}
	if !changes.Everything && len(changes.Regions) == 0 {
		return s
	}
	whole := image.Rect(0, 0, s.width, s.height)
	for y := 0; y < s.height; y += tileSide {
		for x := 0; x < s.width; x += tileSide {
			if tile := image.Rect(x, y, x+tileSide, y+tileSide).Intersect(whole); changes.Touches(s.ball(tile)) {
				s.sample(tile)
			}
		}
	}
	return s
}

func (s *survey) pixelSpot(x, y int) spot {
	return spot{(float64(x) + 0.5) / float64(s.width), (float64(y) + 0.5) / float64(s.height)}
}

// ball holds a tile's points, of which its corners are the farthest from its middle.
func (s *survey) ball(tile image.Rectangle) terrain.Ball {
	b := terrain.Ball{Center: s.point(s.pixelSpot((tile.Min.X+tile.Max.X)/2, (tile.Min.Y+tile.Max.Y)/2))}
	for _, x := range []int{tile.Min.X, tile.Max.X - 1} {
		for _, y := range []int{tile.Min.Y, tile.Max.Y - 1} {
			b.Radius = max(b.Radius, s.point(s.pixelSpot(x, y)).Sub(b.Center).Len())
		}
	}
	return b
}

func (s *survey) sample(tile image.Rectangle) {
	width := tile.Dx()
	points, samples := make([]terrain.Vec, width*tile.Dy()), make([]ground.Sample, width*tile.Dy())
	for i := range points {
		points[i] = s.point(s.pixelSpot(tile.Min.X+i%width, tile.Min.Y+i/width))
	}
	s.snapshot.SampleOverview(points, width, samples)
	for y := range tile.Dy() {
		copy(s.samples[(tile.Min.Y+y)*s.width+tile.Min.X:], samples[y*width:(y+1)*width])
	}
}

// at returns a pixel's sample. Past an edge, the edge holds.
func (s *survey) at(x, y int) *ground.Sample {
	return &s.samples[max(0, min(y, s.height-1))*s.width+max(0, min(x, s.width-1))]
}

func isLand(sample *ground.Sample) bool { return !sample.Hole && !sample.HasWater }

// Shares says how a world is divided.
type Shares struct {
	Land   float64            // of the world, 0..1
	Biomes map[string]float64 // of the land, by name; they sum to 1 if there is any
}

func (s *survey) shares() Shares {
	var world, land float64
	biomes := s.snapshot.Settings().Biomes
	areas := make([]float64, len(biomes))
	for y := range s.height {
		area := s.area(s.pixelSpot(0, y).y)
		for x := range s.width {
			sample := s.at(x, y)
			if !sample.Hole {
				world += area
			}
			if isLand(sample) {
				land += area
				for _, pair := range sample.Paint {
					areas[pair.Biome] += area * float64(pair.Weight) / 255
				}
			}
		}
	}
	shares := Shares{Biomes: map[string]float64{}}
	if land > 0 {
		shares.Land = land / world
		for i, area := range areas {
			shares.Biomes[biomes[i].Name] = area / land
		}
	}
	return shares
}
