package render

import (
	"math/rand/v2"
	"testing"
	"time"
)

// device is a model of what a frame costs on low, in milliseconds: at full scale it is the sum of the two.
type device struct{ fixed, pixels float64 }

func (d device) cost(q Quality, scale float64, random *rand.Rand) time.Duration {
	ms := (d.fixed + d.pixels*scale*scale) * map[Quality]float64{Low: 1, Medium: 3, High: 7}[q] * (0.9 + 0.2*random.Float64())
	if random.IntN(100) == 0 { // another program, or a burst of uploads
		ms += 300
	}
	return time.Duration(ms * float64(time.Millisecond))
}

func TestPacingSettlesOnWhatADeviceCanDraw(t *testing.T) {
	for name, test := range map[string]struct {
		device
		start, quality Quality
		automatic      bool
		scale          float64
	}{
		"fast card":              {device{0.3, 0.7}, High, High, true, 1},
		"fast card, from low":    {device{0.3, 0.7}, Low, High, true, 1},
		"middling card":          {device{0.5, 3.5}, High, High, true, 0.75},
		"laptop":                 {device{1, 12}, High, Low, true, 1},
		"laptop, high by choice": {device{1, 12}, High, High, false, 0.5},
		"software":               {device{50, 200}, High, Low, true, 0.375},
		"slow software":          {device{150, 600}, Low, Low, true, 0.25},
	} {
		p, random, o, settled := newPacing(), rand.New(rand.NewPCG(1, 2)), Options{View: Lit, Quality: test.start}, 0
		for frame := range 3000 {
			pacer := p.of(&o)
			if frame >= 1000 && o.Quality == test.quality && pacer.scale() == test.scale {
				settled++
			}
			pacer.record(pacer.scale(), test.cost(o.Quality, pacer.scale(), random))
			if test.automatic && frame%50 == 49 {
				o.Quality = p.suggest(o.Quality, 1e6)
			}
		}
		if settled < 1950 {
			t.Errorf("%s: %d of the last 2000 frames were as wanted, and it ends on %s at %v", name, settled, o.Quality, p.of(&o).scale())
		}
	}
}

func TestTheScaleFallsAtOnceAndRecovers(t *testing.T) {
	p := newPacer(0, len(renderScales)-1)
	for range 8 {
		p.record(p.scale(), time.Second)
	}
	if p.scale() != 0.25 {
		t.Errorf("after 8 slow frames the scale is %v", p.scale())
	}
	for range 4 * firstWait {
		p.record(p.scale(), time.Millisecond)
	}
	if p.scale() != 1 {
		t.Errorf("after quick frames the scale is %v", p.scale())
	}
}
