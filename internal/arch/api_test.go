package arch

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite "+apiFile+" from the code")

// apiFile records every exported name outside internal/, one a line.
const apiFile = "api.txt"

func TestTheExportedNamesAreThoseRecorded(t *testing.T) {
	exported := exportedNames(t)
	if *update {
		if err := os.WriteFile(apiFile, []byte(strings.Join(exported, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile(apiFile)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range recorded {
		if !slices.Contains(exported, line) {
			t.Errorf("gone or changed, which breaks the programs that use it: %s", line)
		}
	}
	for _, line := range exported {
		if !slices.Contains(recorded, line) {
			t.Errorf("not recorded; unexport it, or promise it with go test ./internal/arch -update: %s", line)
		}
	}
}

func TestNoExportedSignatureNeedsAnInternalType(t *testing.T) {
	for _, line := range exportedNames(t) {
		if strings.Contains(line, "internal/") {
			t.Error(line)
		}
	}
}

// exportedNames describes all that another module can import, in sorted lines.
func exportedNames(t *testing.T) (lines []string) {
	t.Helper()
	var public []string
	for line := range strings.Lines(goCommand(t, nil, "list", "-f", "{{.ImportPath}} {{.Name}}", "./...")) {
		if path, name, _ := strings.Cut(strings.TrimSpace(line), " "); name != "main" && !strings.Contains(path+"/", "/internal/") {
			public = append(public, path)
		}
	}
	listing := goCommand(t, nil, append([]string{"list", "-export", "-deps", "-f", "{{.ImportPath}}={{.Export}}"}, public...)...)
	files := map[string]string{}
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		files[path] = file
	}
	imports := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) })
	for _, path := range public {
		p, err := imports.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		s := surface{of: p}
		for _, name := range p.Scope().Names() {
			s.addObject(p.Scope().Lookup(name))
		}
		lines = append(lines, s.lines...)
	}
	slices.Sort(lines)
	return lines
}

// surface gathers the lines of one package.
type surface struct {
	of    *types.Package
	lines []string
}

func (s *surface) add(name, format string, args ...any) {
	s.lines = append(s.lines, s.path(s.of)+"."+name+" "+fmt.Sprintf(format, args...))
}

func (s *surface) path(p *types.Package) string { return strings.TrimPrefix(p.Path(), module) }

func (s *surface) addObject(o types.Object) {
	if !o.Exported() {
		return
	}
	switch o := o.(type) {
	case *types.Const:
		s.add(o.Name(), "const %s = %s", s.spell(o.Type()), o.Val().ExactString())
	case *types.Var:
		s.add(o.Name(), "var %s", s.spell(o.Type()))
	case *types.TypeName:
		s.addType(o)
	default:
		s.add(o.Name(), "%s", s.spell(o.Type()))
	}
}

func (s *surface) addType(o *types.TypeName) {
	if o.IsAlias() {
		s.add(o.Name(), "type = %s", s.spell(types.Unalias(o.Type())))
		return
	}
	switch form := o.Type().Underlying().(type) {
	case *types.Struct:
		s.add(o.Name(), "type struct")
		if types.Comparable(form) { // a new field that is a slice would break == and map keys
			s.add(o.Name(), "is comparable")
		}
		s.addFields(o.Name(), form)
	case *types.Interface: // on one line, since a new method breaks those who implement it
		var methods []string
		for m := range form.Methods() {
			methods = append(methods, m.Name()+" "+s.spell(m.Type()))
		}
		s.add(o.Name(), "type interface{%s}", strings.Join(methods, "; "))
	default:
		s.add(o.Name(), "type %s", s.spell(form))
	}
	onValues := types.NewMethodSet(o.Type())
	for m := range types.NewMethodSet(types.NewPointer(o.Type())).Methods() {
		receiver := "pointer"
		if onValues.Lookup(m.Obj().Pkg(), m.Obj().Name()) != nil {
			receiver = "value"
		}
		if m.Obj().Exported() {
			s.add(o.Name()+"."+m.Obj().Name(), "%s method %s", receiver, s.spell(m.Type()))
		}
	}
}

// addFields includes the fields that an embedded struct lends, and the names that fields have in JSON.
func (s *surface) addFields(owner string, form *types.Struct) {
	for i := range form.NumFields() {
		f := form.Field(i)
		if key, named := reflect.StructTag(form.Tag(i)).Lookup("json"); named && f.Exported() {
			s.add(owner+"."+f.Name(), "field %s, in JSON %q", s.spell(f.Type()), key)
		} else if f.Exported() {
			s.add(owner+"."+f.Name(), "field %s", s.spell(f.Type()))
		}
		inner := f.Type()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		if lender, ok := inner.Underlying().(*types.Struct); ok && f.Embedded() {
			s.addFields(owner, lender)
		}
	}
}

// spell writes a type with the paths of other packages.
func (s *surface) spell(t types.Type) string {
	return types.TypeString(withoutNames(t), func(p *types.Package) string {
		if p == s.of {
			return ""
		}
		return s.path(p)
	})
}

// withoutNames drops the names of a function's parameters and results, which are no part of the promise.
func withoutNames(t types.Type) types.Type {
	f, ok := t.(*types.Signature)
	if !ok || f.TypeParams() != nil {
		return t
	}
	bare := func(list *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range list.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", withoutNames(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, bare(f.Params()), bare(f.Results()), f.Variadic())
}
