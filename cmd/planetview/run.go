package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/app/script"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/terrain"
)

func init() { register("run", "Edit a project with a Starlark script.", &runCommand{}) }

type runCommand struct {
	Script string            `arg:"" help:"The script."`
	File   string            `arg:"" help:"The project."`
	Output string            `short:"o" placeholder:"OUT.toml" help:"Save the edited project here, and leave FILE as it is."`
	Planet string            `placeholder:"NAME" help:"The planet to start on (default: the first)."`
	Arg    map[string]string `placeholder:"NAME=VALUE" mapsep:"none" help:"A value for the script's arg(). It may be repeated."`
	Force  bool              `help:"Let the script run for as long as it takes, in up to 8 GiB, and open a project however large."`
}

func (*runCommand) Help() string {
	return `What the script prints goes to standard output. A script that fails or runs away changes nothing.

Examples:

  planetview run examples/craters.star world.toml --arg count=500
  planetview run examples/road.star world.toml --arg from=-30,10 --arg to=-25,18 -o road.toml`
}

func (c *runCommand) Run(ctx context.Context, con *console) error {
	if err := checkProjectName(c.Output); err != nil {
		return err
	}
	if err := atomicfile.CheckNotInput(c.Output, c.Script); err != nil {
		return err
	}
	text, err := project.ReadText(c.Script)
	if err != nil {
		return err
	}
	if err := (&input{c.File, c.Force}).checkMemory(); err != nil {
		return err
	}
	return changeProject(ctx, con, c.File, c.Output, func(doc *project.Document) error { return c.edit(ctx, con, doc, text) })
}

func (c *runCommand) edit(ctx context.Context, con *console, doc *project.Document, text string) error {
	o := script.Options{
		Name: c.Script, Source: text, Planet: c.Planet, Arguments: c.Arg,
		Print: func(line string) { fmt.Fprintln(con.Out, line) },
		Bake: func(ctx context.Context, p *ground.Planet, points []terrain.Vec) (*ground.Snapshot, error) {
			if points == nil {
				err := bake(ctx, con, c.Force, p)
				return p.Snapshot(), err
			}
			return bakeAt(ctx, con, c.Force, p, points, p.Snapshot().Shape().MaxLevel())
		},
	}
	if c.Force {
		o.Limits = script.Limits{Steps: math.MaxUint64, Time: time.Duration(math.MaxInt64), Memory: 8 << 30}
	}
	fork := doc.Fork()
	if err := new(script.Session).Run(ctx, fork, o); errors.Is(err, script.ErrRanAway) && !c.Force {
		return fmt.Errorf("%w; add --force if it needs more", err)
	} else if err != nil {
		return err
	}
	return doc.Merge("Run script", fork)
}
