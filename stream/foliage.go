package stream

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

const (
	fadeSeconds = 0.5
	treeHeight  = 12.0 // metres: a plant this tall is seen as far as Quality.FoliageRange
	finestPatch = 18   // the last level at which every shape's chunks can be counted in 32 bits
)

// foliage keeps the instances round the camera. Rules are sorted into tiers by how far they can be seen, and each tier
// covers its range with patches of one level, so that dense grass costs no more than sparse trees.
type foliage struct {
	tiers    []*tier
	settings *terrain.Planet // that tiers were planned for
	quality  Quality
	bytes    int64
}

type tier struct {
	level   int
	rules   []plannedRule
	reach   float64 // the longest range of its rules
	patches map[terrain.ChunkID]*patch
	wanted  []*patch
	around  terrain.Vec // the point for which wanted was worked out
}

type plannedRule struct {
	name          ground.FoliageRule
	reach, extent float64 // how far it is seen, and how far an instance extends from its foot
}

type patch struct {
	chunk          terrain.ChunkID
	reach          terrain.Ball
	batches        []FoliageDraw
	rules          []ground.FoliageRule // of each batch
	built, dropped bool
	epoch, changed uint64
	job            *job
	fade           float32
}

// FoliageReach returns how far a rule's instances are drawn, in metres.
func (q Quality) FoliageReach(rule *terrain.Foliage) float64 {
	crowded := math.Sqrt(float64(q.FoliageCount) / (math.Pi * rule.Density / 1e4))
	return min(q.FoliageRange*math.Pow(min(flora.Reach(rule)/treeHeight, 2), 0.7), crowded)
}

// planTiers sorts a planet's rules into tiers.
func planTiers(snapshot *ground.Snapshot, q Quality) (tiers []*tier) {
	for _, name := range snapshot.FoliageRules() {
		rule := &snapshot.Settings().Biomes[name.Biome].Foliage[name.Index]
		r := plannedRule{name: name, reach: q.FoliageReach(rule), extent: flora.Reach(rule)}
		if !(r.reach > 0 && rule.Density > 0) {
			continue
		}
		level := 0
		for level < finestPatch && snapshot.Shape().Spacing(level)*terrain.ChunkCells > 0.75*r.reach {
			level++
		}
		at := slices.IndexFunc(tiers, func(t *tier) bool { return t.level == level })
		if at < 0 {
			at, tiers = len(tiers), append(tiers, &tier{level: level, patches: map[terrain.ChunkID]*patch{}})
		}
		tiers[at].rules, tiers[at].reach = append(tiers[at].rules, r), max(tiers[at].reach, r.reach)
	}
	return tiers
}

// plan follows new settings or a new quality. Patches of a level that is still in use show until they are rebuilt.
func (f *foliage) plan(w *world, q Quality) {
	old := f.tiers
	f.tiers, f.settings, f.quality = planTiers(w.snapshot, q), w.snapshot.Settings(), q
	for _, was := range old {
		at := slices.IndexFunc(f.tiers, func(t *tier) bool { return t.level == was.level })
		switch {
		case at < 0:
			f.drop(w.store, was, nil)
		case slices.Equal(f.tiers[at].rules, was.rules):
			f.tiers[at] = was
		default:
			w.epoch++
			f.tiers[at].patches = was.patches
			for _, p := range was.patches {
				p.outdate(w.epoch)
			}
		}
	}
}

func (p *patch) outdate(epoch uint64) {
	p.changed = epoch
	withdraw(&p.job)
}

func (f *foliage) invalidate(changes *ground.Changes, seaMoved bool, epoch uint64) {
	for _, t := range f.tiers {
		for _, p := range t.patches {
			if seaMoved || changes.Foliage || changes.Touches(p.reach) {
				p.outdate(epoch)
			}
		}
	}
}

func (f *foliage) clear(s *store) {
	for _, t := range f.tiers {
		f.drop(s, t, nil)
	}
}

// drop frees a tier's patches, but for those to keep.
func (f *foliage) drop(s *store, t *tier, keep []*patch) {
	for chunk, p := range t.patches {
		if !slices.Contains(keep, p) {
			f.release(s, p)
			p.dropped = true
			delete(t.patches, chunk)
		}
	}
	t.wanted = keep
}

func (f *foliage) release(s *store, p *patch) {
	for _, batch := range p.batches {
		s.uploader.Release(batch.Buffer)
		f.bytes -= instanceBytes * int64(batch.Count)
	}
	p.batches, p.rules = nil, nil
}

// update asks for the patches that a view lacks and lists those that it has. It reports whether any is fading in.
func (f *foliage) update(w *world, v *View, q *agenda, seconds float64, frame *PlanetFrame) (fading bool) {
	if f.settings != w.snapshot.Settings() || f.quality != v.Quality {
		f.plan(w, v.Quality)
	}
	point, _ := w.shape.Drop(w.outlook.position)
	for _, t := range f.tiers {
		switch {
		case v.NoFoliage || w.nearest > 1.5*t.reach:
			f.drop(w.store, t, nil)
			continue
		case w.nearest > t.reach:
			continue
		case t.wanted == nil || t.around.Sub(point).Len() > t.reach/8:
			t.around = point
			f.drop(w.store, t, t.gather(w))
		}
		for _, p := range t.wanted {
			if !p.built || p.epoch < p.changed {
				q.add(f.job(w, t, p), p.urgency(w), t.reach/(1+p.reach.Center.Sub(point).Len()))
			}
			if p.built && frame.Sink > 0 {
				p.fade = min(p.fade+float32(seconds/fadeSeconds), 1)
				fading = p.list(w, v, frame) && p.fade < 1 || fading
			}
		}
	}
	return fading
}

// urgency puts plants in sight that an edit has left in the air before finer ground, and new plants after it.
func (p *patch) urgency(w *world) urgency {
	for _, batch := range p.batches {
		if batch.Distance < batch.Range && w.outlook.seesBall(batch.Bounds) {
			return urgencyDetail
		}
	}
	if p.built {
		return urgencyIdle
	}
	return urgencyPolish
}

// gather returns the patches within the tier's reach of its point, with a margin for moving on.
func (t *tier) gather(w *world) []*patch {
	wanted, within := []*patch{}, terrain.Ball{Center: t.around, Radius: t.reach * 9 / 8}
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
				t.patches[c] = &patch{chunk: c, reach: ball}
			}
			wanted = append(wanted, t.patches[c])
		}
	}
	for k := range w.roots {
		visit(w.roots[k].chunk, w.roots[k].reach)
	}
	return wanted
}

// list adds a patch's batches that are in range to a frame, and reports whether any is in sight.
func (p *patch) list(w *world, v *View, frame *PlanetFrame) (shows bool) {
	biomes := frame.Settings.Biomes
	for k := range p.batches {
		batch, name := &p.batches[k], p.rules[k]
		batch.Distance = max(batch.Bounds.Center.Sub(w.outlook.position).Len()-batch.Bounds.Radius, 0)
		batch.Hidden, batch.Fade = !w.outlook.seesBall(batch.Bounds), p.fade
		if batch.Distance >= batch.Range || batch.Hidden && batch.Distance >= v.ShadowRange {
			continue
		}
		if name.Biome < len(biomes) && name.Index < len(biomes[name.Biome].Foliage) {
			batch.Rule = &biomes[name.Biome].Foliage[name.Index]
			frame.Foliage = append(frame.Foliage, *batch)
			if !batch.Hidden {
				shows, frame.Near = true, min(frame.Near, batch.Distance)
			}
		}
	}
	return shows
}
