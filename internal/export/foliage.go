package export

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"example.com/planetview/ground"
	"example.com/planetview/internal/atomicfile"
	"example.com/planetview/internal/exact"
	"example.com/planetview/internal/flora"
	"example.com/planetview/internal/vector"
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

// foliagePieceWork is how many pixels a chunk of foliage counts for in the progress of Maps.
const foliagePieceWork = 20 * mostPerPiece

// writeFoliage streams a region's instances as JSON, one a line.
func (p *mapsPlan) writeFoliage(ctx context.Context, batch *atomicfile.Batch, path string) error {
	file, err := batch.CreateOver(path)
	if err != nil {
		return err
	}
	rules, numbers := []foliageRuleEntry{}, map[ground.FoliageRule]int{}
	for i, r := range p.foliage.rules {
		biome, rule := p.foliage.rule(r)
		rules, numbers[r] = append(rules, foliageRuleEntry{biome.Name, rule.Mesh, rule.Asset}), i
	}
	w := bufio.NewWriter(file) // which keeps its first error for Flush
	_, _ = w.WriteString(`{"rules": `)
	_ = newEncoder(w).Encode(rules)
	_, _ = w.WriteString(`, "instances": [`)
	skip := len(",") // before the first
	err = eachPiece(ctx, p.foliage, func(list []ground.Instance) (lines []byte) {
		for _, plant := range list {
			lines = p.appendInstance(append(lines, ",\n"...), plant, numbers[plant.Rule])
		}
		return lines
	}, func(lines []byte) error {
		p.meter.add(foliagePieceWork)
		if len(lines) > 0 {
			lines, skip = lines[skip:], 0
		}
		_, err := w.Write(lines)
		return err
	})
	if err != nil {
		return err
	}
	_, _ = w.WriteString("\n]}\n")
	return w.Flush()
}

// appendInstance gives the rotation on the flattened map, where +X is east, +Y up and −Z north.
func (p *mapsPlan) appendInstance(line []byte, plant ground.Instance, rule int) []byte {
	shape, frame := p.snapshot.Shape(), &p.region.frame
	point, _ := shape.Drop(plant.Position)
	at, up := shape.Place(point), shape.Up(point)
	east, north := frame.Offset(point)
	south := frame.At(east+1, north).Sub(point).Cross(up).Unit()
	own := mgl64.Quat{V: mgl64.Vec3(plant.Rotation[:3]), W: plant.Rotation[3]}
	turn := turnOnto(up.Cross(south), up, south).Mul(own)
	ahead := turn.Rotate(mgl64.Vec3{0, 0, -1})
	heading := math.Mod(math.Atan2(ahead[0], -ahead[2])/exact.Degree+360, 360)
	return fmt.Appendf(line, `{"rule":%d,"at":[%.9f,%.9f],"east":%.3f,"north":%.3f,"height":%.3f,"scale":%.5g,`+
		`"heading":%.2f,"rotation":[%.6f,%.6f,%.6f,%.6f]}`,
		rule, at[0], at[1], east, north, plant.Height, plant.Scale, heading, turn.V[0], turn.V[1], turn.V[2], turn.W)
}

const (
	instancing    = "EXT_mesh_gpu_instancing"
	instanceBytes = 4 * (3 + 4 + 3)
)

// instanceTable is the instances of one rule, as glTF stores them.
type instanceTable struct{ translations, rotations, scales []byte }

// addFoliage adds a node for each rule that has instances, and counts them.
func (p *meshPlan) addFoliage(ctx context.Context, g *glb) (count int, err error) {
	tables := map[ground.FoliageRule]instanceTable{}
	err = eachPiece(ctx, p.foliage, slices.Clip, func(list []ground.Instance) error {
		for _, plant := range list {
			t, r, size := tables[plant.Rule], plant.Rotation, float32(plant.Scale)
			tables[plant.Rule] = instanceTable{
				appendFloats(t.translations, vector.Narrow(plant.Position.Sub(p.origin))),
				appendFloats(t.rotations, [4]float32{float32(r[0]), float32(r[1]), float32(r[2]), float32(r[3])}),
				appendFloats(t.scales, [3]float32{size, size, size}),
			}
		}
		p.meter.add(1)
		count += len(list)
		return checkGLBSize(float64(g.length + count*instanceBytes))
	})
	if err != nil {
		return 0, err
	}
	for _, r := range p.foliage.rules {
		biome, rule := p.foliage.rule(r)
		table, model := tables[r], flora.Model(rule, flora.Near)
		instances := len(table.scales) / 12
		if instances == 0 || model == nil || len(model.Indices) == 0 {
			count -= instances
			continue
		}
		attribute := func(data []byte, kind gltf.AccessorType) int {
			view := g.addView(bytes.NewReader(data), len(data), 0, gltf.TargetNone)
			return g.addAccessor(gltf.Accessor{BufferView: view, Count: instances, ComponentType: gltf.ComponentFloat, Type: kind})
		}
		name := fmt.Sprintf("%s foliage %d", biome.Name, r.Index+1)
		node := p.node(name, g.addMesh(name, modelGeometry(model)))
		node.Extras = foliageRuleEntry{biome.Name, rule.Mesh, rule.Asset}
		node.Extensions = gltf.Extensions{instancing: map[string]map[string]int{"attributes": {
			"TRANSLATION": attribute(table.translations, gltf.AccessorVec3),
			"ROTATION":    attribute(table.rotations, gltf.AccessorVec4),
			"SCALE":       attribute(table.scales, gltf.AccessorVec3),
		}}}
		g.addNode(node)
		g.ExtensionsUsed = []string{instancing}
	}
	return count, nil
}

func modelGeometry(model *terrain.Model) geometry {
	m := geometry{
		vertexCount: len(model.Positions), indexCount: len(model.Indices), indexType: gltf.ComponentUint, displayName: gltf.COLOR_0,
	}
	var vertices []byte
	for i, position := range model.Positions {
		normal := vector.Widen(model.Normals[i]).Unit()
		if normal == (terrain.Vec{}) {
			normal.Y = 1
		}
		m.box.add(position)
		vertices = appendFloats(appendFloats(vertices, position), vector.Narrow(normal))
		vertices = append(appendLinear(vertices, [3]uint8(model.Colors[i][:3])), model.Colors[i][:]...)
	}
	indices, _ := binary.Append(nil, binary.LittleEndian, model.Indices)
	m.vertices, m.indices = bytes.NewReader(vertices), bytes.NewReader(indices)
	return m
}
