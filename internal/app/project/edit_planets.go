package project

import (
	"errors"
	"fmt"
	"slices"

	"example.com/planetview/terrain"
)

// AddPlanet adds a planet with a copy of these settings, under a name that is free.
func (d *Document) AddPlanet(s *terrain.Planet) (*Planet, error) {
	if len(d.current.planets) == maxPlanets {
		return nil, fmt.Errorf("a project has at most the limit of %d planets", maxPlanets)
	}
	named := *s
	named.Name = normalizeName(s.Name)
	for n := 2; slices.Contains(d.planetNames(), named.Name); n++ {
		named.Name = numbered(normalizeName(s.Name), " ", n)
	}
	settings, err := d.validatedSettings(&named, nil)
	if err != nil {
		return nil, err
	}
	ps := &planetState{settings: settings, shape: terrain.NewShape(settings)}
	d.assignHandle(ps)
	if err := d.edit("Add planet", d.current.withPlanets(append(slices.Clone(d.current.planets), ps))); err != nil {
		return nil, err
	}
	return ps.handle, nil
}

// RemovePlanet deletes a planet with its brushes. Its include files stay on the disk.
func (d *Document) RemovePlanet(p *Planet) error {
	i := d.current.indexOf(p)
	if i < 0 {
		return errPlanetGone
	} else if len(d.current.planets) == 1 {
		return errors.New("a project needs one planet")
	}
	return d.edit("Delete planet", d.current.withPlanets(slices.Delete(slices.Clone(d.current.planets), i, i+1)))
}
