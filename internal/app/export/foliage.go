package export

import (
	"context"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// sowing is the foliage of a region, or of a whole world, cut into chunks of bounded work.
type sowing struct {
	snapshot *ground.Snapshot
	region   *square
	rules    []ground.FoliageRule
	level    int
}

// mostPerPiece bounds the instances of one chunk, were every rule to grow all over it.
const mostPerPiece = 20000

func newSowing(snapshot *ground.Snapshot, region *square) *sowing {
	s, density := &sowing{snapshot: snapshot, region: region, rules: snapshot.FoliageRules()}, 0.0
	for _, r := range s.rules {
		_, rule := s.rule(r)
		density += rule.Density / 1e4
	}
	widest := math.Sqrt(mostPerPiece / density)
	if region != nil {
		widest = min(widest, region.extent/2)
	}
	const finest = 20
	for s.level < finest && snapshot.Shape().Spacing(s.level)*terrain.ChunkCells > widest {
		s.level++
	}
	return s
}

func (s *sowing) rule(r ground.FoliageRule) (*terrain.Biome, *terrain.Foliage) {
	biome := &s.snapshot.Settings().Biomes[r.Biome]
	return biome, &biome.Foliage[r.Index]
}

// pieces estimates the chunks to sow.
func (s *sowing) pieces() float64 {
	if s.rules == nil {
		return 0
	}
	return roughCount(s.snapshot.Shape(), s.level, s.region)
}

func (s *sowing) estimate() (seconds, instances float64) {
	trials := 0.0
	seconds = probe(s.pieces(), func(share float64) {
		list, _ := s.snapshot.Foliage(someChunk(s.snapshot.Shape(), s.level, s.region, share))
		instances, trials = instances+float64(len(list)), trials+1
	})
	return seconds, instances / max(trials, 1) * s.pieces()
}

// eachPiece converts the instances of each chunk on every core, and uses the results in order.
func eachPiece[T any](ctx context.Context, s *sowing, convert func([]ground.Instance) T, use func(T) error) error {
	if s.rules == nil {
		return nil
	}
	shape := s.snapshot.Shape()
	return inOrder(ctx, chunksOf(shape, s.level, s.region), 100*mostPerPiece, func(c terrain.ChunkID) (T, error) {
		list, err := s.snapshot.Foliage(c)
		return convert(slices.DeleteFunc(list, func(plant ground.Instance) bool {
			point, _ := shape.Drop(plant.Position)
			return s.region != nil && !s.region.holds(point, 0)
		})), err
	}, use)
}

// turnOnto returns the rotation that turns three orthogonal unit vectors onto X, Y and Z.
func turnOnto(x, y, z terrain.Vec) mgl64.Quat {
	return mgl64.Mat4ToQuat(mgl64.Mat3FromRows(vector.Array(x), vector.Array(y), vector.Array(z)).Mat4()).Normalize()
}

func xyzw(q mgl64.Quat) [4]float64 { return [4]float64{q.V[0], q.V[1], q.V[2], q.W} }

// foliageRuleEntry is a rule in foliage.json.
type foliageRuleEntry struct {
	Biome string `json:"biome"`
	Mesh  string `json:"mesh"`
	Asset string `json:"asset"`
}
