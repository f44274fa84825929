package setting

import "strings"

// IsDecimalComma reports whether a comma in a typed number, if it has one, can only be a decimal one: 1,500 could be 1500.
func IsDecimalComma(number string) bool {
	whole, fraction, found := strings.Cut(strings.TrimLeft(number, "+-"), ",")
	return !found || whole != "" && fraction != "" && (len(fraction) != 3 || whole == "0" || len(whole) > 3)
}
