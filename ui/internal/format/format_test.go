package format

import (
	"testing"
)

func TestQuantities(t *testing.T) {
	for _, c := range []struct {
		value      float64
		unit, want string
	}{
		{100, "m", "100 m"}, {6371000, "m", "6371 km"}, {0.1 + 0.2, "", "0.3"}, {-33.25, "°", "-33.25°"},
		{70000, "", "70000"}, {40, "/ha", "40/ha"}, {RoundSignificant(1234.567), "m", "1230 m"}, {RoundSignificant(0.012345), "", "0.0123"},
	} {
		if got := Quantity(c.value, c.unit); got != c.want {
			t.Errorf("%v %s shows as %q, want %q", c.value, c.unit, got, c.want)
		}
	}
}
