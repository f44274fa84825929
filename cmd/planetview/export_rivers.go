package main

import (
	"context"
	"fmt"
	"math"

	"example.com/planetview/internal/app/export"
)

func init() {
	registerExport[exportRiversCommand]("rivers", "Write the natural rivers and lakes as GeoJSON.")
}

type exportRiversCommand struct {
	exportFlags  `embed:""`
	regionFlags  `embed:""`
	MinDischarge *float64 `placeholder:"M3/S" help:"Leave out smaller rivers, and the upper parts of the rest. The default gives some thousands; 0 gives every stream."`
}

func (*exportRiversCommand) Help() string {
	return `The planet needs [planet.drainage]. The file covers all of it, or the region that --at and --extent give.

Examples:

  planetview export rivers world.toml -o rivers.geojson
  planetview export rivers world.toml --at -30,10 --extent 50000 --min-discharge 0.5 -o valley.geojson`
}

// Validate is called by kong.
func (c *exportRiversCommand) Validate() error {
	if q := c.MinDischarge; q != nil && (!(*q >= 0) || math.IsInf(*q, 0)) {
		return fmt.Errorf("--min-discharge must be 0 or more, and finite, not %g", *q)
	}
	return c.regionFlags.Validate()
}

func (c *exportRiversCommand) Run(ctx context.Context, con *console) error {
	return c.run(ctx, con, func(in exportInput) (*export.Result, error) {
		o := export.RiverOptions{Job: in.job, MinDischarge: c.MinDischarge}
		o.At, o.Extent = c.region()
		return export.Rivers(ctx, in.planet, o)
	})
}
