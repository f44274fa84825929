package export

import (
	"fmt"
	"strings"
	"unicode"
)

// fileNames turns users' names into parts of file names that are safe on every system, and distinct even where letter
// case does not count. Letters and digits of any script stay; each run of anything else becomes one underscore, and a
// name with none becomes the fallback.
func fileNames(names []string, fallback string) []string {
	const longest = 100 // bytes
	safe, taken := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		words := strings.FieldsFunc(name, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && r != '-'
		})
		stem := strings.Join(words, "_")
		if stem = strings.ToValidUTF8(stem[:min(len(stem), longest)], ""); stem == "" {
			stem = fallback
		}
		safe[i] = stem
		for n := 2; taken[strings.ToLower(safe[i])]; n++ {
			safe[i] = fmt.Sprintf("%s-%d", stem, n)
		}
		taken[strings.ToLower(safe[i])] = true
	}
	return safe
}
