package project

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Format is the newest format of project file that this release reads.
const Format = 1

// The limits on a project.
const (
	maxFileBytes = 512 << 20
	maxPlanets   = 64
	maxItems     = 1_000_000 // of a planet's brushes, and of its props
)

// projectFile is the top table of a project.
type projectFile struct {
	Format  int           `key:"format" default:"1" range:"1..1" help:"The format of the file, which fixes the noise, the defaults and the built-in stamps."`
	Planets []planetTable `key:"planet" most:"64" help:"The worlds of the scene."`
}

type planetTable struct {
	Settings terrain.Planet   `key:"."`
	Include  []string         `key:"include" kind:"file" most:"10000" help:"Files of [[brush]] and [[prop]] tables, so that each artist or area can have its own."`
	Brushes  []*brushes.Brush `key:"brush" most:"1000000" help:"What artists have placed on it."`
	Props    []*terrain.Prop  `key:"prop" most:"1000000" help:"The objects that stand on it."`

	Serial uint64 // its position in the loaded file, from 1, by which a save matches it to its table
}

// itemFile is the top table of an include file, and of the clipboard.
type itemFile struct {
	Format  int              `key:"format" default:"1" range:"1..1"`
	Brushes []*brushes.Brush `key:"brush" most:"1000000"`
	Props   []*terrain.Prop  `key:"prop" most:"1000000"`
}
