package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/export"
	"example.com/planetview/terrain"
)

func init() { register("export", "Write heightmaps, maps, a mesh or 3D Tiles.", &exportCommand{}) }

type exportCommand struct {
	Heightmap exportHeightmapCommand `cmd:"" help:"Write heights as .png, .r16, .tif or .exr, with a manifest."`
	Maps      exportMapsCommand      `cmd:"" help:"Write biome weights, holes, water, colours, normals and albedo."`
	Mesh      exportMeshCommand      `cmd:"" help:"Write one glTF mesh."`
	Tiles     exportTilesCommand     `cmd:"" help:"Write OGC 3D Tiles."`
}

// exportFlags are those of every export.
type exportFlags struct {
	source `embed:""`
	Output string `short:"o" required:"" placeholder:"OUT" help:"Where to write."`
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
	show, hide := newProgress(con.Err, "Exporting")
	in.job = export.Job{
		Output: f.Output, Inputs: inputs, Force: f.Force, Progress: show,
		Bake: func() error { return bake(ctx, con, f.Force, in.planet) },
	}
	result, err := write(in)
	hide()
	switch {
	case errors.As(err, new(*export.OptionError)):
		return usageError{err}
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
