// Package form generates an editor for any struct of settings from its tags. It shows the settings that apply, with
// units, tooltips, typed entry and reset buttons.
package form

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/conditionview"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/materialview"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// Host supplies what a form cannot tell from the tags.
type Host struct {
	// BiomeNames lists the choices of a setting of kind "biome".
	BiomeNames func() []string
	// Models lists the files that a mesh setting offers beside the built-in ones.
	Models func() []string
	// ChooseReference asks for a file for a setting that holds some content, and calls use later unless the user cancels.
	ChooseReference func(holds setting.Content, use func(reference string))
	// Conditions shows `where` lists on the ground, and picks their values from it.
	Conditions *conditionview.View
	// Materials shows and picks the settings that name a material.
	Materials *materialview.View
}

// Form shows settings, and reports each edit as a Change. It never writes to Value.
//
// A path names a setting from the top, as in "filter.radius" or "layer[2].gain". Its control is named Name + "." + path.
type Form[T any] struct {
	Name    string
	Host    Host
	Value   *T
	Others  []*T     // edited along with Value; a setting in which they differ shows as mixed
	Keys    []string // the top-level settings to show, in this order; nil is all
	Inline  []string // the paths of structs whose settings are shown without a collapsing header
	Hide    func(path string) bool
	Initial func(path string) (float64, bool) // the value that an optional number takes when switched on
	// Default gives the value that an optional number has while it is left out. That is shown, and is its initial value.
	Default  func(path string) (float64, bool)
	OnChange func(Change)
}

// Change is one setting's new value.
type Change struct {
	Path    string
	Label   string // for the undo history
	Rolled  bool   // the dice beside a seed made it
	indices []int  // the field or element index at each level
	value   reflect.Value
}

// Apply returns a deep copy of v with the change made.
func Apply[T any](c Change, v *T) *T {
	changed := setting.Clone(v)
	if target := lookup(reflect.ValueOf(changed).Elem(), c.indices, true); target.IsValid() {
		target.Set(c.value)
	}
	return changed
}

// lookup descends from v through fields and elements. If create is set, a nil pointer on the way is filled with
// defaults. Otherwise it gives the zero Value, as does a missing element.
func lookup(v reflect.Value, indices []int, create bool) reflect.Value {
	for _, step := range indices {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() && create {
				v.Set(newDefault(v.Type().Elem()).Addr())
			}
			v = v.Elem()
		}
		switch {
		case v.Kind() == reflect.Struct:
			v = v.Field(step)
		case v.IsValid() && step < v.Len():
			v = v.Index(step)
		default:
			return reflect.Value{}
		}
	}
	return v
}

// newDefault returns an addressable value of a type: a struct's defaults, or zero.
func newDefault(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if t.Kind() == reflect.Struct {
		setting.Reset(v)
	}
	return v
}

// Draw shows the form in the current window.
func (f Form[T]) Draw() {
	d := &formState{name: f.Name, host: f.Host, inline: f.Inline, hide: f.Hide, initial: f.Initial, fallback: f.Default, onChange: f.OnChange}
	for _, other := range f.Others {
		d.others = append(d.others, reflect.ValueOf(other).Elem())
	}
	d.fields(node{formState: d, value: reflect.ValueOf(f.Value).Elem()}, f.Keys)
}

// formState is a Form without its type parameter.
type formState struct {
	name     string
	host     Host
	others   []reflect.Value
	inline   []string
	hide     func(string) bool
	initial  func(string) (float64, bool)
	fallback func(string) (float64, bool)
	onChange func(Change)
}

// node is one setting in the tree, with the path to it.
type node struct {
	*formState
	setting *setting.Setting
	value   reflect.Value
	owners  []reflect.Value // the structs above it, nearest first
	path    string
	indices []int
	rolled  bool
}

func (n node) control() string { return n.name + "." + n.path }

func (n node) set(value reflect.Value) {
	n.onChange(Change{Path: n.path, Label: "Change " + strings.ToLower(format.Key(n.setting.Key)), Rolled: n.rolled, indices: n.indices, value: value})
}

// setTo sets a value, or the one that an optional points to.
func setTo[V any](n node, value V) {
	t := n.value.Type()
	if t.Kind() != reflect.Pointer {
		n.set(reflect.ValueOf(value).Convert(t))
		return
	}
	pointer := reflect.New(t.Elem())
	pointer.Elem().Set(reflect.ValueOf(value).Convert(t.Elem()))
	n.set(pointer)
}

func (n node) mixed() bool {
	return slices.ContainsFunc(n.others, func(other reflect.Value) bool {
		theirs := lookup(other, n.indices, false)
		return !theirs.IsValid() || !setting.EqualValues(theirs, n.value)
	})
}

func (n node) child(step int, value reflect.Value, path string) node {
	n.value, n.path, n.indices = value, path, append(slices.Clip(n.indices), step)
	return n
}

