package project

import (
	"slices"

	"example.com/planetview/internal/format/toml/syntax"
	"example.com/planetview/terrain"
)

// propChecker returns the function that checks each of a file's props, and loads its model. A mesh is looked for, and
// reported, once for the file.
func (f *parsedFile) propChecker(shape *terrain.Shape) func(syntax.Node, *terrain.Prop) {
	first := map[string]*terrain.Prop{} // by mesh, as it is typed
	return func(table syntax.Node, p *terrain.Prop) {
		problems := p.Check(shape)
		if p.Mesh == "" && (f.damaged || !table.Get("mesh").Exists() || table.Get("mesh").Kind() != syntax.String) { // that has been reported
			problems = slices.DeleteFunc(problems, func(p terrain.Problem) bool { return p.Key == "mesh" })
		}
		f.reportAll(table, problems, false)
		if len(problems) == 0 && shape != nil && !shape.Contains(shape.Point(p.At)) {
			f.reportAll(table, []terrain.Problem{{Key: "at", Message: "this lies past the world's rim, so the prop is neither drawn nor exported"}}, true)
		}
		if same := first[p.Mesh]; same != nil {
			p.Mesh, p.Model = same.Mesh, same.Model
		} else if p.Mesh != "" {
			first[p.Mesh] = p
			f.useFile(table, "mesh", &p.Mesh, func() (err error) {
				p.Model, err = f.doc.library.Model(p.Mesh)
				return err
			})
		}
	}
}
