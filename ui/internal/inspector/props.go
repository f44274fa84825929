package inspector

import (
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/form"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/propinfo"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

var propSections = []section{
	{"Model", true, []string{"mesh", "asset"}},
	{"Placement", true, []string{"at", "heading", "offset", "scale", "align"}},
	{"More", false, []string{"enabled", "locked", "group"}},
}

// drawProps shows the settings of the selected props.
func (in *inspector) drawProps(list []*terrain.Prop) {
	first := list[0]
	if len(list) > 1 {
		widget.Heading(format.Count(len(list), "prop"))
	} else if name := first.Name; nameField("prop.name", style.IconProp, propinfo.Title(first), &name) {
		in.Session.EditProps("Rename prop", list, func(p *terrain.Prop) { p.Name = name })
	}
	form.FileProblem(in.Session.Doc, "prop.mesh", first.Mesh)
	if s := in.Session.Shape(); len(list) == 1 && !s.Contains(s.Point(first.At)) {
		widget.Warning("prop.at.problem", "It lies past the world's rim, so it is neither drawn nor exported.", style.Warning)
	}
	for _, s := range propSections {
		if widget.Section("prop."+s.name, s.name, s.open) {
			form.Form[terrain.Prop]{
				Name: "prop", Host: in.Forms, Value: first, Others: othersToCompare(list), Keys: s.keys,
				Hide: func(path string) bool { return path == "at" && len(list) > 1 },
				OnChange: func(c form.Change) {
					in.Session.EditProps(c.Label, list, func(p *terrain.Prop) { *p = *form.Apply(c, p) })
				},
			}.Draw()
		}
	}
}
