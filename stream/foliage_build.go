package stream

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// instanceBatch is one rule's instances on a patch, ready for upload.
type instanceBatch struct {
	rule      plannedRule
	bounds    terrain.Ball // its centre is their origin
	instances []Instance
}

// job returns the job that brings a patch up to date.
func (f *foliage) job(w *world, t *foliageTier, p *foliagePatch) *job {
	if p.job == nil {
		snapshot, epoch, rules, groveWidth := w.snapshot, w.epoch, t.rules, t.groveWidth
		p.job = &job{work: func() func() {
			batches := buildInstances(snapshot, p.chunk, rules, groveWidth)
			return func() {
				p.job, p.epoch, p.built = nil, epoch, true
				if !p.dropped {
					f.upload(w.residency, p, batches)
				}
			}
		}}
	}
	return p.job
}

func (f *foliage) upload(s *residency, p *foliagePatch, batches []instanceBatch) {
	f.release(s, p)
	for _, b := range batches {
		p.rules = append(p.rules, b.rule.name)
		p.batches = append(p.batches, FoliageDraw{
			Buffer: s.uploader.UploadInstances(b.instances), Count: len(b.instances),
			Origin: b.bounds.Center, Bounds: b.bounds, Range: b.rule.drawDistance, Grove: b.rule.grove,
		})
		f.bytes += instanceBytes * int64(len(b.instances))
	}
}

// buildInstances scatters rules over a chunk. A patch that the ground refuses as too dense stays bare.
func buildInstances(snapshot *ground.Snapshot, chunk terrain.ChunkID, rules []plannedRule, groveWidth float64) (batches []instanceBatch) {
	names := make([]ground.FoliageRule, len(rules))
	for k, r := range rules {
		names[k] = r.name
	}
	names, err := snapshot.LikelyFoliage(chunk, groveWidth, names)
	if err != nil || len(names) == 0 {
		return nil
	}
	var all []ground.Instance
	if groveWidth > 0 {
		all, err = snapshot.Groves(chunk, groveWidth, names...)
	} else {
		all, err = snapshot.Foliage(chunk, names...)
	}
	if err != nil {
		return nil
	}
	if groveWidth > 0 {
		limitGroves(snapshot, all, groveWidth)
	}
	byRule := map[ground.FoliageRule][]*ground.Instance{}
	for k := range all {
		byRule[all[k].Rule] = append(byRule[all[k].Rule], &all[k])
	}
	for _, r := range rules {
		if list := byRule[r.name]; list != nil {
			flora.Prepare(&snapshot.Settings().Biomes[r.name.Biome].Foliage[r.name.Index])
			batches = append(batches, packInstances(r, list))
		}
	}
	return batches
}

func packInstances(rule plannedRule, list []*ground.Instance) instanceBatch {
	b := instanceBatch{rule: rule, instances: make([]Instance, len(list))}
	for _, in := range list {
		b.bounds.Center = b.bounds.Center.Add(in.Position.Scale(1 / float64(len(list))))
	}
	for k, in := range list {
		offset, q := in.Position.Sub(b.bounds.Center), in.Rotation
		b.instances[k] = Instance{vector.ToFloat32(offset), float32(in.Scale),
			[4]float32{float32(q[0]), float32(q[1]), float32(q[2]), float32(q[3])}}
		b.bounds.Radius = max(b.bounds.Radius, offset.Len()+rule.radius)
	}
	return b
}
