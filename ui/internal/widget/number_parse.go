package widget

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/planetview/internal/base/setting"
)

// grouped matches a number whose commas can only part thousands: there are several, or a decimal point follows.
var grouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d*)$`)

// parseNumber reads what a user typed: a finite number, with a decimal point or comma, and perhaps the unit after it.
// A length may be in km or cm. A comma that could mean two things is refused.
func parseNumber(typed, unit string) (float64, error) {
	text := strings.NewReplacer(" ", "", "−", "-", "_", "").Replace(strings.ToLower(typed))
	scale := 1.0
	if rest, ok := strings.CutSuffix(text, "km"); ok && unit == "m" {
		text, scale = rest, 1000
	} else if rest, ok := strings.CutSuffix(text, "cm"); ok && unit == "m" {
		text, scale = rest, 0.01
	}
	text = strings.TrimSuffix(text, unit)
	if grouped.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	decimal := strings.Replace(text, ",", ".", 1)
	x, err := strconv.ParseFloat(decimal, 64)
	if x *= scale; err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%.40q is not a number, such as 1500 or 1.5", typed)
	}
	// A comma at either end parts no thousands.
	if digits, _, _ := strings.Cut(text, "e"); !setting.IsDecimalComma(strings.Trim(digits, "+-,")) {
		return 0, fmt.Errorf("the comma in %.40q could mean two things: type %s or %s", typed, strings.Replace(text, ",", "", 1), decimal)
	}
	return x, nil
}
