package main

import (
	"context"

	"example.com/planetview/internal/app/export"
)

func init() {
	registerExport[exportMapsCommand]("maps", "Write biome and material weights, holes, water, flow, climate, colours, normals and albedo.")
}

type exportMapsCommand struct {
	mapFlags  `embed:""`
	NoFoliage bool `help:"Leave out a region's foliage.json, which for a wide region can be far larger than the maps."`
}

func (*exportMapsCommand) Help() string {
	return `OUT is a folder; its manifest.json lists the files. A region also gets foliage.json, props.json and splines.json.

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
