package project

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"example.com/planetview/internal/setting"
)

// numbered gives "name", "name 2", "name 3" and so on.
func numbered(name, separator string, n int) string {
	if n == 1 {
		return name
	}
	return fmt.Sprintf("%s%s%d", name, separator, n)
}

func tidyName(name string) string {
	word, _ := (&setting.Setting{}).Word(name)
	return word
}

// fileName makes of any text a name that is one plain file on every system.
func fileName(text string) string {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' {
			return r
		}
		return '-'
	}, fmt.Sprintf("%.40s", text)), "-")
	if name == "" || reservedOnWindows.MatchString(name) {
		return "group-" + name
	}
	return name
}

var reservedOnWindows = regexp.MustCompile(`^(?i:con|prn|aux|nul|com\d|lpt\d)$`)
