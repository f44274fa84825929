package stream

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
)

const (
	morphSeconds = 0.35
	// selectedShare of the memory budget goes to the selected tiles. The rest holds their successors, and tiles lately left.
	selectedShare = 0.8
)

// selectTiles selects for those worlds that pick gives, records the outcome in their trees, and asks for what they lack.
func (s *Streamer) selectTiles(sel *selection, step pace, pick func(*planet) *world) {
	b := budget{postPixels: s.view.Quality.PostPixels, triangles: s.view.Quality.Triangles, hysteresis: hysteresis}
	if step.afresh {
		b.hysteresis = 1
	}
	var far int64
	s.outlooks = s.outlooks[:0]
	for _, p := range s.planets {
		if w := pick(p); w != nil {
			w.look(&s.view, p.newest.Settings().Position)
			s.outlooks = append(s.outlooks, &w.outlook)
			b.triangles -= w.farTriangles()
			far += w.farBytes() + w.foliage.bytes
		}
	}
	b.bytes = int64(selectedShare * float64(s.tileBudget(far)))
	sel.choose(s.outlooks, b, s.store.frame-1)
	clear(s.outlooks)

	offstage := sel == &s.offstage
	for _, p := range s.planets {
		if w := pick(p); w != nil {
			s.advance(w, sel, step.seconds, offstage)
		}
	}
	s.record(sel, step.seconds, offstage)
	for _, p := range s.planets {
		if offstage && p.coming != nil {
			p.sharp = !slices.ContainsFunc(sel.requests, func(r request) bool { return r.tile.world == p.coming && r.urgency >= urgencyDetail })
		}
	}
	for _, r := range sel.requests {
		s.agenda.add(r.tile.meshJob(), r.urgency, r.pixels)
	}
}

// advance moves a world's far planet, and widens its range of heights to hold the selected meshes.
func (s *Streamer) advance(w *world, sel *selection, seconds float64, offstage bool) {
	if offstage {
		seconds = sinkSeconds
	}
	w.rule.advance(w.rootsBuilt, len(w.outlook.roots), seconds)
	w.requestFar(&s.agenda, &s.view)
	for _, root := range w.outlook.roots {
		root.usedIn = s.store.frame
	}

	low, high := w.low, w.high
	w.nearest = math.Inf(1)
	for k := range sel.leaves {
		if leaf := &sel.leaves[k]; leaf.tile.world == w {
			w.nearest = min(w.nearest, leaf.distance)
			if m := &leaf.tile.mesh; !leaf.tile.outdated() && (float64(m.low) < w.low || float64(m.high) > w.high) {
				w.low, w.high = min(w.low, float64(m.low)), max(w.high, float64(m.high))
			}
		}
	}
	lingering := !w.rule.near && len(w.outlook.roots) > 0
	s.frame.Animating = s.frame.Animating || w.rule.moving() || lingering || low != w.low || high != w.high
}

// record stamps the selected tiles with the frame's number, and eases their morphs.
func (s *Streamer) record(sel *selection, seconds float64, offstage bool) {
	now, last := s.store.frame, s.store.frame-1
	use := func(t *tile) {
		for k := range t.children {
			t.children[k].usedIn = now
		}
	}
	if sel.spared != nil {
		use(sel.spared)
	}
	for _, t := range sel.refined {
		t.refinedIn = now
		use(t)
	}
	for _, seen := range sel.split {
		t := seen.tile
		if t.splitIn != last {
			for k := range t.children {
				t.children[k].morph = 0
				if t.shownIn == last && !offstage {
					t.children[k].morph = 1
				}
			}
		}
		t.splitIn, t.morph = now, 0
		use(t)
	}
	step := float32(seconds / morphSeconds)
	for _, leaf := range sel.leaves {
		t := leaf.tile
		before := t.morph
		switch {
		case leaf.leaving:
			t.morph = min(t.morph+step, 1)
		case leaf.visible:
			t.morph = max(t.morph-step, 0)
		default:
			t.morph = 0
		}
		s.frame.Animating = s.frame.Animating || leaf.leaving || before > 0
	}
}

// listDraws turns the selection into the frame's lists.
func (s *Streamer) listDraws(seconds float64) {
	sizeSkirts(s.onstage.leaves)
	planets := slices.Grow(s.frame.Planets[:0], len(s.planets))[:len(s.planets)]
	for k, p := range s.planets {
		w, f := p.shown, &planets[k]
		*f = PlanetFrame{
			Settings: p.newest.Settings(), Shape: w.shape, Low: w.low, High: w.high, Near: math.Inf(1),
			Chunks: f.Chunks[:0], Foliage: f.Foliage[:0], FarPlanet: w.far, Sink: w.sink(),
			Stats: Stats{Peak: w.high, HorizonCone: w.cone / exact.Degree, RootsWanted: len(w.outlook.roots)},
		}
		if f.Sink > 0 {
			s.listChunks(w, f)
		}
		if f.Sink < 1 {
			w.listFarPlanet(f)
		}
		if w.foliage.update(w, &s.view, &s.agenda, seconds, f) {
			s.frame.Animating = true
		}
		f.Near = min(f.Near, f.Far)
	}
	s.frame.Planets = planets
}

func (s *Streamer) listChunks(w *world, f *PlanetFrame) {
	s.nearest = s.nearest[:0]
	for k := range s.onstage.leaves {
		leaf := &s.onstage.leaves[k]
		if leaf.tile.world == w && (leaf.visible || leaf.distance < s.view.ShadowRange) {
			s.nearest = append(s.nearest, uint64(math.Float32bits(float32(leaf.distance)))<<32|uint64(k))
		}
	}
	slices.Sort(s.nearest)
	for _, key := range s.nearest {
		leaf := &s.onstage.leaves[uint32(key)]
		t, m := leaf.tile, &leaf.tile.mesh
		if leaf.visible {
			t.shownIn = s.store.frame
		}
		if m.groundIndexCount == 0 {
			continue
		}
		bounds := m.bounds.ball()
		f.Chunks = append(f.Chunks, Draw{
			Buffer: m.buffer, Chunk: t.chunk, Cells: t.cells, Origin: m.origin, Bounds: bounds,
			Distance:   leaf.distance,
			IndexCount: int(m.indexCount), GroundIndexCount: int(m.groundIndexCount), WaterIndexCount: int(m.waterIndexCount),
			Morph: t.easedMorph(), MorphScale: m.morphScale, Skirt: t.skirt,
			Hidden: !leaf.visible,
		})
		if leaf.visible {
			f.Stats.ChunksDrawn++
			f.Stats.Triangles += int(m.indexCount / 3)
			f.Near, f.Far = min(f.Near, leaf.distance), max(f.Far, leaf.distance+2*bounds.Radius)
		}
	}
}

func (w *world) listFarPlanet(f *PlanetFrame) {
	triangles := w.farTriangles()
	if triangles == 0 {
		return
	}
	f.Stats.FarPlanet = true
	f.Stats.Triangles += triangles
	mesh, distance := w.far.Mesh, w.outlook.position.Len()
	reach := shapes.Of(w.shape).BoundingRadius() + max(mesh.top, -mesh.bottom)
	near := distance - reach
	if _, height := w.shape.Drop(w.outlook.position); height > mesh.top || !shapes.Of(w.shape).HasRim() {
		near = max(near, height-mesh.top-f.Sink*(mesh.bottom-mesh.top)-w.coarse.chart.Sag*reach)
	}
	f.Near, f.Far = min(f.Near, max(near, 0)), max(f.Far, distance+reach)
}
