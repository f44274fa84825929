package stream

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

const (
	fadeSeconds   = 0.5
	treeHeight    = 12.0 // metres; a plant this tall is drawn as far as Quality.FoliageRange
	maxPatchLevel = 18   // the last level at which every shape's chunks can be counted in 32 bits
)

// foliage streams the instances round the camera. Rules are grouped into tiers by draw distance, and each tier covers
// its distance with patches of one chunk level, so that dense grass costs no more than sparse trees.
type foliage struct {
	tiers    []*foliageTier
	settings *terrain.Planet // that tiers were planned for
	quality  Quality
	bytes    int64
}

// foliageTier is the rules whose draw distances suit patches of one level.
type foliageTier struct {
	level        int
	groveWidth   float64 // 0 for single instances; see ground.Snapshot.Groves
	rules        []plannedRule
	drawDistance float64 // the longest of its rules', in metres
	patches      map[terrain.ChunkID]*foliagePatch
	wanted       []*foliagePatch
	center       terrain.Vec // the point under the camera when wanted was computed
}

// plannedRule is a foliage rule with its distances at one quality.
type plannedRule struct {
	name                 ground.FoliageRule
	drawDistance, radius float64 // metres; radius is that of the largest instance's bounding sphere
	grove                Grove
}

// foliagePatch is a tier's instances on one chunk, in a batch for each rule.
type foliagePatch struct {
	chunk             terrain.ChunkID
	footprint         terrain.Ball
	batches           []FoliageDraw
	rules             []ground.FoliageRule // of each batch
	built, dropped    bool
	epoch, dirtyEpoch uint64
	job               *job
	fade              float32
}

// FoliageReach returns how far a rule's instances are drawn, in metres.
func (q Quality) FoliageReach(rule *terrain.Foliage) float64 {
	densityLimit := math.Sqrt(float64(q.FoliageCount) / (math.Pi * rule.Density / 1e4))
	return min(q.FoliageRange*math.Pow(min(flora.Reach(rule)/treeHeight, 2), 0.7), densityLimit)
}

// patchLevel returns the level of the patches that cover a draw distance in metres.
func patchLevel(shape *terrain.Shape, drawDistance float64) (level int) {
	for level < maxPatchLevel && shape.Spacing(level)*terrain.ChunkCells > 0.75*drawDistance {
		level++
	}
	return level
}

// planTiers sorts a planet's rules into tiers.
func planTiers(snapshot *ground.Snapshot, q Quality) (tiers []*foliageTier) {
	for _, name := range snapshot.FoliageRules() {
		rule := &snapshot.Settings().Biomes[name.Biome].Foliage[name.Index]
		r := plannedRule{name: name, drawDistance: q.FoliageReach(rule), radius: flora.Reach(rule)}
		if !(r.drawDistance > 0 && rule.Density > 0) {
			continue
		}
		level := patchLevel(snapshot.Shape(), r.drawDistance)
		at := slices.IndexFunc(tiers, func(t *foliageTier) bool { return t.level == level })
		if at < 0 {
			at, tiers = len(tiers), append(tiers, &foliageTier{level: level, patches: map[terrain.ChunkID]*foliagePatch{}})
		}
		tiers[at].rules, tiers[at].drawDistance = append(tiers[at].rules, r), max(tiers[at].drawDistance, r.drawDistance)
	}
	return tiers
}

// plan regroups the tiers for new settings or a new quality. Patches of a level that is still in use are drawn until
// they are rebuilt.
func (f *foliage) plan(w *world, q Quality) {
	old := f.tiers
	f.tiers, f.settings, f.quality = planTiers(w.snapshot, q), w.snapshot.Settings(), q
	if w.residency.groves {
		f.tiers = append(f.tiers, planGroves(w.snapshot, q)...)
	}
	for _, was := range old {
		at := slices.IndexFunc(f.tiers, func(t *foliageTier) bool { return t.level == was.level && t.groveWidth == was.groveWidth })
		switch {
		case at < 0:
			f.drop(w.residency, was, nil)
		case slices.Equal(f.tiers[at].rules, was.rules):
			f.tiers[at] = was
		default:
			w.epoch++
			f.tiers[at].patches = was.patches
			for _, p := range was.patches {
				p.markDirty(w.epoch)
			}
		}
	}
}

func (p *foliagePatch) markDirty(epoch uint64) {
	p.dirtyEpoch = epoch
	cancelJob(&p.job)
}

func (f *foliage) invalidate(shape *terrain.Shape, changes *boundedChanges, seaMoved bool, epoch uint64) {
	for _, t := range f.tiers {
		// A plant reads the posts of its triangle and those beside them. A grove's are up to half its width apart.
		margin := 3 * max(shape.Spacing(shape.MaxLevel()), t.groveWidth/2)
		for _, p := range t.patches {
			if seaMoved || changes.Foliage || changes.touchesChunk(shape, p.chunk, p.footprint, margin) {
				p.markDirty(epoch)
			}
		}
	}
}

