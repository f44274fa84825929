//go:build cgo

package main

import (
	"context"

	"example.com/planetview/ui"
)

type editCommand struct {
	File   string `arg:"" optional:"" help:"A project to edit, or a cache to view. Left out, the sample planet."`
	Planet string `placeholder:"NAME" help:"The planet to start at (default: the first)."`
}

func init() {
	register("edit", "Open the editor. This is what runs without a command.", &editCommand{}, `default:"withargs"`)
}

func (c *editCommand) Help() string {
	return `F1 lists the keys. Examples:

  planetview
  planetview world.toml
  PLANETVIEW_SCALE=2 planetview system.toml --planet Moon`
}

func (c *editCommand) Run(ctx context.Context) error {
	return ui.Run(ctx, ui.Options{File: c.File, Planet: c.Planet})
}
