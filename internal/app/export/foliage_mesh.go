package export

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
)

const (
	instancing    = "EXT_mesh_gpu_instancing"
	instanceBytes = 4 * (3 + 4 + 3)
)

// instanceTable is the instances of one rule, as glTF stores them.
type instanceTable struct{ translations, rotations, scales []byte }

// addFoliage adds a node for each rule that has instances, and counts them.
func (p *meshPlan) addFoliage(ctx context.Context, g *glb) (count int, err error) {
	tables := map[ground.FoliageRule]instanceTable{}
	err = eachFoliageChunk(ctx, p.foliage, slices.Clip, func(list []ground.Instance) error {
		for _, plant := range list {
			t, r, size := tables[plant.Rule], plant.Rotation, float32(plant.Scale)
			tables[plant.Rule] = instanceTable{
				appendFloats(t.translations, vector.ToFloat32(plant.Position.Sub(p.origin))),
				appendFloats(t.rotations, [4]float32{float32(r[0]), float32(r[1]), float32(r[2]), float32(r[3])}),
				appendFloats(t.scales, [3]float32{size, size, size}),
			}
		}
		p.progress.add(1)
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
		node := p.node(name, g.addModel(name, model))
		node.Extras = foliageRuleEntry{biome.Name, rule.Mesh, rule.Asset}
		node.Extensions = gltf.Extensions{instancing: map[string]map[string]int{"attributes": {
			"TRANSLATION": attribute(table.translations, gltf.AccessorVec3),
			"ROTATION":    attribute(table.rotations, gltf.AccessorVec4),
			"SCALE":       attribute(table.scales, gltf.AccessorVec3),
		}}}
		g.addNode(node)
		g.useExtension(instancing)
	}
	return count, nil
}