func (f *foliage) clear(s *residency) {
	for _, t := range f.tiers {
		f.drop(s, t, nil)
	}
}

// drop frees a tier's patches, except those in keep.
func (f *foliage) drop(s *residency, t *foliageTier, keep []*foliagePatch) {
	for chunk, p := range t.patches {
		if !slices.Contains(keep, p) {
			f.release(s, p)
			p.dropped = true
			delete(t.patches, chunk)
		}
	}
	t.wanted = keep
}

func (f *foliage) release(s *residency, p *foliagePatch) {
	for _, batch := range p.batches {
		s.uploader.Release(batch.Buffer)
		f.bytes -= instanceBytes * int64(batch.Count)
	}
	p.batches, p.rules = nil, nil
}

// update queues the patches that a view lacks, and lists those that are built. It reports whether any is fading in.
func (f *foliage) update(w *world, v *View, q *jobQueue, seconds float64, frame *PlanetFrame) (fading bool) {
	if f.settings != w.snapshot.Settings() || f.quality != v.Quality {
		f.plan(w, v.Quality)
	}
	point, _ := w.shape.Drop(w.view.position)
	for _, t := range f.tiers {
		switch {
		case v.NoFoliage || w.nearest > 1.5*t.drawDistance:
			f.drop(w.residency, t, nil)
			continue
		case w.nearest > t.drawDistance:
			continue
		case t.wanted == nil || t.center.Sub(point).Len() > t.drawDistance/8:
			t.center = point
			f.drop(w.residency, t, t.gather(w))
		}
		for _, p := range t.wanted {
			if (!p.built || p.epoch < p.dirtyEpoch) && (t.groveWidth == 0 || p.built || p.mayShow(w)) {
				q.add(f.job(w, t, p), p.priority(w, t.groveWidth > 0), t.drawDistance/(1+p.footprint.Center.Sub(point).Len()))
			}
			if p.built && frame.Sink > 0 {
				p.fade = min(p.fade+float32(seconds/fadeSeconds), 1)
				fading = p.list(w, v, frame) && p.fade < 1 || fading
			}
		}
	}
	return fading
}

// priority ranks a stale patch that is visible with finer ground, since an edit may have left its plants floating. A
// new patch comes after that. Last come the stale ones that are not visible, and stale groves: those are too far away
// to be seen to float, and one takes so long that it would hold up the next step of a drag.
func (p *foliagePatch) priority(w *world, groves bool) priority {
	for _, batch := range p.batches {
		if !groves && batch.Distance < batch.Range && w.view.ballInFrustum(batch.Bounds) {
			return priorityRefine
		}
	}
	if p.built {
		return priorityBackground
	}
	return priorityEnhance
}

// gather returns the patches within the tier's draw distance of its centre, plus an eighth for the camera's movement.
func (t *foliageTier) gather(w *world) []*foliagePatch {
	wanted, within := []*foliagePatch{}, terrain.Ball{Center: t.center, Radius: t.drawDistance * 9 / 8}
	var visit func(c terrain.ChunkID, ball terrain.Ball)
	visit = func(c terrain.ChunkID, ball terrain.Ball) {
		switch {
		case !ball.Touches(within):
		case int(c.Level) < t.level:
			for _, child := range c.Children() {
				visit(child, w.shape.ChunkBall(child))
			}
		default:
			if t.patches[c] == nil {
				ball.Radius += 2 * w.shape.Spacing(w.shape.MaxLevel()) // the triangles that cross its edge
				t.patches[c] = &foliagePatch{chunk: c, footprint: ball}
			}
			wanted = append(wanted, t.patches[c])
		}
	}
	for k := range w.roots {
		visit(w.roots[k].chunk, w.roots[k].footprint)
	}
	return wanted
}

// list adds a patch's batches that are in range to a frame, and reports whether any is visible.
func (p *foliagePatch) list(w *world, v *View, frame *PlanetFrame) (visible bool) {
	biomes := frame.Settings.Biomes
	for k := range p.batches {
		batch, name := &p.batches[k], p.rules[k]
		batch.Distance = max(batch.Bounds.Center.Sub(w.view.position).Len()-batch.Bounds.Radius, 0)
		batch.Hidden, batch.Fade = !w.view.ballInFrustum(batch.Bounds), p.fade
		tooNear := batch.Distance+2*batch.Bounds.Radius < batch.Grove.Start/2
		if tooNear || batch.Distance >= batch.Range || batch.Hidden && batch.Distance >= v.ShadowRange {
			continue
		}
		if name.Biome < len(biomes) && name.Index < len(biomes[name.Biome].Foliage) {
			batch.Rule = &biomes[name.Biome].Foliage[name.Index]
			frame.Foliage = append(frame.Foliage, *batch)
			if !batch.Hidden {
				// Its bounding sphere may hold the camera, but its plants are about as far as the ground is.
				nearest := max(0.8*w.nearest, batch.Grove.Start/2) - 2*flora.Reach(batch.Rule)
				visible, frame.Near = true, min(frame.Near, max(batch.Distance, nearest))
			}
		}
	}
	return visible
}
