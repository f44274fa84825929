package project

import (
	"slices"

	"example.com/planetview/terrain"
)

// state is a whole project at one moment. It never changes: an edit makes a new one that shares the rest, and undo
// goes back to an old one. Its references all start from the document's folder, whichever file holds them.
type state struct {
	main    sourceFile
	loaded  *projectFile // what main says
	planets []*planetState
	// textVersion identifies the saved text. States that differ only in their loaded images share it.
	textVersion uint64
	variants    variants
}

type planetState struct {
	handle   *Planet
	serial   uint64 // of its table in the loaded file, or 0
	settings *terrain.Planet
	shape    *terrain.Shape
	includes []*include
	brushes  brushTable
	props    PropTable
}

func (s *state) indexOf(p *Planet) int {
	return slices.IndexFunc(s.planets, func(ps *planetState) bool { return ps.handle == p })
}

// withPlanets returns a copy of the state with other planets.
func (s *state) withPlanets(planets []*planetState) *state {
	next := *s
	next.planets = planets
	return &next
}

// with returns a copy of the state in which planets take the place of those with their handles.
func (s *state) with(changed ...*planetState) *state {
	planets := slices.Clone(s.planets)
	for _, ps := range changed {
		planets[s.indexOf(ps.handle)] = ps
	}
	return s.withPlanets(planets)
}

// fileIDOf returns the file to which a group's new items go.
func (ps *planetState) fileIDOf(group string) int {
	if i := ps.includeOf(group); i >= 0 {
		return ps.includes[i].id
	}
	return 0
}

func (ps *planetState) includeOf(group string) int {
	return slices.IndexFunc(ps.includes, func(inc *include) bool { return inc.group == group && group != "" })
}
