package overlay

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/style"
)

// Outline draws a stamp's outer ring, or a spline's centre line and edges.
func (o *Painter) Outline(b *brushes.Brush, c style.Color) {
	if b.IsRoundCutout() {
		o.roundCutout(b, c)
	} else if f, radius, ok := stampFrame(o.session.Shape(), b); ok {
		o.Polyline(Circle(&f, radius, 96), c, 1.5)
	} else {
		o.spline(b, c)
	}
}

// Preview draws the footprint of a brush that has not been placed yet.
func (o *Painter) Preview(b *brushes.Brush, c style.Color) { o.footprint(b, c, 0.75) }

// Selected draws the footprint of a selected brush. Its mask is faint, so that the ground it has shaped shows through.
func (o *Painter) Selected(b *brushes.Brush) { o.footprint(b, style.Highlight, 0.22) }

// footprint draws the Outline, a stamp's mask, inner ring and border, and the biome cells that a generation brush takes.
func (o *Painter) footprint(b *brushes.Brush, c style.Color, maskOpacity float64) {
	if f, radius, ok := stampFrame(o.session.Shape(), b); ok {
		if b.Mask != nil {
			o.mask(b, &f, radius, c.Alpha(maskOpacity))
		}
		if b.InnerRatio > 0 && b.InnerRatio < 1 {
			o.Polyline(Circle(&f, radius*b.InnerRatio, 72), c.Alpha(0.6), 1)
		}
		if b.Border > 0 {
			o.Polyline(Circle(&f, radius+b.Border, 96), c.Alpha(0.4), 1)
		}
	}
	if brushinfo.TakesCells(b) {
		o.cells(b, c)
	}
	o.Outline(b, c)
}

// stampFrame returns the frame and the radius of a stamp, or of a path of one point. For other splines ok is false.
func stampFrame(s *terrain.Shape, b *brushes.Brush) (f terrain.Frame, radius float64, ok bool) {
	switch {
	case b.At != nil:
		return s.Frame(*b.At), b.Radius, true
	case len(b.Path) == 1:
		return s.Frame(b.Path[0].At), b.Radius * b.Path[0].Width, true
	}
	return f, 0, false
}
