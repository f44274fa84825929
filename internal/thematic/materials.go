package thematic

import (
	"math"

	"example.com/planetview/ground"
)

// MaterialsLegend gives each material in use its flat colour in the materials view. They step their hue by the golden
// angle, and take turns at three tones.
func MaterialsLegend(snapshot *ground.Snapshot) Legend {
	tones := [...]struct{ saturation, value float64 }{{0.7, 0.92}, {0.38, 0.98}, {0.8, 0.62}}
	l := Legend{Title: "Materials"}
	for i, m := range snapshot.Palette() {
		if n := len(l.Entries); snapshot.MaterialUsed(i) {
			tone := tones[n%len(tones)]
			l.Entries = append(l.Entries, Entry{m.Name, hsv(0.3+0.381966*float64(n), tone.saturation, tone.value)})
		}
	}
	return l
}

// hsv takes a hue in turns.
func hsv(hue, saturation, value float64) (c Color) {
	for channel := range c {
		_, turn := math.Modf(hue + float64(3-channel)/3)
		c[channel] = value * (1 - saturation*max(0, min(2-math.Abs(6*turn-3), 1)))
	}
	return c
}
