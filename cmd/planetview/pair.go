package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// pair is two numbers, as in --at -30,10 or a line given to sample.
type pair [2]float64

var typedNumbers = strings.NewReplacer("−", "-", "–", "-", "°", "", `"`, "", "'", "", "\ufeff", "", "\u200b", "")

// UnmarshalText reads "a,b", "a b" or "a;b", with any spaces, quotes or brackets round them. A decimal comma is taken
// only where it cannot be the separator: "1,5;2,5" or "1,5 2,5".
func (p *pair) UnmarshalText(text []byte) error {
	if a, b, ok := cutAny(string(text), " ,"); ok && p.parse(a, b) {
		return nil
	}
	clean := strings.TrimFunc(typedNumbers.Replace(string(text)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("[](),;|", r)
	})
	apart := func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == '|' }
	if parts := strings.FieldsFunc(clean, func(r rune) bool { return apart(r) || r == ',' }); len(parts) == 2 {
		if p.parse(parts[0], parts[1]) {
			return nil
		}
	} else if parts := strings.FieldsFunc(clean, apart); len(parts) == 2 && isDecimalComma(parts[0]) && isDecimalComma(parts[1]) {
		if p.parse(strings.Replace(parts[0], ",", ".", 1), strings.Replace(parts[1], ",", ".", 1)) {
			return nil
		}
	}
	return fmt.Errorf("%.60q is not two finite numbers, such as -30,10.5", strings.TrimSpace(string(text)))
}

// isDecimalComma reports whether a comma in the number, if it has one, can only be a decimal one: 1,500 could be 1500.
func isDecimalComma(number string) bool {
	whole, fraction, found := strings.Cut(strings.TrimLeft(number, "+-"), ",")
	return !found || whole != "" && fraction != "" && (len(fraction) != 3 || whole == "0" || len(whole) > 3)
}

func cutAny(text, separators string) (before, after string, found bool) {
	if i := strings.IndexAny(text, separators); i >= 0 {
		return text[:i], text[i+1:], true
	}
	return text, "", false
}

func (p *pair) parse(a, b string) bool {
	for i, text := range [2]string{a, b} {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return false
		}
		p[i] = x
	}
	return true
}
