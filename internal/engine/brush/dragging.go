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

// draggedFrom returns spheres round the only ground in which a river or a road differs from its earlier version, if a drag
// is on and only the lines that they show can differ.
func (s *Set) draggedFrom(p, old *Primitive) (changed []terrain.Ball, ok bool) {
	plain := func(p *Primitive) bool {
		return p.line != nil && p.extras == noExtras && p.biome.action == biomeNone && p.color.painted == 0 && !p.geography
	}
	if !s.dragging || !plain(p) || !plain(old) || p.effect != old.effect || p.order != old.order || p.levels != old.levels ||
		p.falloff.Opacity != old.falloff.Opacity {
		return nil, false
	}
	return p.line.ChangedFrom(old.line), true
}
