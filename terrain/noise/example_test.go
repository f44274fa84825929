package noise_test

import (
	"fmt"

	"example.com/planetview/terrain/noise"
)

// Three octaves, each with half the wavelength and half the gain of the last, make fractional Brownian motion.
func Example() {
	x, y, z := []float64{0, 250, 500}, []float64{0, 0, 0}, []float64{6000, 6000, 6000}
	heights := make([]float32, len(x))
	wavelength, gain := 2000.0, float32(100)
	for seed := range uint64(3) {
		octave := noise.NewOctave(seed, wavelength)
		octave.Add(heights, x, y, z, gain)
		wavelength, gain = wavelength/2, gain/2
	}
	fmt.Printf("%.1f\n", heights)
	// Output: [-23.5 -45.2 -42.0]
}
