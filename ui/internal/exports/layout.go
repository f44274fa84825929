package exports

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/widget"
)

// mapLayout is the projection and the size of exported images. The heightmap and the maps share one, so that their
// pixels align.
type mapLayout struct {
	engine        export.Engine
	projection    export.Projection
	side          int  // pixels across one file
	filesPerSide  int  // files along each side of a region
	sharedBorders bool // the user has turned off side by side, for an engine that takes it
}

var engineNames = map[export.Engine]string{"": "Any", export.Unreal: "Unreal", export.Unity: "Unity", export.Godot: "Godot (Terrain3D)"}

var projectionNames = map[export.Projection]string{
	export.Equirect: "Equirectangular", export.Cubemap: "Cube map (six files)", export.Region: "One square", export.Band: "Unrolled band",
}

// projections lists those that suit an area, the usual one first.
func projections(s *terrain.Shape, a *area) []export.Projection {
	switch {
	case a.region || !shapes.Of(s).Wraps():
		return []export.Projection{export.Region}
	case shapes.Of(s).Curvature().Developable():
		return []export.Projection{export.Band, export.Region}
	}
	return []export.Projection{export.Equirect, export.Cubemap}
}

func (o *mapLayout) constrain(d *dialog) string {
	if list := projections(d.Session.Shape(), d.area); !slices.Contains(list, o.projection) {
		o.projection = list[0]
	}
	if o.projection != export.Region {
		o.engine, o.filesPerSide = "", 1
	}
	o.side, o.filesPerSide = cmp.Or(o.side, 1024), max(o.filesPerSide, 1)
	if o.engine != "" {
		o.side = slices.MinFunc(o.engine.Sizes(), func(a, b int) int { return cmp.Compare(max(a-o.side, o.side-a), max(b-o.side, o.side-b)) })
	} else if o.projection == export.Equirect {
		o.side += o.side % 2
	}
	return ""
}

func (o *mapLayout) draw(d *dialog) {
	const engineTip = "Picks the sizes, the format and the row order that an engine's importer takes. Engines take squares."
	engines := append([]export.Engine{""}, export.Engines()...)
	if choiceRow("engine", "Engine", engineTip, &o.engine, engines, func(engine export.Engine) string { return engineNames[engine] }) && o.engine != "" {
		o.projection, d.area.region = export.Region, d.area.region || shapes.Of(d.Session.Shape()).Wraps()
		d.areaChanged()
	}
	d.areaRows()
	if list := projections(d.Session.Shape(), d.area); len(list) > 1 {
		choiceRow("projection", "Projection", "How the world is laid on the image.", &o.projection, list, func(p export.Projection) string {
			return projectionNames[p]
		})
	}
	const sizeTip = "Pixels across each file."
	if o.engine != "" {
		choiceRow("size", "Size", sizeTip, &o.side, o.engine.Sizes(), func(side int) string { return fmt.Sprintf("%d × %[1]d", side) })
	} else {
		numberRow("size", "Size", sizeTip, &o.side, widget.Number{Unit: "px", Min: 2, Max: 1 << 18, Integer: true})
	}
	if o.projection == export.Region {
		const tip = "Cuts the region into several files."
		choiceRow("tiles", "Files", tip, &o.filesPerSide, []int{1, 2, 3, 4, 6, 8, 16}, func(n int) string {
			return fmt.Sprintf("%d × %[1]d", n)
		})
		if o.filesPerSide > 1 && o.engine.TakesTilesSideBySide() {
			const tip = "Neighbouring files repeat their border pixels. Unreal 5 and Terrain3D take them without."
			checkRow("shared", "Shared borders", tip, &o.sharedBorders)
		}
		if side := o.size() / o.filesPerSide; o.sideBySide() && side != o.side {
			footnote("Each file is %d × %[1]d, so that together they have a size that the engine takes.", side)
		}
	}
	s := d.Session.Shape()
	footnote("A pixel is about %s; the ground has a post every %s.", metres(o.metresPerPixel(s, d.area)), metres(s.Spacing(s.MaxLevel())))
}

func (o *mapLayout) sideBySide() bool {
	return o.filesPerSide > 1 && o.engine.TakesTilesSideBySide() && !o.sharedBorders
}

// size returns the number of pixels across all the files.
func (o *mapLayout) size() int {
	if o.sideBySide() { // in Unreal it is the whole that must have a landscape's size
		size, _ := o.engine.Fit(o.side*o.filesPerSide, [2]int{o.filesPerSide, o.filesPerSide}, true) // a square of tiles always fits
		return size
	}
	return (o.side-1)*o.filesPerSide + 1
}

// metresPerPixel estimates the distance between adjacent pixels.
func (o *mapLayout) metresPerPixel(s *terrain.Shape, a *area) float64 {
	across, _ := shapes.Of(s).MapSize()
	switch {
	case a.region:
		across = a.Extent
	case o.projection == export.Cubemap:
		across = 2 * s.Radius()
	}
	return across / float64(o.size()-1)
}

func (o *mapLayout) options(a area) export.MapOptions {
	m := export.MapOptions{Projection: o.projection, Size: o.size(), Engine: o.engine, SideBySide: o.sideBySide()}
	if m.At, m.Extent = a.square(); o.filesPerSide > 1 {
		m.Tiles = [2]int{o.filesPerSide, o.filesPerSide}
	}
	return m
}
