package ground

import (
	"errors"
	"fmt"
	"strings"
)

// Scene is the planets of one project or cache.
type Scene struct{ Planets []*Planet }

// Planet finds a planet by name, in any letter case if only one matches. The empty name gives the first.
func (s *Scene) Planet(name string) (*Planet, error) {
	if len(s.Planets) == 0 {
		return nil, errors.New("the scene has no planet")
	}
	var names []string
	var alike []*Planet
	for _, p := range s.Planets {
		own := p.Snapshot().Settings().Name
		if name == "" || name == own {
			return p, nil
		}
		if strings.EqualFold(name, own) {
			alike = append(alike, p)
		}
		names = append(names, fmt.Sprintf("%q", own))
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	return nil, fmt.Errorf("no planet is called %q: there is %s", name, strings.Join(names, ", "))
}
