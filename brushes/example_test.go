package brushes_test

import (
	"fmt"
	"log"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// A stamp raises a hill, and a spline with a higher priority levels a road through it.
func Example() {
	hill := brushes.New()
	hill.At, hill.Radius, hill.HeightDelta = &terrain.Place{0, 0}, 400, 80

	road := brushes.New()
	road.Serial, road.Priority, road.Radius = 1, 1, 10
	road.Operation, road.FlattenHeight = brushes.Flatten, 5
	road.Path = []brushes.PathPoint{brushes.NewPathPoint(terrain.Place{0, -5}), brushes.NewPathPoint(terrain.Place{0, 5})}

	settings := terrain.NewPlanet()
	planet, err := ground.Compile(&settings, []*brushes.Brush{&hill, &road})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("on the road:", planet.Snapshot().Sample(terrain.Place{0, 0}).Height)
	fmt.Println("beside it:", planet.Snapshot().Sample(terrain.Place{1, 0}).Height)
	// Output:
	// on the road: 5
	// beside it: 80
}
