package project

import (
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/terrain"
)

// Problem is something wrong in a project's files.
type Problem struct {
	File    string
	Line    int // counted from 1; 0 where it concerns the whole file
	Key     string
	Message string
	Warning bool // the project opens all the same
}

func (p Problem) Error() string {
	text := p.File
	if p.Line > 0 {
		text += fmt.Sprintf(":%d", p.Line)
	}
	if p.Warning {
		text += ": warning"
	}
	if p.Key != "" {
		text += ": " + p.Key
	}
	return text + ": " + p.Message
}

// Problems is every problem of a project, in the order of its files and lines.
type Problems []Problem

func (list Problems) Error() string {
	lines := make([]string, len(list))
	for i, p := range list {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Errors leaves out the warnings.
func (list Problems) Errors() Problems {
	return slices.DeleteFunc(slices.Clone(list), func(p Problem) bool { return p.Warning })
}

// problemsError joins an edit's first few problems into one error, or returns nil if there are none.
func problemsError(problems []terrain.Problem) error {
	const maxShown = 3
	switch {
	case len(problems) == 0:
		return nil
	case len(problems) == 1:
		return problems[0]
	}
	return fmt.Errorf("%w; %w", problems[0], problemsError(problems[1:min(len(problems), maxShown)]))
}
