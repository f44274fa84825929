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
	*mapLayout
	foliage bool
}

func (o *mapOptions) draw(d *dialog) {
	o.mapLayout.draw(d)
	if o.projection == export.Region {
		checkRow("foliage", "Foliage", "Lists each plant and rock of the region, as JSON.", &o.foliage)
	}
}

func (o *mapOptions) exporter(a area) exportFunc {
	m := o.options(a)
	m.NoFoliage = !o.foliage
	return func(ctx context.Context, planet *ground.Planet, list []*brushes.Brush, job export.Job) (*export.Result, error) {
		m.Job = job
		return export.Maps(ctx, planet, list, m)
	}
}

type heightmapOptions struct {
	*mapLayout
	format  string // an extension
	fixed   bool
	heights [2]float64
}

// isFormat reports whether an extension is that of a heightmap format. An alias, such as .tiff, is not.
func isFormat(extension string) bool {
	return extension != "" && raster.EncoderFor(extension).Extension == extension
}

// hasHeightRange reports whether the format holds 16-bit codes between two heights, and not metres.
func (o *heightmapOptions) hasHeightRange() bool { return raster.EncoderFor(o.format).HeightBits == 16 }

// extensions lists the formats that the engine takes.
func (o *heightmapOptions) extensions() []string {
	return slices.DeleteFunc(o.engine.Extensions(), func(extension string) bool { return !isFormat(extension) })
}

func (o *heightmapOptions) constrain(d *dialog) string {
	if o.mapLayout.constrain(d); !slices.Contains(o.extensions(), o.format) {
		o.format = o.engine.Extension()
	}
	return o.format
}

func (o *heightmapOptions) draw(d *dialog) {
	o.mapLayout.draw(d)
	choiceRow("format", "Format", "A manifest beside the image gives its heights and its scale.", &o.format, o.extensions(), func(extension string) string {
		return raster.EncoderFor(extension).Label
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
		numberRow("low", "Black", tip, &o.heights[0], widget.Number{Unit: "m", Min: -2e6, Max: o.heights[1] - 0.001})
		numberRow("high", "White", tip, &o.heights[1], widget.Number{Unit: "m", Min: o.heights[0] + 0.001, Max: 2e6})
	}
}

func (o *heightmapOptions) exporter(a area) exportFunc {
	m := o.options(a)
	if o.fixed && o.hasHeightRange() {
		m.HeightRange = new(o.heights)
	}
	return func(ctx context.Context, planet *ground.Planet, _ []*brushes.Brush, job export.Job) (*export.Result, error) {
		m.Job = job
		return export.Heightmap(ctx, planet, m)
	}
}
