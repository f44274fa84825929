package assets_test

import (
	"bytes"
	"fmt"
	"log"

	"example.com/planetview/assets"
)

func ExamplePreset() {
	name := assets.PresetNames()[0]
	text, err := assets.Preset(name)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(name, "has", bytes.Count(text, []byte("[[planet]]")), "planet")
	// Output: terra has 1 planet
}

func ExampleStamp() {
	mask, ok := assets.Stamp("crater")
	if !ok {
		log.Fatal("there is no such stamp")
	}
	width, height := mask.Size()
	low, high := mask.Range()
	fmt.Printf("%d × %d texels, from %g to %g\n", width, height, low, high)
	// Output: 512 × 512 texels, from 0 to 1
}
