package stream

import (
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/terrain"
)

// build stands a patch's props on the selected tiles and uploads them, unless a model has yet to be prepared.
func (ps *props) build(w *world, p *propPatch, q *jobQueue) {
	list, ready := p.cluster.Props(), true
	for _, each := range list {
		ready = ps.prepare(each, q) && ready
	}
	if !ready {
		return
	}
	ps.release(w.residency, p)
	p.built, p.supports = true, p.supports[:0]
	ps.placed += len(list)

	var rules []*terrain.Foliage
	var instances [][]*ground.Instance // for each rule
	for _, each := range list {
		point := w.shape.Point(each.At)
		t := w.leafAt(point)
		if t == nil {
			continue
		}
		if s := (support{t, t.mesh.serial}); !slices.Contains(p.supports, s) {
			p.supports = append(p.supports, s)
		}
		if !t.mesh.exists() {
			continue
		}
		rule := prop.AsFoliage(each)
		k := slices.IndexFunc(rules, func(r *terrain.Foliage) bool { return r.Model == rule.Model && (r.Model != nil || r.Mesh == rule.Mesh) })
		if k < 0 {
			k, rules, instances = len(rules), append(rules, new(rule)), append(instances, nil)
		}
		rules[k].Scale = [2]float64{min(rules[k].Scale[0], each.Scale), max(rules[k].Scale[1], each.Scale)}
		pose := prop.Stand(each, w.shape, t.triangleAt(point))
		instances[k] = append(instances[k], &ground.Instance{Position: pose.Position, Rotation: pose.Rotation, Scale: each.Scale})
	}
	for k, rule := range rules {
		b := packInstances(plannedRule{radius: flora.Reach(rule)}, instances[k])
		p.batches = append(p.batches, propBatch{size: b.rule.radius, FoliageDraw: FoliageDraw{
			Buffer: w.residency.uploader.UploadInstances(b.instances), Count: len(b.instances),
			Origin: b.bounds.Center, Bounds: b.bounds, Rule: rule, Fade: 1, Props: true,
		}})
		ps.bytes += instanceBytes * int64(len(b.instances))
	}
}

// prepare reports whether a prop's model has its far level of detail, and otherwise queues the job that makes it. A large
// model takes a while to simplify, which the first frame to draw it should not wait for.
func (ps *props) prepare(p *terrain.Prop, q *jobQueue) bool {
	if p.Model == nil {
		return true
	}
	j, met := ps.preparing[p.Model]
	if !met {
		j = &job{work: func() func() {
			flora.Model(new(prop.AsFoliage(p)), flora.Far)
			return func() { ps.preparing[p.Model] = nil }
		}}
		ps.preparing[p.Model] = j
	}
	if j != nil && !slices.ContainsFunc(q.heap, func(item heapItem[*job]) bool { return item.value == j }) {
		q.add(j, priorityEdit, 0)
	}
	return j == nil
}
