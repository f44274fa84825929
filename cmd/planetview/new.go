package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/atomicfile"
)

func init() { register("new", "Write a project that starts as a preset.", &newCommand{}) }

type newCommand struct {
	File   string `arg:"" help:"The project to write. It must not exist yet."`
	Preset string `default:"terra" placeholder:"NAME" help:"What to start from (default: terra)."`
}

func (*newCommand) Help() string {
	return "The presets are " + strings.Join(assets.PresetNames(), ", ") + `.

Examples:

  planetview new world.toml
  planetview new luna.toml --preset moon`
}

func (c *newCommand) Run(con *console) error {
	text, err := assets.Preset(c.Preset)
	if err != nil {
		return usageError{err}
	}
	if err := checkProjectName(c.File); err != nil {
		return err
	}
	if err := atomicfile.WriteNew(c.File, text); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and new never overwrites a file", c.File)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(con.Err, "Wrote %s.\n", c.File)
	return nil
}

// checkProjectName counts a name that no project may have as a mistake in the command line.
func checkProjectName(file string) error {
	if err := project.CheckName(file); err != nil {
		return usageError{err}
	}
	return nil
}
