// Package compiled lets the program's own packages read the evaluator inside a snapshot, which package ground does not
// offer to games.
package compiled

import (
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
)

// Planet is what a snapshot evaluates.
type Planet struct {
	Generator *procedural.Generator
	Brushes   *primitive.Set
}

// Sealed holds a Planet. A type that embeds it under an unexported name gains nothing exported, and only Of opens it.
type Sealed struct{ planet Planet }

func (s *Sealed) open() *Planet { return &s.planet }

// Of returns the planet in a *ground.Snapshot. Only package ground may change it.
func Of(snapshot interface{ open() *Planet }) *Planet { return snapshot.open() }
