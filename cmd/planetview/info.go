package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/terrain"
)

func init() { register("info", "Describe the planets of a project or a cache.", &infoCommand{}) }

type infoCommand struct {
	input  `embed:""`
	Planet string `placeholder:"NAME" help:"Describe only this planet (default: all)."`
	JSON   bool   `help:"Print JSON."`
}

func (*infoCommand) Help() string {
	return `Examples:

  planetview info world.toml
  planetview info world.pvc --json`
}

type sceneInfo struct {
	Format  int          `json:"format"`
	Planets []planetInfo `json:"planets"`
}

type planetInfo struct {
	Name        string            `json:"name"`
	Shape       terrain.ShapeKind `json:"shape"`
	Radius      float64           `json:"radius"`
	RootChunks  int               `json:"root_chunks"`
	MaxLevel    int               `json:"max_level"`
	PostSpacing float64           `json:"post_spacing"` // metres, at max_level
	Biomes      []string          `json:"biomes"`
	Materials   []string          `json:"materials"` // the planet's own, and the built-in ones that it uses
	Brushes     int               `json:"brushes"`
	Props       int               `json:"props"`
	Tectonics   bool              `json:"tectonics"`
	Climate     bool              `json:"climate"`
	Drainage    bool              `json:"drainage"`
}

func (c *infoCommand) Run(con *console) error {
	scene, _, err := openScene(c.File, con)
	if err != nil {
		return err
	}
	planets := scene.Planets
	if c.Planet != "" {
		planet, err := scene.Planet(c.Planet)
		if err != nil {
			return err
		}
		planets = []*ground.Planet{planet}
	}
	info := sceneInfo{Format: project.Format}
	for _, planet := range planets {
		info.Planets = append(info.Planets, describePlanet(planet.Snapshot()))
	}
	if c.JSON {
		encoder := json.NewEncoder(con.Out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(info)
	}
	_, err = io.WriteString(con.Out, info.String())
	return err
}

func describePlanet(s *ground.Snapshot) planetInfo {
	shape := s.Shape()
	info := planetInfo{
		Name: s.Settings().Name, Shape: shape.Kind(), Radius: shape.Radius(), RootChunks: len(shape.Roots()),
		MaxLevel: shape.MaxLevel(), PostSpacing: shape.Spacing(shape.MaxLevel()), Brushes: s.BrushCount(), Props: s.PropCount(),
		Tectonics: s.Settings().Tectonics != nil, Climate: s.Settings().Climate != nil, Drainage: s.Settings().Drainage != nil,
	}
	for _, biome := range s.Settings().Biomes {
		info.Biomes = append(info.Biomes, biome.Name)
	}
	info.Materials = []string{}
	for i, m := range s.Palette() {
		if s.Settings().MaterialIndex(m.Name) >= 0 || i < len(builtin.Materials) && s.MaterialUsed(i) {
			info.Materials = append(info.Materials, m.Name)
		}
	}
	return info
}

func (info sceneInfo) String() string {
	var text strings.Builder
	yesOrNo := map[bool]string{true: "yes", false: "no"}
	fmt.Fprintf(&text, "format %d\n", info.Format)
	for _, p := range info.Planets {
		fmt.Fprintf(&text, "\nplanet %q\n", p.Name)
		fmt.Fprintf(&text, "  shape        %s, radius %.10g m\n", p.Shape, p.Radius)
		fmt.Fprintf(&text, "  root chunks  %d\n", p.RootChunks)
		fmt.Fprintf(&text, "  max level    %d, with posts %.3g m apart\n", p.MaxLevel, p.PostSpacing)
		fmt.Fprintf(&text, "  biomes       %s\n", strings.Trim(fmt.Sprintf("%q", p.Biomes), "[]"))
		if len(p.Materials) > 0 {
			fmt.Fprintf(&text, "  materials    %s\n", strings.Trim(fmt.Sprintf("%q", p.Materials), "[]"))
		}
		fmt.Fprintf(&text, "  brushes      %d\n", p.Brushes)
		fmt.Fprintf(&text, "  props        %d\n", p.Props)
		fmt.Fprintf(&text, "  tectonics    %s\n", yesOrNo[p.Tectonics])
		fmt.Fprintf(&text, "  climate      %s\n", yesOrNo[p.Climate])
		fmt.Fprintf(&text, "  drainage     %s\n", yesOrNo[p.Drainage])
	}
	return text.String()
}
