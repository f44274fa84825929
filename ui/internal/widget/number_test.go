package widget

import (
	"math"
	"strings"
	"testing"
)

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"12.5": 12.5, " 12,5 ": 12.5, "1,200.5": 1200.5, "−3 m": -3, "1.5 km": 1500, "50cm": 0.5, "1e3": 1000, "10 000": 1e4,
		"0,125": 0.125, "1500,250": 1500.25, "1,50": 1.5, ",125": 0.125, "-1,500,000 m": -1.5e6, "1,5e3": 1500,
	} {
		if got, err := parseNumber(text, "m"); err != nil || got != want {
			t.Errorf("%q reads as %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "tall", "NaN", "inf", "1e999", "1e308km", "3 ft", "1.200,5", "1,5.2", "1,2,3"} {
		if got, err := parseNumber(text, "m"); err == nil {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestAnAmbiguousCommaIsRefusedWithBothReadings(t *testing.T) {
	for text, hint := range map[string]string{
		"1,500": "1500 or 1.500", "−12,345 m": "-12345 or -12.345", "6,371 km": "6371 or 6.371", "1,500e2": "1500e2 or 1.500e2",
	} {
		if got, err := parseNumber(text, "m"); err == nil || !strings.HasSuffix(err.Error(), hint) {
			t.Errorf("%q gives %v, %v; want the hint %q", text, got, err, hint)
		}
	}
}

func TestAMultiplierHasOneInTheMiddleAndReachesBothEnds(t *testing.T) {
	for _, n := range []Number{{Min: 0.1, Max: 10}, {Min: 0.01, Max: 16}, {Min: 0, Max: 1000}} {
		n.Multiplier = true
		for fraction, want := range map[float64]float64{-1: n.Min, 0: n.Min, 0.5: 1, 0.75: math.Sqrt(n.Max), 1: n.Max} {
			if got := n.multiplierAt(fraction); math.Abs(got-want) > 1e-9 {
				t.Errorf("%v..%v at %v is %v, want %v", n.Min, n.Max, fraction, got, want)
			}
		}
		for _, fraction := range []float64{0.1, 0.4, 0.9} {
			if back := n.fraction(n.multiplierAt(fraction)); math.Abs(back-fraction) > 1e-9 {
				t.Errorf("%v comes back as %v", fraction, back)
			}
		}
	}
}
