package session

import (
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// placementCache holds where props stand on one snapshot, because every UI pass asks for the same ones.
type placementCache struct {
	snapshot *ground.Snapshot
	placed   map[terrain.Prop]*ground.PlacedProp
}

// Place returns where a prop stands on the current planet, whether or not the planet has it.
func (s *Session) Place(p *terrain.Prop) *ground.PlacedProp {
	const maxCached = 4096
	c := &s.placements
	if snapshot := s.Snapshot(); c.snapshot != snapshot || len(c.placed) > maxCached {
		*c = placementCache{snapshot, map[terrain.Prop]*ground.PlacedProp{}}
	}
	if c.placed[*p] == nil {
		c.placed[*p] = &c.snapshot.PlaceProps([]*terrain.Prop{p})[0]
	}
	return c.placed[*p]
}
