package script

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/setting"
)

func brushFunctions() []Function {
	return []Function{
		function("brushes(**settings)", "The brushes that have these settings, or all, in the order in which they apply.", listBrushes),
		function("brush(id)", "The brush with an id, or None.", getBrush),
		function("selected()", "The brushes that are selected in the editor.", selectedBrushes),
		function("add_brush(**settings)", "Adds a brush, on top of the others unless it has a priority, and returns it.", addBrush),
		function("copy_brush(brush, **settings)", "Adds a copy of a brush, from any planet, with these settings changed, and returns it.", copyBrush),
		function("change_brush(brush, **settings)", "Changes several settings of a brush at once.", changeFunction("brush", findBrush)),
		function("remove_brush(brush)", "Removes a brush, or a list of them.", removeBrushes),
		function("convert_brushes(brush = None)", "Turns flatten rivers, lakes and roads into those operations: a brush, a list, or all. Returns how many.", convertBrushes),
	}
}

var errBrushGone = errors.New("this brush has been removed")

func (r *run) brushObject(b *brushes.Brush) *object {
	o := r.object(identity{kind: "brush"}, accessors{readBrush, changeBrush})
	o.bindTo(b)
	return o
}

// bindTo makes the object refer to a brush: by its id, or by its serial if it has none.
func (o *object) bindTo(b *brushes.Brush) {
	if o.name, o.serial = b.ID, 0; b.ID == "" {
		o.serial = b.Serial
	}
}

func (o *object) brush(p *project.Planet) *brushes.Brush {
	if o.name == "" {
		return p.Brush(o.serial)
	}
	return p.BrushByID(o.name)
}

func readBrush(o *object, p *project.Planet) (reflect.Value, error) {
	b := o.brush(p)
	if b == nil {
		return reflect.Value{}, errBrushGone
	}
	return reflect.ValueOf(b).Elem(), nil
}

func changeBrush(r *run, o *object, p *project.Planet, pairs []starlark.Tuple) error {
	b := o.brush(p)
	if b == nil {
		return errBrushGone
	}
	b = setting.Clone(b)
	if err := r.assign(reflect.ValueOf(b).Elem(), pairs); err != nil {
		return err
	}
	if err := p.Replace("", b); err != nil {
		return err
	}
	o.bindTo(p.Brush(b.Serial))
	return nil
}

func findBrush(r *run, id string) (*object, error) {
	b := r.planet.BrushByID(id)
	if b == nil {
		return nil, fmt.Errorf("no brush has the id %.60q", id)
	}
	return r.brushObject(b), nil
}

func getBrush(c call) (starlark.Value, error) {
	var id string
	if err := c.unpack("id", &id); err != nil {
		return nil, err
	}
	if b := c.planet.BrushByID(id); b != nil {
		return c.brushObject(b), nil
	}
	return starlark.None, nil
}

func listBrushes(c call) (starlark.Value, error) {
	wanted := reflect.ValueOf(new(brushes.New())).Elem()
	if err := errors.Join(c.positional(), c.assign(wanted, c.kwargs)); err != nil {
		return nil, err
	}
	var list []starlark.Value
	for _, b := range c.planet.Brushes() {
		differs := func(pair starlark.Tuple) bool {
			field := setting.Find(wanted.Type(), string(pair[0].(starlark.String))).Index
			return !setting.EqualValues(wanted.Field(field), reflect.ValueOf(b).Elem().Field(field))
		}
		if !slices.ContainsFunc(c.kwargs, differs) {
			list = append(list, c.brushObject(b))
		}
	}
	return starlark.NewList(list), nil
}

func selectedBrushes(c call) (starlark.Value, error) {
	var list []starlark.Value
	for _, serial := range c.Selected {
		if b := c.planet.Brush(serial); b != nil && c.planet == c.first {
			list = append(list, c.brushObject(b))
		}
	}
	return starlark.NewList(list), c.unpack()
}

func addBrush(c call) (starlark.Value, error) {
	if err := c.positional(); err != nil {
		return nil, err
	}
	return c.insert(new(brushes.New()), c.kwargs)
}

func copyBrush(c call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.positional(&v); err != nil {
		return nil, err
	}
	o, err := c.target("brush", v, findBrush)
	if err != nil {
		return nil, err
	}
	original, err := o.settings()
	if err != nil {
		return nil, err
	}
	return c.insert(setting.Clone(original.Addr().Interface().(*brushes.Brush)), c.kwargs)
}

func (r *run) insert(b *brushes.Brush, pairs []starlark.Tuple) (starlark.Value, error) {
	b.ID, b.Priority = "", r.planet.NextPriority()
	if err := r.assign(reflect.ValueOf(b).Elem(), pairs); err != nil {
		return nil, err
	}
	if r.planet.BrushByID(b.ID) != nil {
		return nil, fmt.Errorf("id: another brush already has the id %.60q", b.ID)
	} else if b.ID == "" {
		// Two artists who run one script, each in a group or a place of their own, must not draw the same ids.
		salt := hashText(fmt.Sprint(b.Group, b.At))
		if len(b.Path) > 0 {
			salt += hashText(fmt.Sprint(b.Path[0].At))
		}
		b.ID = r.planet.NewID(func() uint64 { return exact.Hash(r.ids.Uint64(), salt) })
	}
	added, err := r.planet.Insert("", b)
	if err != nil {
		return nil, err
	}
	return r.brushObject(added[0]), nil
}

func removeBrushes(c call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.unpack("brush", &v); err != nil {
		return nil, err
	}
	for v := range eachOf(v) {
		p, b, err := c.ownedBrush(v)
		if err == nil {
			err = p.Remove(b.Serial)
		}
		if err != nil {
			return nil, err
		}
	}
	return starlark.None, nil
}

// eachOf returns the elements of a list, or a single value.
func eachOf(v starlark.Value) iter.Seq[starlark.Value] {
	list, ok := v.(starlark.Iterable)
	if !ok {
		list = starlark.Tuple{v}
	}
	return starlark.Elements(list)
}

// ownedBrush returns the brush that an object or an id names, and its planet.
func (r *run) ownedBrush(v starlark.Value) (*project.Planet, *brushes.Brush, error) {
	o, err := r.target("brush", v, findBrush)
	if err != nil {
		return nil, nil, err
	}
	p, err := o.owner()
	if err != nil {
		return nil, nil, err
	}
	b := o.brush(p)
	if b == nil {
		return nil, nil, errBrushGone
	}
	return p, b, nil
}

func convertBrushes(c call) (starlark.Value, error) {
	var v starlark.Value
	if err := c.unpack("brush??", &v); err != nil {
		return nil, err
	}
	var serials []uint64
	if v == nil {
		for _, b := range c.planet.Brushes() {
			serials = append(serials, b.Serial)
		}
		v = starlark.Tuple{}
	}
	for v := range eachOf(v) {
		p, b, err := c.ownedBrush(v)
		if err != nil {
			return nil, err
		} else if p != c.planet {
			return nil, errors.New("this brush is on another planet")
		}
		serials = append(serials, b.Serial)
	}
	count, err := c.planet.ConvertToEarthworks(serials...)
	return starlark.MakeInt(count), err
}
