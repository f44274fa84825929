package arch

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayNameShapes lists the code that may name a kind of shape: where shapes are defined, test fixtures, and the table
// that reports the kind as a C enum.
var mayNameShapes = []string{"terrain", "internal/engine/shapes", "internal/testing", "cmd/libplanetview/scene.go"}

// namesShape reports whether a node is one of terrain's ShapeKind constants, or compares with the value of one.
func namesShape(node ast.Node) bool {
	var compared []ast.Expr
	switch n := node.(type) {
	case *ast.SelectorExpr:
		pkg, ok := n.X.(*ast.Ident)
		return ok && pkg.Name == "terrain" && slices.Contains([]string{"Sphere", "Ring", "Flat"}, n.Sel.Name)
	case *ast.BinaryExpr:
		if n.Op == token.EQL || n.Op == token.NEQ {
			compared = []ast.Expr{n.X, n.Y}
		}
	case *ast.CaseClause:
		compared = n.List
	}
	return slices.ContainsFunc(compared, func(e ast.Expr) bool {
		literal, ok := e.(*ast.BasicLit)
		return ok && slices.Contains([]string{`"sphere"`, `"ring"`, `"flat"`}, literal.Value)
	})
}

func TestOnlyTheShapesPackageTestsAShapesKind(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		name := strings.TrimPrefix(filepath.ToSlash(path), "../../")
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || under(name, mayNameShapes...) {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if namesShape(node) {
				t.Errorf("%s:%d names a kind of shape: ask shapes.Of for a property instead", name, files.Position(node.Pos()).Line)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
