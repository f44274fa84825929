package setting

import (
	"fmt"
	"strings"
)

// Nearest returns the valid word that is most like word, or "" when none is like it at all.
func Nearest(word string, valid []string) string {
	const longest = 64 // runes that are compared
	runes := func(s string) []rune {
		r := []rune(strings.ToLower(s[:min(len(s), 4*longest)]))
		return r[:min(len(r), longest)]
	}
	typed := runes(word)
	best, bestScore := "", 0.55
	for _, candidate := range valid {
		other := runes(candidate)
		score := float64(editDistance(typed, other)) / float64(max(len(typed), len(other), 1))
		// A substring, such as "rotation" for texture_rotation, is a likely match despite its edit distance.
		if a, b := string(typed), string(other); min(len(a), len(b)) >= 3 && (strings.Contains(a, b) || strings.Contains(b, a)) {
			score /= 2
		}
		if score < bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// Suggest ends a message with the nearest valid word, where there is one.
func Suggest(word string, valid []string) string {
	if nearest := Nearest(word, valid); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// editDistance returns the Damerau–Levenshtein distance (optimal string alignment): the fewest insertions, deletions,
// substitutions and adjacent swaps that turn a into b.
func editDistance(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
