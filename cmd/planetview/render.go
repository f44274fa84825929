//go:build cgo

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/display"
	"example.com/planetview/internal/app/legend"
	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/render"
)

func init() { register("render", "Draw one fully streamed frame.", &renderCommand{}) }

type renderCommand struct {
	planetInput `embed:""`
	Output      string `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write: .png or .jpg."`

	cameraFlags `embed:""`

	Size     imageSize `default:"1280x720" placeholder:"WxH" help:"Pixels (default: ${default})."`
	Quality  string    `placeholder:"low|medium|high" help:"Default: low on a software renderer, otherwise high."`
	View     string    `default:"lit" placeholder:"MODE" help:"lit (default), biomes, materials, height, slope, normals, colors, red, green, blue, alpha, levels, wireframe, posts, coverage, flow, plates, temperature, rain, wind or koppen."`
	Legend   *bool     `negatable:"" help:"Draw the view's legend. Default: for materials, plates, temperature, rain, wind and koppen; biomes has one too."`
	Hour     *float64  `placeholder:"0..24" help:"Local time at the place: the sun rises at 6 and sets at 18 (default: 9.5)."`
	Sun      *pair     `placeholder:"BEARING,ELEVATION" help:"Where the sun stands at the place, in degrees, in place of --hour."`
	Contours float64   `placeholder:"M" help:"Draw contour lines this many metres apart."`
	Clouds   bool      `default:"true" negatable:"" help:"Draw clouds."`
	Foliage  bool      `default:"true" negatable:"" help:"Draw foliage."`
	Stats    bool      `help:"Print what was drawn of the planet, as JSON."`
}

func (*renderCommand) Help() string {
	return `With no camera flag the whole planet is framed. It needs a display: on a server, put xvfb-run -a before it.

Examples:

  planetview render world.toml -o orbit.png
  planetview render world.toml --at -30,10 --altitude 500 --heading 90 --pitch -20 --hour 17.5 -o dusk.png`
}

func (c *renderCommand) Run(ctx context.Context, con *console) error {
	options, err := c.options()
	if err != nil {
		return err
	}
	if pixels := float64(c.Size.X) * float64(c.Size.Y); pixels > raster.MaxPixels {
		return fmt.Errorf("--size %dx%d is %.0f pixels, past the limit of 2^29 for an image", c.Size.X, c.Size.Y, pixels)
	}
	if filepath.Clean(c.Output) == filepath.Clean(c.File) {
		return usagef("cannot write %s: it is the file to draw", c.Output)
	}
	all, doc, err := openScene(c.File, con)
	if err != nil {
		return err
	}
	if doc != nil && doc.Uses(c.Output) {
		return fmt.Errorf("cannot write %s: the project is made of that file", c.Output)
	}
	planet, err := all.Planet(c.Planet)
	if err != nil {
		return err
	}
	if err := c.checkPlace(planet.Snapshot().Shape()); err != nil {
		return err
	}
	theme := thematic.Of(options.View)
	if stage := theme.MissingStage(planet.Snapshot().Settings()); stage != "" {
		return fmt.Errorf("--view %s needs [planet.%s], which planet %q does not have", theme, stage, planet.Snapshot().Settings().Name)
	}

	window, err := display.Open(display.Options{Width: 16, Height: 16, Hidden: true})
	if err != nil {
		return err
	}
	defer window.Close()
	renderer, err := render.New()
	if err != nil {
		return err
	}
	defer renderer.Close()
	if options.Quality == "" {
		options.Quality = renderer.DefaultQuality()
	}

	var stats render.Stats
	err = atomicfile.Write(c.Output, func(w io.Writer) error {
		if err := bake(ctx, con, c.Force, all.Planets...); err != nil {
			return err
		}
		var picture *image.RGBA
		if picture, stats, err = renderer.Still(ctx, c.scene(all, planet, options)); err != nil {
			return err
		}
		if theme != "" && (c.Legend == nil && theme.IsField() || c.Legend != nil && *c.Legend) {
			drawLegend(picture, theme.Legend(planet.Snapshot().Settings()))
		}
		if options.View == render.Materials && (c.Legend == nil || *c.Legend) {
			drawLegend(picture, thematic.MaterialsLegend(planet.Snapshot()))
		}
		if strings.HasPrefix(c.extension(), ".jp") {
			return jpeg.Encode(w, picture, &jpeg.Options{Quality: 88})
		}
		return png.Encode(w, picture)
	})
	if err != nil || !c.Stats {
		return err
	}
	return json.NewEncoder(con.Out).Encode(stats.Planets[slices.Index(all.Planets, planet)])
}

