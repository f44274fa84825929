package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/planetview/internal/base/setting"
)

// pair is two numbers, as in --at -30,10 or a line given to sample.
type pair [2]float64

var numberCleaner = strings.NewReplacer("−", "-", "–", "-", "°", "", `"`, "", "'", "", "\ufeff", "", "\u200b", "")

// UnmarshalText reads "a,b", "a b" or "a;b", with any spaces, quotes or brackets round them. A decimal comma is taken
// only where it cannot be the separator: "1,5;2,5" or "1,5 2,5".
func (p *pair) UnmarshalText(text []byte) error {
	if a, b, ok := cutAny(string(text), " ,"); ok && p.parse(a, b) {
		return nil
	}
	clean := strings.TrimFunc(numberCleaner.Replace(string(text)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune("[](),;|", r)
	})
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == '|' }
	if parts := strings.FieldsFunc(clean, func(r rune) bool { return isSeparator(r) || r == ',' }); len(parts) == 2 {
		if p.parse(parts[0], parts[1]) {
			return nil
		}
	} else if parts := strings.FieldsFunc(clean, isSeparator); len(parts) == 2 && setting.IsDecimalComma(parts[0]) && setting.IsDecimalComma(parts[1]) {
		if p.parse(strings.Replace(parts[0], ",", ".", 1), strings.Replace(parts[1], ",", ".", 1)) {
			return nil
		}
	}
	return fmt.Errorf("%.60q is not two finite numbers, such as -30,10.5", strings.TrimSpace(string(text)))
}

func cutAny(text, separators string) (before, after string, found bool) {
	if i := strings.IndexAny(text, separators); i >= 0 {
		_, width := utf8.DecodeRuneInString(text[i:])
		return text[:i], text[i+width:], true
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

// sizeSeparators may stand between the two numbers of a size, as in 2x2.
const sizeSeparators = "xX×,"

// parseIntPair reads two whole numbers above 0, with one of the separators between them.
func parseIntPair(text []byte, separators, example string) (counts [2]int, err error) {
	a, b, _ := cutAny(string(text), separators)
	for i, part := range [2]string{a, b} {
		if counts[i], err = strconv.Atoi(strings.TrimSpace(part)); err != nil || counts[i] < 1 {
			return counts, fmt.Errorf("%.60q is not two whole numbers from 1 up, such as %s", text, example)
		}
	}
	return counts, nil
}
