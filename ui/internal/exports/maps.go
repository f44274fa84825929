package exports

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/ui/internal/widget"
)

type mapOptions struct {
	*layout
	foliage bool
}

func (o *mapOptions) draw(d *dialog) {
	o.layout.draw(d)
	if o.projection == export.Region {
		checkRow("foliage", "Foliage", "Lists each plant and rock of the region, as JSON.", &o.foliage)
	}
}

func (o *mapOptions) work(a area) work {
	m := o.options(a)
	m.NoFoliage = !o.foliage
	return func(ctx context.Context, planet *ground.Planet, list []*brushes.Brush, job export.Job) (*export.Result, error) {
		m.Job = job
		return export.Maps(ctx, planet, list, m)
	}
}

type heightmapOptions struct {
	*layout
	format  string // an ending
	fixed   bool
	heights [2]float64
}

// isFormat reports whether an ending is that of a heightmap format. An alias, such as .tiff, is not.
func isFormat(ending string) bool { return ending != "" && raster.EncoderFor(ending).Ending == ending }

// hasHeightRange reports whether the format holds 16-bit codes between two heights, and not metres.
func (o *heightmapOptions) hasHeightRange() bool { return raster.EncoderFor(o.format).HeightBits == 16 }

// endings lists the formats that the engine takes.
func (o *heightmapOptions) endings() []string {
	return slices.DeleteFunc(o.engine.Endings(), func(ending string) bool { return !isFormat(ending) })
}

func (o *heightmapOptions) suit(d *dialog) string {
	if o.layout.suit(d); !slices.Contains(o.endings(), o.format) {
		o.format = o.engine.Ending()
	}
	return o.format
}

func (o *heightmapOptions) draw(d *dialog) {
	o.layout.draw(d)
	choiceRow("format", "Format", "A manifest beside the image gives its heights and its scale.", &o.format, o.endings(), func(ending string) string {
		return raster.EncoderFor(ending).Label
	})
	if !o.hasHeightRange() {
		return
	}
	const tip = "Fixes the heights that black and white stand for, so that a later export keeps its scale."
	if checkRow("fixed", "Fixed heights", tip, &o.fixed) && o.heights == [2]float64{} {
		low, high := d.Session.Snapshot().HeightRange()
		o.heights = [2]float64{math.Floor(low), math.Floor(high) + 1}
	}
	if o.fixed {
		numberRow("low", "Black", tip, &o.heights[0], widget.Number{Unit: "m", Low: -2e6, High: o.heights[1] - 0.001})
		numberRow("high", "White", tip, &o.heights[1], widget.Number{Unit: "m", Low: o.heights[0] + 0.001, High: 2e6})
	}
}

func (o *heightmapOptions) work(a area) work {
	m := o.options(a)
	if o.fixed && o.hasHeightRange() {
		m.HeightRange = new(o.heights)
	}
	return func(ctx context.Context, planet *ground.Planet, _ []*brushes.Brush, job export.Job) (*export.Result, error) {
		m.Job = job
		return export.Heightmap(ctx, planet, m)
	}
}
