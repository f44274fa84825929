package viewport

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// BehindGround reports, for each of some positions in the planet's space, whether the drawn ground hides it from the
// camera. It samples each line of sight at a few points, so it may miss a thin ridge. From under the ground nothing counts as hidden.
func (v *Viewport) BehindGround(positions []terrain.Vec) []bool {
	const (
		samples   = 16
		tolerance = 1.5    // pixels by which the ground must rise over the line
		highest   = 50_000 // metres over a position, above which no hill is taken to reach
		steep     = 0.9    // the sine of a line of sight that no hill is taken to block
	)
	s, eye, hidden := v.session.Shape(), v.Camera.Eye, make([]bool, len(positions))
	if v.DrawnHeight == nil || v.Altitude() < 0 {
		return hidden
	}
	for i, position := range positions {
		sight := eye.Sub(position)
		under, base := s.Drop(position)
		if sight.Unit().Dot(s.Up(under)) > steep {
			continue
		}
		for k := 0; k < samples && !hidden[i]; k++ {
			// The samples crowd toward both ends, where the line is nearest to the ground.
			t := (float64(k) + 1) / (samples + 1)
			t = exact.Mix(t, t*t*(3-2*t), 0.7)
			if point, height := s.Drop(position.Add(sight.Scale(t))); s.Contains(point) && height < base+highest {
				drawn, ok := v.DrawnHeight(v.session.Ground(), point)
				hidden[i] = ok && drawn > height+tolerance*v.PixelSize((1-t)*sight.Len())
			}
		}
	}
	return hidden
}
