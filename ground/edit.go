package ground

import (
	"context"
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

// EditKind names what a run-time edit does.
type EditKind string

// The kinds of edit.
const (
	Raise  EditKind = "raise"
	Lower  EditKind = "lower"
	Smooth EditKind = "smooth"
)

// Edit is a change that a game makes to the ground while it runs. It has its full effect within half its radius, and
// eases to none at the radius. Edits encode as JSON, for saved games.
type Edit struct {
	Kind   EditKind      `json:"kind"`
	At     terrain.Place `json:"at"`
	Radius float64       `json:"radius"`
	// Amount is metres for Raise and Lower, and a strength from 0 to 1 for Smooth.
	Amount float64 `json:"amount"`
}

func (e Edit) toBrush() (*brushes.Brush, error) {
	b := brushes.New()
	b.At, b.Radius = &e.At, e.Radius
	switch e.Kind {
	case Raise:
		b.HeightDelta = e.Amount
	case Lower:
		b.Operation, b.HeightDelta = brushes.Subtract, e.Amount
	case Smooth:
		b.Operation, b.Filter.Strength = brushes.Smooth, e.Amount
	default:
		return nil, fmt.Errorf("an edit's kind is raise, lower or smooth, not %q", e.Kind)
	}
	return &b, nil
}

// Apply makes edits in turn, after all the planet's brushes and earlier edits. When it returns, the newest
// snapshot shows them and its journal reports the regions; with BakeInBackground on, smoothing follows in a later
// snapshot instead.
// After an error nothing has changed.
func (p *Planet) Apply(edits ...Edit) error {
	background := false
	err := p.publish(func(next *Snapshot) error {
		primitives := make([]*brush.Primitive, len(edits))
		for i, e := range edits {
			var err error
			if primitives[i], err = e.compile(next, uint64(len(p.edits)+i)); err != nil {
				return err
			}
		}
		next.world.EditBrushes(nil, primitives)
		p.edits, background = append(p.edits, edits...), p.baker.background
		return nil
	})
	if err == nil && !background && slices.ContainsFunc(edits, func(e Edit) bool { return e.Kind == Smooth }) {
		_, err = p.Exact(context.Background())
	}
	return err
}

func (e Edit) compile(s *Snapshot, serial uint64) (*brush.Primitive, error) {
	b, err := e.toBrush()
	if err != nil {
		return nil, err
	}
	if problems := CheckBrush(b, s.Settings(), s.Shape()); problems != nil {
		return nil, fmt.Errorf("cannot %s the ground: %w", e.Kind, problems[0])
	}
	b.Serial = serial
	p, err := brush.Compile(b, s.Settings(), s.Shape())
	if err != nil {
		return nil, err
	}
	return p.Last(), nil
}

// Edits returns the edits made so far. Applying them in turn to a freshly opened planet gives the same ground.
func (p *Planet) Edits() []Edit {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return slices.Clone(p.edits)
}
