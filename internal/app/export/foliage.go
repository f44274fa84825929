package export

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// foliageQuery lists the foliage instances of a region, or of the whole world, one chunk at a time. Its level is chosen
// so that a chunk has at most maxInstancesPerChunk.
type foliageQuery struct {
	snapshot *ground.Snapshot
	region   *squareRegion
	rules    []ground.FoliageRule
	level    int
}

// maxInstancesPerChunk bounds a chunk's instances even if every rule covers all of it at full density.
const maxInstancesPerChunk = 20000

func newFoliageQuery(snapshot *ground.Snapshot, region *squareRegion) *foliageQuery {
	s, density := &foliageQuery{snapshot: snapshot, region: region, rules: snapshot.FoliageRules()}, 0.0
	for _, r := range s.rules {
		_, rule := s.rule(r)
		density += rule.Density / 1e4
	}
	widest := math.Sqrt(maxInstancesPerChunk / density)
	if region != nil {
		widest = min(widest, region.extent/2)
	}
	const finest = 20
	for s.level < finest && snapshot.Shape().Spacing(s.level)*terrain.ChunkCells > widest {
		s.level++
	}
	return s
}

func (s *foliageQuery) rule(r ground.FoliageRule) (*terrain.Biome, *terrain.Foliage) {
	biome := &s.snapshot.Settings().Biomes[r.Biome]
	return biome, &biome.Foliage[r.Index]
}

// chunkCount estimates how many chunks the query visits.
func (s *foliageQuery) chunkCount() float64 {
	if s.rules == nil {
		return 0
	}
	return estimateChunkCount(s.snapshot.Shape(), s.level, s.region)
}

func (s *foliageQuery) estimate() (seconds, instances float64) {
	trials := 0.0
	seconds = extrapolateSeconds(s.chunkCount(), func(fraction float64) {
		list, _ := s.snapshot.Foliage(trialChunk(s.snapshot.Shape(), s.level, s.region, fraction))
		instances, trials = instances+float64(len(list)), trials+1
	})
	instances = instances / max(trials, 1) * s.chunkCount()
	return seconds + drainageSeconds(s.snapshot, s.region, s.snapshot.Shape().MaxLevel(), instances), instances
}

// eachFoliageChunk converts the instances of each chunk on every core, and uses the results in order.
func eachFoliageChunk[T any](ctx context.Context, s *foliageQuery, convert func([]ground.Instance) T, use func(T) error) error {
	if s.rules == nil {
		return nil
	}
	shape := s.snapshot.Shape()
	return inOrder(ctx, chunksOf(shape, s.level, s.region), 100*maxInstancesPerChunk, func(c terrain.ChunkID) (T, error) {
		list, err := s.snapshot.Foliage(c)
		return convert(slices.DeleteFunc(list, func(plant ground.Instance) bool {
			point, _ := shape.Drop(plant.Position)
			return s.region != nil && !s.region.contains(point, 0)
		})), err
	}, use)
}

// rotationToBasis returns the rotation that maps the orthonormal vectors x, y and z onto the X, Y and Z axes.
func rotationToBasis(x, y, z terrain.Vec) mgl64.Quat {
	return mgl64.Mat4ToQuat(mgl64.Mat3FromRows(vector.Array(x), vector.Array(y), vector.Array(z)).Mat4()).Normalize()
}

func xyzw(q mgl64.Quat) [4]float64 { return [4]float64{q.V[0], q.V[1], q.V[2], q.W} }

// foliageRuleEntry is a rule in foliage.json.
type foliageRuleEntry struct {
	Biome string `json:"biome"`
	Mesh  string `json:"mesh"`
	Asset string `json:"asset"`
}
