package setting

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// problem is a setting with a value that it may not have.
type problem = struct {
	Key     string // from the checked struct, such as "biome[2].layer[0].gain"
	Message string
}

// Check lists every setting under v that is outside its range or choices. P is terrain.Problem, whose package
// imports this one.
func Check[P ~problem, T any](v *T) (problems []P) {
	for _, p := range checkStruct(reflect.ValueOf(v).Elem()) {
		problems = append(problems, P(p))
	}
	return problems
}

func checkStruct(v reflect.Value) (problems []problem) {
	settings := Of(v.Type())
	for i := range settings {
		s := &settings[i]
		if s.unlimited {
			continue
		}
		field := v.Field(s.Index)
		if field.Kind() == reflect.Float64 && s.Low < field.Float() && field.Float() <= s.High {
			continue // most of a brush, of which a project may have a million
		}
		for _, p := range s.check(field) {
			problems = append(problems, problem{s.Key + p.Key, p.Message})
		}
	}
	return problems
}

// check gives keys relative to the setting's own.
func (s *Setting) check(v reflect.Value) (problems []problem) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			return s.check(v.Elem())
		}
	case reflect.Struct:
		for _, p := range checkStruct(v) {
			problems = append(problems, problem{"." + p.Key, p.Message})
		}
	case reflect.Array:
		for i := 0; i < v.Len() && problems == nil; i++ {
			problems = s.check(v.Index(i))
		}
	case reflect.Slice:
		if s.MaxLength > 0 && v.Len() > s.MaxLength {
			return []problem{{"", s.TooMany(v.Len())}}
		}
		for i := range v.Len() {
			for _, p := range s.check(v.Index(i)) {
				problems = append(problems, problem{fmt.Sprintf("[%d]%s", i, p.Key), p.Message})
			}
		}
	case reflect.String:
		if s.Choices != nil && !slices.Contains(s.Choices, v.String()) {
			return []problem{{"", s.notAChoice(v.String())}}
		}
	case reflect.Float64:
		return s.checkNumber(v.Float())
	case reflect.Int, reflect.Int64:
		return s.checkNumber(float64(v.Int()))
	}
	return problems
}

func (s *Setting) checkNumber(x float64) []problem {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return []problem{{"", fmt.Sprintf("%v is not a finite number", x)}}
	case x < s.Low || x > s.High || s.AboveLow && x == s.Low:
		return []problem{{"", fmt.Sprintf("%s is out of range: the limit is %s", formatNumber(x), s.Range())}}
	}
	return nil
}

// Clamp returns the nearest number to x that is within Low and High. It is how an interval holds an open end.
func (s *Setting) Clamp(x float64) float64 { return min(max(x, s.Low), s.High) }

// Range puts the allowed numbers in words, with their unit.
func (s *Setting) Range() string {
	if s.High == math.MaxFloat64 {
		return "any finite number"
	}
	text := formatNumber(s.Low) + " to " + formatNumber(s.High)
	if s.AboveLow {
		text = "above " + formatNumber(s.Low) + ", up to " + formatNumber(s.High)
	}
	return strings.TrimSpace(text + " " + s.Unit)
}

// formatNumber writes x for a message, with commas between the thousands of a large whole number.
func formatNumber(x float64) string {
	a := math.Abs(x)
	if a != 0 && (a < 1e-6 || a >= 1e15) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	text := strconv.FormatFloat(x, 'f', -1, 64)
	if a >= 1e4 && x == math.Trunc(x) {
		for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
			text = text[:i] + "," + text[i:]
		}
	}
	return text
}
