package terrain_test

import (
	"fmt"

	"example.com/planetview/terrain"
)

func Example() {
	planet := terrain.NewPlanet() // a sphere with a radius of 6 km
	mountains := terrain.NewLayer()
	mountains.Kind, mountains.Amplitude = terrain.Ridged, 400
	planet.Layers = append(planet.Layers, mountains)
	fmt.Println(len(planet.Check()), "problems")

	shape := terrain.NewShape(&planet)
	equator, pole := shape.Point(terrain.Place{0, 90}), shape.Point(terrain.Place{90, 0})
	fmt.Printf("%.0f m from the equator to the pole\n", shape.Distance(equator, pole))
	fmt.Printf("100 m over the pole is %.0f\n", shape.Lift(pole, 100))

	chunk, _, _ := shape.Locate(equator, 2)
	fmt.Printf("chunk %+v has posts %.1f m apart\n", chunk, shape.Spacing(2))
	// Output:
	// 0 problems
	// 9425 m from the equator to the pole
	// 100 m over the pole is {0 6100 0}
	// chunk {Face:0 Level:2 X:18 Y:18} has posts 4.2 m apart
}
