package widget

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/planetview/internal/base/setting"
)

// thousandsGrouped matches a number whose commas can only be thousands separators: there are several, or a decimal
// point follows.
var thousandsGrouped = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d*)$`)

// parseNumber parses a finite number with a decimal point or comma, optionally followed by its unit. A length in metres
// may be given in km or cm. A comma that could be either a decimal or a thousands separator is an error.
func parseNumber(typed, unit string) (float64, error) {
	text := strings.NewReplacer(" ", "", "−", "-", "_", "").Replace(strings.ToLower(typed))
	scale := 1.0
	if base, ok := strings.CutSuffix(text, "km"); ok && unit == "m" {
		text, scale = base, 1000
	} else if base, ok := strings.CutSuffix(text, "cm"); ok && unit == "m" {
		text, scale = base, 0.01
	}
	text = strings.TrimSuffix(text, unit)
	if thousandsGrouped.MatchString(text) {
		text = strings.ReplaceAll(text, ",", "")
	}
	decimal := strings.Replace(text, ",", ".", 1)
	x, err := strconv.ParseFloat(decimal, 64)
	if x *= scale; err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%.40q is not a number, such as 1500 or 1.5", typed)
	}
	// A leading or trailing comma cannot be a thousands separator.
	if digits, _, _ := strings.Cut(text, "e"); !setting.IsDecimalComma(strings.Trim(digits, "+-,")) {
		return 0, fmt.Errorf("the comma in %.40q could mean two things: type %s or %s", typed, strings.Replace(text, ",", "", 1), decimal)
	}
	return x, nil
}
