//go:build cgo

package render_test

import (
	"context"
	"image"
	"image/png"
	"log"
	"os"

	"example.com/planetview/ground"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
)

// This example renders a planet from orbit as a PNG. It needs an OpenGL 4.1 context that is current on the calling
// thread, such as a GLFW window's.
func Example() {
	settings := terrain.NewPlanet()
	planet, err := ground.Compile(&settings, nil)
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := render.New()
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()

	picture, _, err := renderer.Still(context.Background(), &render.Scene{
		Planets: []*ground.Planet{planet},
		Camera: render.Camera{
			Position: terrain.Vec{Z: 3 * settings.Radius}, Forward: terrain.Vec{Z: -1}, Up: terrain.Vec{Y: 1}, FOV: 50,
		},
		Viewport: image.Rect(0, 0, 1280, 720),
		Options:  render.DefaultOptions(),
	})
	if err == nil {
		err = png.Encode(os.Stdout, picture)
	}
	if err != nil {
		log.Print(err)
	}
}
