package script

import (
	"errors"
	"reflect"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func biomeFunctions() []Function {
	return []Function{
		function("biomes()", "The planet's biomes.", listBiomes),
		function("biome(name)", "The biome of that name.", getBiome),
		function("add_biome(**settings)", "Adds a biome and returns it. It takes no land unless natural = True.", addBiome),
		function("change_biome(biome, **settings)", "Changes several settings of a biome at once. Its brushes follow a new name.", changeFunction("biome", findBiome)),
		function("remove_biome(biome, replacement = None)", "Removes a biome. Its brushes lay down the replacement instead, or no biome.", removeBiome),
	}
}

var errBiomeGone = errors.New("this biome has been removed or renamed")

func (r *run) biomeObject(name string) *object {
	return r.object(identity{kind: "biome", name: name}, accessors{readBiome, changeBiome})
}

func readBiome(o *object, p *project.Planet) (reflect.Value, error) {
	i := p.Settings().BiomeIndex(o.name)
	if i < 0 {
		return reflect.Value{}, errBiomeGone
	}
	return reflect.ValueOf(p.Settings().Biomes[i]), nil
}

func changeBiome(r *run, o *object, p *project.Planet, pairs []starlark.Tuple) error {
	i := p.Settings().BiomeIndex(o.name)
	if i < 0 {
		return errBiomeGone
	}
	renamed := setting.Clone(&p.Settings().Biomes[i])
	if err := r.assign(reflect.ValueOf(renamed).Elem(), pairs); err != nil {
		return err
	}
	if err := p.RenameBiome(o.name, renamed.Name); err != nil {
		return err
	}
	o.name = renamed.Name
	s := setting.Clone(p.Settings()) // in which the conditions on the biome have its new name
	if err := r.assign(reflect.ValueOf(&s.Biomes[i]).Elem(), pairs); err != nil {
		return err
	}
	return p.SetSettings("", s)
}

func findBiome(r *run, name string) (*object, error) {
	name, err := r.planet.BiomeName(name)
	if err != nil {
		return nil, err
	}
	return r.biomeObject(name), nil
}

func getBiome(c call) (starlark.Value, error) {
	var name string
	if err := c.unpack("name", &name); err != nil {
		return nil, err
	}
	return findBiome(c.run, name)
}

func listBiomes(c call) (starlark.Value, error) {
	var list []starlark.Value
	for _, b := range c.planet.Settings().Biomes {
		list = append(list, c.biomeObject(b.Name))
	}
	return starlark.NewList(list), c.unpack()
}

func addBiome(c call) (starlark.Value, error) {
	s, b := setting.Clone(c.planet.Settings()), terrain.NewBiome()
	b.Natural = false
	if err := errors.Join(c.positional(), c.assign(reflect.ValueOf(&b).Elem(), c.kwargs)); err != nil {
		return nil, err
	}
	s.Biomes = append(s.Biomes, b)
	return c.biomeObject(b.Name), c.planet.SetSettings("", s)
}

func removeBiome(c call) (starlark.Value, error) {
	var biome, replacement starlark.Value
	if err := c.unpack("biome", &biome, "replacement??", &replacement); err != nil {
		return nil, err
	}
	o, err := c.target("biome", biome, findBiome)
	if err != nil {
		return nil, err
	}
	successor := &object{}
	if replacement != nil {
		if successor, err = c.target("biome", replacement, findBiome); err != nil {
			return nil, err
		}
	}
	p, err := o.owner()
	if err != nil {
		return nil, err
	}
	return starlark.None, p.RemoveBiome(o.name, successor.name)
}
