package pipeline

import (
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/terrain"
)

// Features lists the cache features that the stages can read.
func Features() []string { return brush.Features() }

// Encode adds a world with no pending bake to a cache, with the props that stand on it.
func (w *World) Encode(file *cachefile.Encoder, props []*terrain.Prop) {
	file.Planet(w.Settings(), func() {
		for s := range stagesOf[storedStage](w.stages) {
			s.encode(w, file)
		}
		file.Props(props)
	})
}

// Decode reads what Encode wrote. The world is of no use if the planet's Err is then set.
func Decode(planet *cachefile.Planet) World {
	w := New(planet.Settings)
	for s := range stagesOf[storedStage](w.stages) {
		s.decode(&w, planet)
	}
	if planet.Err() == nil {
		w.rehash()
		for s := range stagesOf[planetWideStage](w.stages) {
			s.markBaked(&w)
		}
		w.rehash()
	}
	return w
}
