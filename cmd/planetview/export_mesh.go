package main

import (
	"context"

	"example.com/planetview/internal/app/export"
)

func init() {
	registerExport[exportMeshCommand]("mesh", "Write one glTF mesh.")
}

type exportMeshCommand struct {
	meshFlags   `embed:""`
	regionFlags `embed:""`
	Foliage     bool `help:"Add the foliage, as instances."`
	Props       bool `help:"Add the props, each as a node with its name and asset."`
	Upright     bool `help:"Move the region's centre to the origin, with +Y up and north along -Z."`
}

func (*exportMeshCommand) Help() string {
	return `The mesh is the whole planet, or the region that --at and --extent give.

Examples:

  planetview export mesh world.toml -o world.glb
  planetview export mesh world.toml --at -30,10 --extent 500 --level 3 --foliage --upright -o valley.glb`
}

func (c *exportMeshCommand) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, func(in exportInput) (*export.Result, error) {
		o := export.MeshOptions{Job: in.job, Level: c.Level, PaintedColors: c.PaintedColors, Foliage: c.Foliage, Props: c.Props, Upright: c.Upright}
		o.At, o.Extent = c.region()
		return export.Mesh(ctx, in.planet, o)
	})
}
