package main

import (
	"context"
	"slices"

	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/format/raster"
)

func init() {
	registerExport[exportHeightmapCommand]("heightmap", "Write heights as "+usualExtensions()+", with a manifest.")
}

type exportHeightmapCommand struct {
	mapFlags    `embed:""`
	HeightRange *pair `placeholder:"LOW,HIGH" help:"The heights that 0 and 65535 stand for, so that a later export keeps its scale."`
}

func (*exportHeightmapCommand) Help() string {
	return "OUT's ending picks the format: " + extensionsWithBits(16) + " (16 bits), or " + extensionsWithBits(32) + ` (float metres).
Beside out.png goes out.json, with min_height, max_height and an engine's import settings.

Examples:

  planetview export heightmap world.toml --size 4096 -o world.tif
  planetview export heightmap world.toml --projection cubemap -o sky.png
  planetview export heightmap world.toml --at -30,10 --extent 2016 --engine unreal --size 1009 -o valley.png`
}

func (c *exportHeightmapCommand) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, func(in exportInput) (*export.Result, error) {
		o := c.options(in.job)
		o.HeightRange = (*[2]float64)(c.HeightRange)
		return export.Heightmap(ctx, in.planet, o)
	})
}

// usualExtensions lists one extension for each format that can be written.
func usualExtensions() string {
	var extensions []string
	for _, e := range slices.CompactFunc(raster.Encoders(), func(a, b raster.Encoder) bool { return a.Format == b.Format }) {
		extensions = append(extensions, e.Extension)
	}
	return raster.JoinOr(extensions)
}

// extensionsWithBits lists the extensions that select samples of one size, headerless files last.
func extensionsWithBits(bits int) string {
	var withHeader, headerless []string
	for _, e := range raster.Encoders() {
		switch {
		case e.HeightBits != bits:
		case e.Format.NeedsLayout:
			headerless = append(headerless, e.Extension)
		default:
			withHeader = append(withHeader, e.Extension)
		}
	}
	return raster.JoinOr(append(withHeader, headerless...))
}
