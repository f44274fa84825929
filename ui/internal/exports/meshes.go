package exports

import (
	"context"
	"fmt"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/ui/internal/format"
)

type meshOptions struct{ export.MeshOptions }

func (o *meshOptions) constrain(d *dialog) string {
	o.Level = min(o.Level, d.Session.Shape().MaxLevel())
	return ".glb"
}

func (o *meshOptions) draw(d *dialog) {
	d.areaRows()
	d.levelRow("Level", &o.Level)
	covered, spacing := d.Session.Shape().Area(), d.Session.Shape().Spacing(o.Level)
	if d.area.region {
		covered = min(covered, d.area.Extent*d.area.Extent)
	}
	footnote("About %s triangles.", approximateCount(2*covered/(spacing*spacing)))
	if d.area.region {
		checkRow("upright", "Upright", "Moves the region's middle to the origin, with +Y up and north along −Z.", &o.Upright)
	}
	checkRow("foliage", "Foliage", "Adds the plants and rocks as instances.", &o.Foliage)
	checkRow("props", "Props", "Adds the props, each as a node with its name and asset.", &o.Props)
	paintedRow(&o.PaintedColors)
}

func (o *meshOptions) exporter(a area) exportFunc {
	m := o.MeshOptions
	m.At, m.Extent = a.square()
	m.Upright = m.Upright && a.region
	return func(ctx context.Context, planet *ground.Planet, _ []*brushes.Brush, job export.Job) (*export.Result, error) {
		m.Job = job
		return export.Mesh(ctx, planet, m)
	}
}

type tileOptions struct{ export.TileOptions }

func (o *tileOptions) constrain(d *dialog) string {
	o.Level = min(o.Level, d.Session.Shape().MaxLevel())
	o.EarthAxes = o.EarthAxes && shapes.Of(d.Session.Shape()).Axes().Geographic()
	return ""
}

func (o *tileOptions) draw(d *dialog) {
	d.levelRow("Deepest level", &o.Level)
	tiles := float64(len(d.Session.Shape().Roots())) * (math.Pow(4, float64(o.Level+1)) - 1) / 3
	footnote("About %s tiles. An export that is stopped resumes in the same folder.", approximateCount(tiles))
	paintedRow(&o.PaintedColors)
	if shapes.Of(d.Session.Shape()).Axes().Geographic() {
		checkRow("earth_axes", "Earth's axes", "Turns the tileset so that longitude 0 lies along +X, as in Earth-centred coordinates.", &o.EarthAxes)
	}
}

func (o *tileOptions) exporter(area) exportFunc {
	t := o.TileOptions
	return func(ctx context.Context, planet *ground.Planet, _ []*brushes.Brush, job export.Job) (*export.Result, error) {
		t.Job = job
		return export.Tiles(ctx, planet, t)
	}
}

// approximateCount formats a count to three significant digits.
func approximateCount(count float64) string {
	count = math.Ceil(count)
	text := []string{"", " thousand", " million", " billion", " trillion"}
	for count >= 1000 && len(text) > 1 {
		count, text = count/1000, text[1:]
	}
	return fmt.Sprint(format.RoundSignificant(count), text[0])
}
