package setting

import "strings"

// IsDecimalComma reports whether a typed number has no comma, or one that must be a decimal separator. It is false for
// 1,500, which could mean 1500.
func IsDecimalComma(number string) bool {
	whole, fraction, found := strings.Cut(strings.TrimLeft(number, "+-"), ",")
	return !found || whole != "" && fraction != "" && (len(fraction) != 3 || whole == "0" || len(whole) > 3)
}
