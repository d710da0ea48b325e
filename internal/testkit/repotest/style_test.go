package repotest_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestAnIfsInitialiserOnlyDeclares(t *testing.T) {
	positions := token.NewFileSet()
	for _, name := range files(t, ".go") {
		file, err := parser.ParseFile(positions, path.Join(root, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			statement, ok := node.(*ast.IfStmt)
			if !ok || statement.Init == nil {
				continue
			}
			if assign, ok := statement.Init.(*ast.AssignStmt); !ok || assign.Tok != token.DEFINE {
				t.Errorf("%s:%d: give this effect a statement of its own, before the if", name, positions.Position(node.Pos()).Line)
			}
		}
	}
}

func TestEveryPublicPackageHasAnExample(t *testing.T) {
	has := map[string]bool{}
	for _, name := range files(t, "_test.go") {
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && strings.HasPrefix(f.Name.Name, "Example") {
				has[path.Dir(name)] = true
			}
		}
	}
	for pkg := range imports(t) {
		parts := strings.Split(pkg, "/")
		if !has[pkg] && !slices.Contains(parts, "internal") && !slices.Contains([]string{"cmd", "docs", "examples"}, parts[0]) {
			t.Errorf("%s has no Example", pkg)
		}
	}
}
