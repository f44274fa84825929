package field_test

import (
	"fmt"

	"example.com/planetview/terrain/field"
)

func Example() {
	ramp := field.New(4, 2, []float32{
		0, 10, 20, 30,
		0, 10, 20, 30,
	})
	fmt.Println(ramp.Sample(1.5, 0, 0)) // halfway between the second column and the third
	fmt.Println(ramp.Mip(1).Values())
	// Output:
	// 15
	// [5 25]
}
