package script

import (
	"reflect"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
)

func planetFunctions() []Function {
	return []Function{
		function("planet()", "The planet on which all the other functions work.", currentPlanet),
		function("planets()", "The project's planets.", listPlanets),
		function("use_planet(planet)", "Makes the other functions work on this planet, and returns it.", usePlanet),
		function("change_planet(planet, **settings)", "Changes several settings of a planet at once.", changeFunction("planet", findPlanet)),
	}
}

func (r *run) planetObject(p *project.Planet) *object {
	return &object{identity{kind: "planet", planet: p.ID()}, accessors{readPlanet, changePlanet}, r.currentRun}
}

func readPlanet(_ *object, p *project.Planet) (reflect.Value, error) {
	return reflect.ValueOf(p.Settings()).Elem(), nil
}

func changePlanet(r *run, _ *object, p *project.Planet, pairs []starlark.Tuple) error {
	s := setting.Clone(p.Settings())
	if err := r.assign(reflect.ValueOf(s).Elem(), pairs); err != nil {
		return err
	}
	return p.SetSettings("", s)
}

func findPlanet(r *run, name string) (*object, error) {
	p, err := r.doc.Planet(name)
	if err != nil {
		return nil, err
	}
	return r.planetObject(p), nil
}

func currentPlanet(c call) (starlark.Value, error) { return c.planetObject(c.planet), c.unpack() }

func listPlanets(c call) (starlark.Value, error) {
	var list []starlark.Value
	for _, p := range c.doc.Planets() {
		list = append(list, c.planetObject(p))
	}
	return starlark.NewList(list), c.unpack()
}

func usePlanet(c call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.unpack("planet", &v); err != nil {
		return nil, err
	}
	o, err := c.target("planet", v, findPlanet)
	if err != nil {
		return nil, err
	}
	c.planet, err = o.owner()
	return o, err
}
