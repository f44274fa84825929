package setting

import (
	"fmt"
	"reflect"
	"strings"
)

// NormalizeText trims typed text and corrects the letter case of a choice. problem is "" unless the setting has choices
// and the text is none of them.
func (s *Setting) NormalizeText(text string) (word, problem string) {
	text = strings.ToValidUTF8(text, "\ufffd")
	if s.Key != "asset" { // an asset name goes to game engines verbatim
		text = strings.Trim(text, " \t\u00a0")
	}
	if s.Choices == nil {
		return text, ""
	}
	for _, choice := range s.Choices {
		if strings.EqualFold(choice, text) {
			return choice, ""
		}
	}
	return text, s.notAChoice(text)
}

func (s *Setting) notAChoice(text string) string {
	return fmt.Sprintf("%.60q is not one of %s%s", text, strings.Join(s.Choices, ", "), Suggest(text, s.Choices))
}

// TooMany says that a list of this length is past the setting's limit.
func (s *Setting) TooMany(length int) string {
	return fmt.Sprintf("there are %s, and the limit is %s", formatNumber(float64(length)), formatNumber(float64(s.MaxLength)))
}

// Normalize applies NormalizeText to every string setting under v, as saving and loading would. It writes only strings
// that change.
func Normalize[T any](v *T) { normalize(nil, reflect.ValueOf(v)) }

func normalize(s *Setting, v reflect.Value) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct:
		settings := Of(v.Type())
		for i := range settings {
			normalize(&settings[i], v.Field(settings[i].Index))
		}
	case reflect.Slice:
		for i := range v.Len() {
			normalize(s, v.Index(i))
		}
	case reflect.String:
		if word, _ := s.NormalizeText(v.String()); word != v.String() {
			v.SetString(word)
		}
	}
}