// fields shows the settings of a struct.
func (d *formState) fields(parent node, keys []string) {
	owner := reflect.Indirect(parent.value)
	parent.owners = append([]reflect.Value{owner}, parent.owners...)
	show := func(s *setting.Setting) {
		n := parent.child(s.Index, owner.Field(s.Index), strings.TrimPrefix(parent.path+"."+s.Key, "."))
		n.setting = s
		if s.Applies(n.owners...) && (d.hide == nil || !d.hide(n.path)) {
			n.draw()
		}
	}
	if keys == nil {
		all := setting.Of(owner.Type())
		for i := range all {
			show(&all[i])
		}
	}
	for _, key := range keys {
		show(setting.Find(owner.Type(), key))
	}
}

func (n node) draw() {
	t := n.value.Type()
	switch {
	case n.drawConditionKey():
	case setting.Indirect(n.value).Kind() == reflect.Slice:
		n.list()
	case t.Kind() == reflect.Struct && slices.Contains(n.inline, n.path):
		n.fields(n, nil)
	case t.Kind() == reflect.Struct:
		if widget.Section(n.control(), format.Key(n.setting.Key), false) {
			n.fields(n, nil)
		}
	case t.Kind() == reflect.Pointer && t.Elem().Kind() == reflect.Struct:
		n.row(func(float32) { n.toggle() })
		if !n.value.IsNil() {
			imgui.Indent()
			n.fields(n, nil)
			imgui.Unindent()
		}
	default:
		n.row(n.scalar)
	}
}

// list shows the elements of a list of structs, with buttons to move and remove them. The button that adds one comes
// first, so that it stays under the pointer.
func (n node) list() {
	isPointer := n.value.Kind() == reflect.Pointer
	n.value = setting.Indirect(n.value)
	count, noun := n.value.Len(), format.Key(n.setting.Key)
	if n.setting.Kind == "conditions" {
		noun = "Condition"
	}
	rebuild := func(label string, order []int) {
		list := reflect.MakeSlice(n.value.Type(), 0, len(order))
		for _, i := range order {
			if i < count {
				list = reflect.Append(list, n.value.Index(i))
			} else {
				list = reflect.Append(list, newElement(n.value))
			}
		}
		if isPointer {
			pointer := reflect.New(list.Type())
			pointer.Elem().Set(list)
			list = pointer
		}
		n.onChange(Change{Path: n.path, Label: label + " " + strings.ToLower(noun), indices: n.indices, value: list})
	}
	order := make([]int, count)
	for i := range order {
		order[i] = i
	}
	widget.Disabled(n.setting.MaxLength > 0 && count >= n.setting.MaxLength, func() {
		if widget.WideButton(n.control()+".add", "Add "+strings.ToLower(noun), 0) {
			widget.OpenSection(fmt.Sprintf("%s[%d]", n.control(), count))
			if rebuild("Add", append(order, count)); n.setting.Kind == "conditions" && count == 0 {
				n.host.Conditions.Tinted = n.control()
			}
		}
		widget.Tooltip(n.setting.Help)
	})
	if n.setting.Kind == "conditions" {
		n.drawTintSwitch()
	}
	for i := range count {
		element := n.child(i, n.value.Index(i), fmt.Sprintf("%s[%d]", n.path, i))
		right := imgui.CursorPosX() + imgui.ContentRegionAvail().X
		var open bool
		switch v := element.value.Interface().(type) {
		case terrain.Condition:
			open = widget.Section(element.control(), conditionSummary(v), true)
		case terrain.Surface:
			open = element.surfaceSection(v)
		default:
			open = widget.Section(element.control(), fmt.Sprintf("%s %d  %s", noun, i+1, summary(element.value)), false)
		}
		imgui.SameLineV(right-2*imgui.FrameHeight(), 0)
		widget.Disabled(i == 0, func() {
			if widget.IconButton(element.control()+".up", style.IconUp, "Move up", false) && i > 0 {
				rebuild("Move", slices.Concat(order[:i-1], []int{i, i - 1}, order[i+1:]))
			}
		})
		imgui.SameLineV(0, 0)
		if widget.IconButton(element.control()+".remove", style.IconTrash, "Remove", false) {
			rebuild("Remove", slices.Concat(order[:i], order[i+1:]))
		}
		if open && element.value.Type() == reflect.TypeFor[terrain.Surface]() { // so that its conditions' headers stand apart
			imgui.Indent()
			n.fields(element, nil)
			imgui.Unindent()
		} else if open {
			n.fields(element, nil)
		}
	}
}

// summary returns a struct's first setting if that is a string, such as a layer's kind or a foliage rule's mesh.
func summary(v reflect.Value) string {
	if first := v.Field(setting.Of(v.Type())[0].Index); first.Kind() == reflect.String {
		return "·  " + format.Reference(first.String())
	}
	return ""
}
