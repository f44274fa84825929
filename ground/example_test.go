package ground_test

import (
	"fmt"
	"log"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// A game opens its cache, reads the ground, and digs a crater where a shell lands.
func Example() {
	scene, err := ground.Open("testdata/hill.pvc")
	if err != nil {
		log.Fatal(err)
	}
	planet := scene.Planets[0]
	before := planet.Snapshot()
	shape := before.Shape()

	summit := terrain.Place{10, 20}
	sample := before.Sample(summit)
	fmt.Printf("%.1f m of %s\n", sample.Height, before.Settings().Biomes[sample.Paint[0].Biome].Name)

	point := shape.Point(summit)
	chunk, _, _ := shape.Locate(point, shape.MaxLevel())
	fmt.Println(len(before.Posts(chunk).Mesh().Indices)/3, "triangles")

	hit, ok := before.Raycast(ground.Ray{Origin: shape.Lift(point, 300), Direction: shape.Up(point).Scale(-1)})
	fmt.Printf("hit: %v, after %.1f m\n", ok, hit.Distance)

	if err := planet.Apply(ground.Edit{Kind: ground.Lower, At: hit.Place, Radius: 8, Amount: 3}); err != nil {
		log.Fatal(err)
	}
	after := planet.Snapshot()
	fmt.Printf("%.1f m now\n", after.Sample(summit).Height)
	fmt.Println("rebuild the chunk:", after.ChangesSince(before.Revision()).Touches(shape.ChunkBall(chunk)))

	// Output:
	// 50.0 m of Meadow
	// 7938 triangles
	// hit: true, after 250.0 m
	// 47.0 m now
	// rebuild the chunk: true
}
