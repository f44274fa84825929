package main

import (
	"context"
	"fmt"
	"strings"

	"example.com/planetview/internal/app/export"
)

// mapFlags lay a world on images.
type mapFlags struct {
	exportFlags `embed:""`
	Projection  string `placeholder:"NAME" help:"equirect (the default on a sphere), cubemap, region, or band for a ring."`
	Size        *int   `placeholder:"N" help:"Width in pixels: 2048 for an equirect, 1024 for a cube's face, 1025 for a region."`
	regionFlags `embed:""`
	Engine      string    `placeholder:"NAME" help:"unreal, unity or godot: takes its nearest valid size, its format and its row order."`
	Tiles       tileCount `placeholder:"NxM" help:"Cut the region into columns × rows files that share their borders."`
}

// tileCount is columns and rows, as in --tiles 4x2.
type tileCount [2]int

// UnmarshalText reads "NxM".
func (t *tileCount) UnmarshalText(text []byte) (err error) {
	*t, err = twoCounts(text, bySigns, "2x2")
	return err
}

// Validate is called by kong.
func (f *mapFlags) Validate() error {
	if f.Size != nil && *f.Size < 2 {
		return fmt.Errorf("--size must be at least 2, not %d", *f.Size)
	}
	return f.regionFlags.Validate()
}

func (f *mapFlags) options(job export.Job) export.MapOptions {
	o := export.MapOptions{
		Job: job, Tiles: f.Tiles,
		Projection: export.Projection(strings.ToLower(f.Projection)), Engine: export.Engine(strings.ToLower(f.Engine)),
	}
	if f.Size != nil {
		o.Size = *f.Size
	}
	o.At, o.Extent = f.region()
	return o
}

type exportHeightmapCommand struct {
	mapFlags    `embed:""`
	HeightRange *pair `placeholder:"LOW,HIGH" help:"The heights that 0 and 65535 stand for, so that a later export keeps its scale."`
}

func (*exportHeightmapCommand) Help() string {
	return `OUT's ending picks the format: .png, .r16 or .raw (16 bits), or .tif, .exr or .r32 (float metres).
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

type exportMapsCommand struct {
	mapFlags  `embed:""`
	NoFoliage bool `help:"Leave out a region's foliage.json, which for a wide region can be far larger than the maps."`
}

func (*exportMapsCommand) Help() string {
	return `OUT is a folder; its manifest.json lists the files. A region also gets foliage.json and splines.json.

Examples:

  planetview export maps world.toml --size 2048 -o maps
  planetview export maps world.toml --at -30,10 --extent 2016 --engine unreal --size 1009 -o valley`
}

func (c *exportMapsCommand) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, func(in exportInput) (*export.Result, error) {
		o := c.options(in.job)
		o.NoFoliage = c.NoFoliage
		return export.Maps(ctx, in.planet, in.brushes, o)
	})
}
