package render_test

import (
	"fmt"
	"log"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
)

func ExampleSunAt() {
	settings := terrain.NewPlanet()
	planet, err := ground.Compile(&settings, nil)
	if err != nil {
		log.Fatal(err)
	}
	snapshot, place := planet.Snapshot(), terrain.Place{45, 10}
	sun, up := render.SunAt(snapshot, place, 12), snapshot.Shape().Frame(place).Up
	fmt.Printf("at noon the sun is %.0f° high\n", math.Asin(sun.Dot(up))*180/math.Pi)
	// Output: at noon the sun is 60° high
}
