package check

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// goPackage is the source of a package. It is read without types, so a method is known by its name alone, unless it is called
// on a receiver.
type goPackage struct {
	positions    *token.FileSet
	declarations []*declaration
	byName       map[string][]*declaration
}

// declaration is a function, a method or a variable of the package.
type declaration struct {
	file     *goFile
	node     ast.Node
	name     string
	owner    string // the type, for a method
	receiver string
	allowed  bool // its comment has the directive
}

type goFile struct {
	imports map[string]string // paths by name
	allowed map[int]bool      // the lines that have the directive
}

// allowDirective marks a line or a declaration whose results reach no shared state.
const allowDirective = "//trellis:allow"

// readPackage reads the package to which a file belongs. It leaves out what it cannot read or parse.
func readPackage(file string) *goPackage {
	p := &goPackage{positions: token.NewFileSet(), byName: map[string][]*declaration{}}
	own, err := parser.ParseFile(p.positions, file, nil, parser.PackageClauseOnly)
	if err != nil {
		return p
	}
	entries, _ := os.ReadDir(filepath.Dir(file))
	for _, entry := range entries {
		name := filepath.Join(filepath.Dir(file), entry.Name())
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") && name != file {
			continue
		}
		if f, err := parser.ParseFile(p.positions, name, nil, parser.ParseComments); err == nil && f.Name.Name == own.Name.Name {
			p.addFile(f)
		}
	}
	return p
}

func (p *goPackage) addFile(f *ast.File) {
	file := &goFile{imports: map[string]string{}, allowed: map[int]bool{}}
	for _, spec := range f.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(strings.TrimSuffix(imported, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		file.imports[name] = imported
	}
	for _, group := range f.Comments {
		for _, comment := range group.List {
			if strings.HasPrefix(comment.Text, allowDirective) {
				file.allowed[p.line(comment.Pos())] = true
			}
		}
	}
	add := func(d *declaration, doc *ast.CommentGroup) {
		d.file = file
		if doc != nil {
			for _, comment := range doc.List {
				d.allowed = d.allowed || file.allowed[p.line(comment.Pos())]
			}
		}
		p.declarations, p.byName[d.name] = append(p.declarations, d), append(p.byName[d.name], d)
	}
	for _, decl := range f.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			add(functionOf(decl), decl.Doc)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok {
					for _, name := range values.Names {
						add(&declaration{node: values, name: name.Name}, decl.Doc)
					}
				}
			}
		}
	}
}

func (p *goPackage) line(at token.Pos) int { return p.positions.Position(at).Line }

func functionOf(f *ast.FuncDecl) *declaration {
	d := &declaration{node: f, name: f.Name.Name}
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return d
	}
	if names := f.Recv.List[0].Names; len(names) > 0 {
		d.receiver = names[0].Name
	}
	for node := range ast.Preorder(f.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			d.owner = name.Name
			break
		}
	}
	return d
}

// importOf returns the path of the package that a selector reaches into, or "".
func (d *declaration) importOf(s *ast.SelectorExpr) string {
	if name, ok := s.X.(*ast.Ident); ok && name.Obj == nil { // Obj tells a variable that hides the import.
		return d.file.imports[name.Name]
	}
	return ""
}

// uses returns the declarations that d may use.
func (p *goPackage) uses(d *declaration) (used []*declaration) {
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if d.importOf(node) == "" {
				used = append(used, p.methodsFor(d, node)...)
				ast.Inspect(node.X, visit)
			}
			return false
		case *ast.Ident:
			for _, other := range p.byName[node.Name] {
				if other.owner == "" && (node.Obj == nil || node.Obj.Decl == other.node) {
					used = append(used, other)
				}
			}
		}
		return true
	}
	if f, ok := d.node.(*ast.FuncDecl); !ok {
		ast.Inspect(d.node, visit)
	} else if f.Body != nil {
		ast.Inspect(f.Body, visit)
	}
	return used
}

// methodsFor returns the methods that a selector within d may stand for.
func (p *goPackage) methodsFor(d *declaration, s *ast.SelectorExpr) (methods []*declaration) {
	on, _ := s.X.(*ast.Ident)
	for _, other := range p.byName[s.Sel.Name] {
		if other.owner != "" && (on == nil || on.Name != d.receiver || other.owner == d.owner) {
			methods = append(methods, other)
		}
	}
	return methods
}

// reach returns the roots and all that they use. It does not go on to a declaration for which stop holds.
func (p *goPackage) reach(roots []*declaration, stop func(*declaration) bool) map[*declaration]bool {
	reached := map[*declaration]bool{}
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !reached[d] && !stop(d) {
			reached[d], queue = true, append(queue, p.uses(d)...)
		}
	}
	return reached
}