// drawLegend draws a legend in a picture's bottom right corner. It grows with a picture over 720 pixels high.
func drawLegend(picture *image.RGBA, l thematic.Legend) {
	size := picture.Rect.Size()
	scale := max(1, min(float64(size.Y)/720, 8))
	painted := legend.Paint(l, scale, image.Pt(min(size.X*2/3, int(640*scale)), min(size.Y*3/4, int(360*scale))))
	corner := size.Sub(painted.Rect.Size()).Sub(image.Pt(int(8*scale), int(8*scale)))
	draw.Draw(picture, painted.Rect.Add(corner), painted, image.Point{}, draw.Over)
}

func (c *renderCommand) scene(all *ground.Scene, planet *ground.Planet, options render.Options) *render.Scene {
	hour := render.DefaultHour
	if c.Hour != nil {
		hour = *c.Hour
	}
	camera, place := c.camera(planet.Snapshot(), image.Point(c.Size))
	options.Sun = render.SunAt(planet.Snapshot(), place, hour)
	if c.Sun != nil {
		options.Sun = direction(planet.Snapshot().Shape().Frame(place), c.Sun[0], c.Sun[1])
	}
	return &render.Scene{Planets: all.Planets, Camera: camera, Viewport: image.Rectangle{Max: image.Point(c.Size)}, Options: options}
}

func (c *renderCommand) extension() string { return strings.ToLower(filepath.Ext(c.Output)) }

// options checks the flags that need no file. The quality is "" if none was asked for.
func (c *renderCommand) options() (render.Options, error) {
	o := render.Options{Clouds: c.Clouds, Foliage: c.Foliage, Contours: c.Contours}
	var err error
	if o.View, err = choice("--view", c.View, render.Views()); err != nil {
		return o, err
	}
	if c.Quality != "" {
		if o.Quality, err = choice("--quality", c.Quality, render.Qualities()); err != nil {
			return o, err
		}
	}
	if !slices.Contains([]string{"", ".png", ".jpg", ".jpeg"}, c.extension()) {
		return o, usagef("cannot write %s: end the name in .png or .jpg", c.Output)
	}
	if c.Sun != nil && c.Hour != nil {
		return o, usagef("--sun and --hour both place the sun: give one of them")
	}
	if c.Sun != nil && !(math.Abs(c.Sun[0]) <= 1e6 && math.Abs(c.Sun[1]) <= 90) {
		return o, usagef("--sun is %g,%g, and must be a bearing and an elevation from -90 to 90", c.Sun[0], c.Sun[1])
	}
	for _, flag := range []struct {
		name      string
		value     *float64
		low, high float64
	}{
		{"--altitude", c.Altitude, 0, 1e13}, {"--heading", &c.Heading, -1e6, 1e6}, {"--pitch", c.Pitch, -90, 90},
		{"--fov", &c.FOV, 0.01, 179}, {"--hour", c.Hour, 0, 24}, {"--contours", &c.Contours, 0, 1e6},
	} {
		if v := flag.value; v != nil && (math.IsNaN(*v) || *v < flag.low || *v > flag.high) {
			return o, usagef("%s is %g, and must be from %g to %g", flag.name, *v, flag.low, flag.high)
		}
	}
	return o, nil
}

// choice finds a flag's value among its choices, in any letter case.
func choice[T ~string](flag, typed string, choices []T) (T, error) {
	var names []string
	for _, c := range choices {
		if strings.EqualFold(strings.TrimSpace(typed), string(c)) {
			return c, nil
		}
		names = append(names, string(c))
	}
	return "", usagef("%s is %q, and must be one of %s%s", flag, typed, strings.Join(names, ", "), setting.Suggest(typed, names))
}
