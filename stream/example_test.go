package stream_test

import (
	"context"
	"fmt"
	"log"

	"example.com/planetview/ground"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// buffers stands where a renderer would copy geometry to the GPU.
type buffers struct{ last stream.Buffer }

func (b *buffers) UploadMesh(*stream.Mesh) stream.Buffer           { b.last++; return b.last }
func (b *buffers) UploadInstances([]stream.Instance) stream.Buffer { b.last++; return b.last }
func (*buffers) Release(stream.Buffer)                             {}

// A game calls Update once a frame. Settle suits a loading screen or a still picture.
func Example() {
	settings := terrain.NewPlanet()
	planet, err := ground.Compile(&settings, nil)
	if err != nil {
		log.Fatal(err)
	}
	streamer := stream.New(stream.Config{Uploader: &buffers{}})
	defer streamer.Close()

	for _, altitude := range []float64{60_000, 20} {
		view := stream.View{
			Position: terrain.Vec{Z: settings.Radius + altitude}, Forward: terrain.Vec{Z: -1}, Up: terrain.Vec{Y: 1},
			FOV: 60, Width: 1280, Height: 720,
		}
		frame, err := streamer.Settle(context.Background(), []*ground.Planet{planet}, view)
		if err != nil {
			fmt.Println(err)
			return
		}
		if seen := frame.Planets[0]; seen.Sink < 1 {
			fmt.Printf("from %g m: the far planet\n", altitude)
		} else {
			fmt.Printf("from %g m: chunks, the nearest of level %d\n", altitude, seen.Chunks[0].Chunk.Level)
		}
	}
	// Output:
	// from 60000 m: the far planet
	// from 20 m: chunks, the nearest of level 4
}
