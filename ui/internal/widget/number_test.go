package widget

import "testing"

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"12.5": 12.5, " 12,5 ": 12.5, "1,200.5": 1200.5, "−3 m": -3, "1.5 km": 1500, "50cm": 0.5, "1e3": 1000, "10 000": 1e4,
	} {
		if got, ok := ParseNumber(text, "m"); !ok || got != want {
			t.Errorf("%q reads as %v, %v; want %v", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "tall", "NaN", "inf", "1e999", "1e308km", "3 ft"} {
		if got, ok := ParseNumber(text, "m"); ok {
			t.Errorf("%q reads as %v", text, got)
		}
	}
}

func TestQuantities(t *testing.T) {
	for _, c := range []struct {
		value      float64
		unit, want string
	}{
		{100, "m", "100 m"}, {6371000, "m", "6371 km"}, {0.1 + 0.2, "", "0.3"}, {-33.25, "°", "-33.25°"},
		{70000, "", "70000"}, {40, "/ha", "40/ha"}, {Tidy(1234.567), "m", "1230 m"}, {Tidy(0.012345), "", "0.0123"},
	} {
		if got := Quantity(c.value, c.unit); got != c.want {
			t.Errorf("%v %s shows as %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}
