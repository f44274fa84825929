package ground

import (
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// Factors returns how far a `where` list holds at points of the smooth surface, from 0 to 1, at a level. It reads the ground
// that a brush is applied to, or with nil the finished ground.
func (s *Snapshot) Factors(where []terrain.Condition, beneath *brushes.Brush, points []terrain.Vec, level int) ([]float64, error) {
	if len(where) == 0 {
		return slices.Repeat([]float64{1}, len(points)), nil
	}
	return s.readConditions(where, beneath, points, level, (*pipeline.Evaluator).Factors)
}

// Measure returns the values that a condition tests at points of the smooth surface, on the ground that Factors reads at the
// finest level. An aspect is 0 to 360, or NaN on level ground. Water beyond the condition's range and fade may be +Inf away.
func (s *Snapshot) Measure(c terrain.Condition, beneath *brushes.Brush, points []terrain.Vec) ([]float64, error) {
	return s.readConditions([]terrain.Condition{c}, beneath, points, s.Shape().MaxLevel(), (*pipeline.Evaluator).Values)
}

func (s *Snapshot) readConditions(where []terrain.Condition, beneath *brushes.Brush, points []terrain.Vec, level int,
	read func(*pipeline.Evaluator, *condition.List, []float64),
) ([]float64, error) {
	where = slices.Clone(where)
	for i := range where {
		c := &where[i]
		if problems := append(setting.Check[terrain.Problem](c), c.Check(s.Settings())...); problems != nil {
			return nil, fmt.Errorf("where[%d]: %w", i, problems[0])
		}
		if beneath != nil && c.Scale == nil && (c.By == terrain.BySlope || c.By == terrain.ByAspect) {
			c.Scale = new(2 * s.Shape().Spacing(s.Shape().MaxLevel())) // a brush reads the posts on either side
		}
	}
	list := condition.Compile(where, s.Settings(), s.Shape(), condition.HardEdges)
	q := pipeline.Query{Level: level, Channels: pipeline.ConditionChannels(list)}
	if beneath != nil {
		q.BaseOnly = beneath.Stage == brushes.Geography
		q.Include = func(p *brush.Primitive) bool {
			earlier := p.WritesLand() || p.IsGeography() && !q.BaseOnly || p.CompareWith(beneath) < 0
			return earlier && p.ShowsAt(s.Shape().MaxLevel()-level)
		}
	}
	out := make([]float64, len(points))
	s.evaluate(points, nil, q, func(e *sampler, from int) { read(&e.Evaluator, list, out[from:][:e.Len()]) })
	return out, nil
}
