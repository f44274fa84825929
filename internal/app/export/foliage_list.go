package export

import (
	"bufio"
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/exact"
)

// foliageChunkWork is how many pixels a chunk of foliage counts for in the progress of Maps.
const foliageChunkWork = 20 * maxInstancesPerChunk

// writeFoliage streams a region's instances as JSON, one a line.
func (p *mapsPlan) writeFoliage(ctx context.Context, batch *atomicfile.Batch, path string) error {
	file, err := batch.CreateNoFollow(path)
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
	err = eachFoliageChunk(ctx, p.foliage, func(list []ground.Instance) (lines []byte) {
		for _, plant := range list {
			lines = p.appendInstance(append(lines, ",\n"...), plant, numbers[plant.Rule])
		}
		return lines
	}, func(lines []byte) error {
		p.progress.add(foliageChunkWork)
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
	rotation := rotationToBasis(up.Cross(south), up, south).Mul(own)
	ahead := rotation.Rotate(mgl64.Vec3{0, 0, -1})
	heading := math.Mod(math.Round(100*math.Atan2(ahead[0], -ahead[2])/exact.Degree)+36000, 36000) / 100 // never printed as 360
	return fmt.Appendf(line, `{"rule":%d,"at":[%.9f,%.9f],"east":%.3f,"north":%.3f,"height":%.3f,"scale":%.5g,`+
		`"heading":%.2f,"rotation":[%.6f,%.6f,%.6f,%.6f]}`,
		rule, at[0], at[1], east, north, plant.Height, plant.Scale, heading, rotation.V[0], rotation.V[1], rotation.V[2], rotation.W)
}
