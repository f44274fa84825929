package brush

import "example.com/planetview/terrain"

// WithDragging returns the set as it is during a drag, or after one. Meanwhile an edit of a river or a road reports only
// the stretch whose ground has changed, and not all whose posts have become approximate or exact.
func (s *Set) WithDragging(on bool) *Set {
	if s.dragging == on {
		return s
	}
	next := *s
	next.dragging = on
	return &next
}

// Dragging reports whether a drag is on.
func (s *Set) Dragging() bool { return s.dragging }

// draggedFrom returns spheres round the only ground in which a river or a road differs from its earlier version, if a drag
// is on and only the lines that they show can differ.
func (s *Set) draggedFrom(p, old *Primitive) (changed []terrain.Ball, ok bool) {
	plain := func(p *Primitive) bool {
		return p.line != nil && *p.extras == extras{material: p.extras.material} && p.biome.action == biomeNone && p.color.painted == 0 && !p.geography
	}
	if !s.dragging || !plain(p) || !plain(old) || p.effect != old.effect || p.order != old.order || p.levels != old.levels ||
		p.falloff.Opacity != old.falloff.Opacity || !p.pavesLike(old) {
		return nil, false
	}
	return p.line.ChangedFrom(old.line), true
}

// pavesLike reports whether two primitives of one kind paint no material, or are roads with the same. A river's would
// follow its curve, and not its line.
func (p *Primitive) pavesLike(q *Primitive) bool {
	own, other := p.extras.material, q.extras.material
	return own == nil && other == nil || own != nil && other != nil && *own == *other && p.effect.kind() == roadKind
}
