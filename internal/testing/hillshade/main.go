// Hillshade draws the manual's pictures of filters and layers into a folder, from above with the sun in the north-west.
package main

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"log"
	"os"
	"path/filepath"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

const (
	panelSide = 400 // pixels
	gutter    = 6
)

// A panel is a square of ground round latitude and longitude 0.
type panel struct {
	width   float64 // metres
	layer   terrain.Layer
	brushes []brushes.Brush
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: hillshade FOLDER")
	}
	for name, rows := range pictures() {
		if err := write(filepath.Join(os.Args[1], name+".jpg"), rows); err != nil {
			log.Fatal(err)
		}
	}
}

func write(path string, rows [][]panel) error {
	const step = panelSide + gutter
	sheet := image.NewGray(image.Rect(0, 0, len(rows[0])*step-gutter, len(rows)*step-gutter))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	for y, row := range rows {
		for x, p := range row {
			if err := p.shade(sheet, image.Pt(x*step, y*step)); err != nil {
				return err
			}
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return jpeg.Encode(file, sheet, &jpeg.Options{Quality: 75})
}

func (p panel) compile() (*ground.Snapshot, error) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.Layers = 50_000, []terrain.Layer{p.layer}
	var list []*brushes.Brush
	for i, b := range p.brushes {
		b.At, b.Serial = &terrain.Place{}, uint64(i)
		list = append(list, &b)
	}
	planet, err := ground.Compile(&settings, list)
	if err != nil {
		return nil, err
	}
	return planet.Exact(context.Background())
}

func (p panel) shade(sheet *image.Gray, corner image.Point) error {
	snapshot, err := p.compile()
	if err != nil {
		return err
	}
	const side = panelSide + 2
	frame, spacing := snapshot.Shape().Frame(terrain.Place{}), p.width/panelSide
	points, samples := make([]terrain.Vec, side*side), make([]ground.Sample, side*side)
	for k := range points {
		points[k] = frame.At(float64(k%side-side/2)*spacing, float64(side/2-k/side)*spacing)
	}
	snapshot.SampleGrid(points, side, snapshot.Shape().MaxLevel(), samples)
	sun := terrain.Vec{X: -1, Y: 1, Z: 1.3}.Unit() // east, north and up
	for y := range panelSide {
		for x := range panelSide {
			k := (y+1)*side + x + 1
			normal := terrain.Vec{X: samples[k-1].Height - samples[k+1].Height, Y: samples[k+side].Height - samples[k-side].Height, Z: 2 * spacing}
			sheet.SetGray(corner.X+x, corner.Y+y, color.Gray{Y: uint8(40 + 215*max(normal.Unit().Dot(sun), 0))})
		}
	}
	return nil
}
