package script

import (
	"errors"
	"reflect"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func materialFunctions() []Function {
	return []Function{
		function("materials()", "The planet's own materials.", listMaterials),
		function("material(name)", "The material of that name.", getMaterial),
		function("add_material(**settings)", "Adds a material and returns it.", addMaterial),
		function("change_material(material, **settings)", "Changes several settings of a material at once. Its surfaces and brushes follow a new name.",
			changeFunction("material", findMaterial)),
		function("remove_material(material, replacement = None)", "Removes a material. Its surfaces and brushes lay the replacement instead, or nothing.", removeMaterial),
	}
}

var errMaterialGone = errors.New("this material has been removed or renamed")

func (r *run) materialObject(name string) *object {
	return r.object(identity{kind: "material", name: name}, accessors{readMaterial, changeMaterial})
}

func readMaterial(o *object, p *project.Planet) (reflect.Value, error) {
	i := p.Settings().MaterialIndex(o.name)
	if i < 0 {
		return reflect.Value{}, errMaterialGone
	}
	return reflect.ValueOf(p.Settings().Materials[i]), nil
}

func changeMaterial(r *run, o *object, p *project.Planet, pairs []starlark.Tuple) error {
	i := p.Settings().MaterialIndex(o.name)
	if i < 0 {
		return errMaterialGone
	}
	m := setting.Clone(&p.Settings().Materials[i])
	if err := r.assign(reflect.ValueOf(m).Elem(), pairs); err != nil {
		return err
	}
	if err := p.RenameMaterial(o.name, m.Name); err != nil {
		return err
	}
	s := setting.Clone(p.Settings())
	o.name, s.Materials[i] = m.Name, *m
	return p.SetSettings("", s)
}

func findMaterial(r *run, name string) (*object, error) {
	name, err := r.planet.MaterialName(name)
	if err != nil {
		return nil, err
	}
	return r.materialObject(name), nil
}

func getMaterial(c call) (starlark.Value, error) {
	var name string
	if err := c.unpack("name", &name); err != nil {
		return nil, err
	}
	return findMaterial(c.run, name)
}

func listMaterials(c call) (starlark.Value, error) {
	var list []starlark.Value
	for _, m := range c.planet.Settings().Materials {
		list = append(list, c.materialObject(m.Name))
	}
	return starlark.NewList(list), c.unpack()
}

func addMaterial(c call) (starlark.Value, error) {
	s, m := setting.Clone(c.planet.Settings()), terrain.NewGroundMaterial()
	if err := errors.Join(c.positional(), c.assign(reflect.ValueOf(&m).Elem(), c.kwargs)); err != nil {
		return nil, err
	}
	s.Materials = append(s.Materials, m)
	return c.materialObject(m.Name), c.planet.SetSettings("", s)
}

func removeMaterial(c call) (starlark.Value, error) {
	var material, replacement starlark.Value
	if err := c.unpack("material", &material, "replacement??", &replacement); err != nil {
		return nil, err
	}
	o, err := c.target("material", material, findMaterial)
	if err != nil {
		return nil, err
	}
	successor := &object{}
	if name, _ := starlark.AsString(replacement); builtin.Is(name) {
		successor.name = name
	} else if replacement != nil {
		if successor, err = c.target("material", replacement, findMaterial); err != nil {
			return nil, err
		}
	}
	p, err := o.owner()
	if err != nil {
		return nil, err
	}
	return starlark.None, p.RemoveMaterial(o.name, successor.name)
}
