package shaders_test

import (
	"fmt"
	"log"

	"example.com/planetview/shaders"
)

func ExampleSource() {
	source, err := shaders.Source("depth.frag", "SHADOW_TAPS 4")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(source)
	// Output:
	// #version 410 core
	// #define SHADOW_TAPS 4
	// // The fragment stage of depth-only passes.
	// void main() {}
}
