package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/terrain"
)

func init() {
	register("export", "Write heightmaps, maps, a mesh, 3D Tiles or rivers.", &exportCommand)
}

// exportCommand holds the subcommands of export.
var exportCommand struct{ kong.Plugins }

// registerExport adds a subcommand of export, whose flags and Run method are those of T. Each export's file calls it
// from init, so --help lists them in the order of their files' names.
func registerExport[T any](name, help string) {
	tag := reflect.StructTag(fmt.Sprintf(`cmd:"" name:%q help:%q`, name, help))
	grammar := reflect.StructOf([]reflect.StructField{{Name: "Command", Type: reflect.TypeFor[T](), Tag: tag}})
	exportCommand.Plugins = append(exportCommand.Plugins, reflect.New(grammar).Interface())
}

// exportFlags are those of every export.
type exportFlags struct {
	planetInput `embed:""`
	Output      string `short:"o" required:"" placeholder:"OUT" help:"Where to write."`
	Overwrite   bool   `help:"Replace files in or beside OUT even if no earlier export wrote them."`
}

// exportInput is what every export starts from.
type exportInput struct {
	job     export.Job
	planet  *ground.Planet
	brushes []*brushes.Brush // a cache has none
}

// run opens the planet and exports it, showing the progress and then the result.
func (f *exportFlags) run(ctx context.Context, con *console, write func(exportInput) (*export.Result, error)) error {
	scene, doc, err := openScene(f.File, con)
	if err != nil {
		return err
	}
	var in exportInput
	if in.planet, err = scene.Planet(f.Planet); err != nil {
		return err
	}
	inputs := []string{f.File}
	if doc != nil {
		planet, err := doc.Planet(f.Planet)
		if err != nil {
			return err
		}
		in.brushes, inputs = planet.Brushes(), doc.Files()
	}
	show, hide := newProgress(con.Err, func() string { return "Exporting" })
	in.job = export.Job{
		Output: f.Output, Inputs: inputs, Force: f.Force, Overwrite: f.Overwrite, Progress: show,
		Bake: func() error { return bake(ctx, con, f.Force, in.planet) },
	}
	result, err := write(in)
	hide()
	switch {
	case errors.As(err, new(*export.OptionError)):
		return usageError{err}
	case errors.As(err, new(*export.ForeignFileError)):
		return fmt.Errorf("%w, or add --overwrite", err)
	case err != nil:
		return err
	}
	fmt.Fprintln(con.Err, strings.Join(append([]string{result.Summary}, result.Notes...), "\n"))
	return nil
}

// regionFlags pick a square of the world.
type regionFlags struct {
	At     *pair    `placeholder:"A,B" help:"The centre of a region: latitude and longitude on a sphere."`
	Extent *float64 `placeholder:"METRES" help:"The width of the region. On a ring or disc the default covers it all."`
}

// Validate is called by kong.
func (f *regionFlags) Validate() error {
	if f.Extent != nil && !(*f.Extent > 0) {
		return fmt.Errorf("--extent must be above 0, not %g", *f.Extent)
	}
	return nil
}

func (f *regionFlags) region() (at *terrain.Place, extent float64) {
	if f.Extent != nil {
		extent = *f.Extent
	}
	return (*terrain.Place)(f.At), extent
}

// mapFlags are the projection, size and tiling of the exports that write images.
type mapFlags struct {
	exportFlags `embed:""`
	Projection  string `placeholder:"NAME" help:"equirect (the default on a sphere), cubemap, region, or band for a ring."`
	Size        *int   `placeholder:"N" help:"Width in pixels: 2048 for an equirect, 1024 for a cube's face, 1025 for a region (1024 side by side), 4096 for a band."`
	regionFlags `embed:""`
	Engine      string    `placeholder:"NAME" help:"unreal, unity or godot: takes its nearest valid size, its format and its row order."`
	Tiles       tileCount `placeholder:"NxM" help:"Cut the region into columns × rows files that share their borders."`
	SideBySide  bool      `help:"Make the tiles share no pixels, as Unreal 5 and Terrain3D take them."`
	Level       *int      `placeholder:"N" help:"The level of detail (default: max_level, or with drainage the coarsest whose posts are no farther apart than the pixels)."`
}

// tileCount is columns and rows, as in --tiles 4x2.
type tileCount [2]int

// UnmarshalText reads "NxM".
func (t *tileCount) UnmarshalText(text []byte) (err error) {
	*t, err = parseIntPair(text, sizeSeparators, "2x2")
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
		Job: job, Tiles: f.Tiles, SideBySide: f.SideBySide, Level: f.Level,
		Projection: export.Projection(strings.ToLower(f.Projection)), Engine: export.Engine(strings.ToLower(f.Engine)),
	}
	if f.Size != nil {
		o.Size = *f.Size
	}
	o.At, o.Extent = f.region()
	return o
}

// meshFlags are those of the exports that write triangles.
type meshFlags struct {
	exportFlags   `embed:""`
	regionFlags   `embed:""`
	Level         *int `placeholder:"N" help:"The level of detail: 0, the default, is the root chunks, and each level has four times the triangles."`
	PaintedColors bool `help:"Put the painted vertex colours in COLOR_0, and the display colour in _DISPLAY."`
}

// level returns that of the flag, or else a default.
func (f *meshFlags) level(fallback int) int { return *cmp.Or(f.Level, &fallback) }
