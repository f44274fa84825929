package main

import (
	"context"

	"example.com/planetview/internal/app/export"
)

func init() {
	registerExport[exportTilesCommand]("tiles", "Write OGC 3D Tiles.")
}

type exportTilesCommand struct {
	meshFlags `embed:""`
	Shard     shard `placeholder:"I/N" help:"Write only part I of N, counting from 1. The parts may run anywhere, in any order."`
	EarthAxes bool  `help:"Put longitude 0 along +X, as in Earth-centred coordinates."`
}

// shard is a part and the number of parts, as in --shard 3/8.
type shard [2]int

// UnmarshalText reads "I/N".
func (s *shard) UnmarshalText(text []byte) (err error) {
	*s, err = parseIntPair(text, "/", "1/8")
	return err
}

func (*exportTilesCommand) Help() string {
	return `OUT is a folder, which gets tileset.json and every level down to --level. Run a stopped export again to resume it.

Examples:

  planetview export tiles world.toml --level 2 -o tiles
  seq 8 | parallel planetview export tiles world.pvc --level 3 --shard {}/8 -o tiles`
}

func (c *exportTilesCommand) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, func(in exportInput) (*export.Result, error) {
		return export.Tiles(ctx, in.planet, export.TileOptions{
			Job: in.job, Level: c.Level, Shard: c.Shard[0], Shards: c.Shard[1], PaintedColors: c.PaintedColors, EarthAxes: c.EarthAxes,
		})
	})
}
