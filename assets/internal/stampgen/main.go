// Command stampgen generates the built-in stamps, as 16-bit PNG files.
//
//	stampgen DIR [NAME...]
//
// Most stamps are an analytic shape eroded by the stream power law. A recipe works on the square from −1 to 1, with y
// to the south, and its heights are in the same unit, so that slopes are true.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// side is the width and the height of a stamp, in texels.
const side = 512

var recipes = map[string]func() *grid{
	"atoll":     atoll,
	"badlands":  badlands,
	"buttes":    buttes,
	"caldera":   caldera,
	"canyon":    canyon,
	"crater":    crater,
	"craters":   craters,
	"dunes":     dunes,
	"hills":     hills,
	"island":    island,
	"karst":     karst,
	"mesa":      mesa,
	"mountain":  mountain,
	"mountains": mountains,
	"ridge":     ridge,
	"volcano":   volcano,
}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: stampgen DIR [NAME...]")
		os.Exit(2)
	}
	names := os.Args[2:]
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(recipes))
	}
	for _, name := range names {
		if err := write(os.Args[1], name); err != nil {
			fmt.Fprintln(os.Stderr, "stampgen:", err)
			os.Exit(1)
		}
	}
}

func write(dir, name string) error {
	recipe, ok := recipes[name]
	if !ok {
		return fmt.Errorf("there is no stamp %q", name)
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := encoder.Encode(&file, toImage(recipe())); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, name+".png"), file.Bytes(), 0o644)
}

// toImage fades the heights to 0 inside the circle that a brush covers, and stretches them to the full range.
func toImage(g *grid) *image.Gray16 {
	g = g.mapped(func(x, y, h float64) float64 { return max(h, 0) * exact.Smoothstep((0.99-math.Hypot(x, y))/0.12) }).normalized()
	img := image.NewGray16(image.Rect(0, 0, g.side, g.side))
	for i, h := range g.values {
		img.SetGray16(i%g.side, i/g.side, color.Gray16{Y: uint16(math.Round(h * math.MaxUint16))})
	}
	return img
}
