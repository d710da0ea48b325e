package repotest_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

var record = flag.Bool("record", false, "add new exported names to api.txt")

const apiHeader = `# The exported API. A line never changes or goes, since programs are written against it.
# To add new names: go test ./internal/testkit/repotest -run TestTheAPI -record
`

// publicPackages type-checks the packages that a game can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}",
		"./actions/...", "./app/...", "./builtin/...", "./ect/...", "./scenerefs/...", "./ui/...", "./validation/...")
	cmd.Dir, cmd.Env, cmd.Stderr = root, append(os.Environ(), "CGO_ENABLED=0"), t.Output()
	listing, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	from := importer.ForCompiler(token.NewFileSet(), "gc", func(pkg string) (io.ReadCloser, error) { return os.Open(exports[pkg]) })
	for line := range strings.Lines(string(listing)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		pkg, name := fields[0], fields[1]
		exports[pkg] = fields[2]
		if !strings.HasPrefix(pkg, module+"/") || name == "main" || slices.Contains(strings.Split(pkg, "/"), "internal") {
			continue
		}
		checked, err := from.Import(pkg)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, checked)
	}
	return public
}

// surface spells what one package exports, a line for each thing that a program can depend on.
type surface struct {
	pkg   *types.Package
	lines []string
}

func (s *surface) add(format string, args ...any) {
	s.lines = append(s.lines, strings.TrimPrefix(s.pkg.Path(), module+"/")+": "+fmt.Sprintf(format, args...))
}

func (s *surface) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == s.pkg {
			return ""
		}
		return other.Name()
	})
}

// signature leaves out the names of parameters, which are free to change.
func (s *surface) signature(f *types.Func) string {
	sig := f.Signature()
	list := func(tuple *types.Tuple, variadic bool) string {
		var spelled []string
		for v := range tuple.Variables() {
			spelled = append(spelled, s.spell(v.Type()))
		}
		if last := len(spelled) - 1; variadic {
			spelled[last] = "..." + strings.TrimPrefix(spelled[last], "[]")
		}
		return strings.Join(spelled, ", ")
	}
	text := f.Name() + s.typeParameters(sig.TypeParams()) + "(" + list(sig.Params(), sig.Variadic()) + ")"
	if results := list(sig.Results(), false); sig.Results().Len() > 1 {
		return text + " (" + results + ")"
	} else if results != "" {
		return text + " " + results
	}
	return text
}

func (s *surface) typeParameters(list *types.TypeParamList) string {
	var spelled []string
	for p := range list.TypeParams() {
		spelled = append(spelled, p.Obj().Name()+" "+s.spell(p.Constraint()))
	}
	if spelled == nil {
		return ""
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

func (s *surface) addType(named *types.Named) {
	name := named.Obj().Name()
	head := "type " + name + s.typeParameters(named.TypeParams())
	switch base := named.Underlying().(type) {
	case *types.Interface:
		s.addInterface(name, head, base)
		return
	case *types.Struct:
		s.add("%s struct", head)
		s.addFields(name, base)
	default:
		s.add("%s %s", head, s.spell(base))
	}
	byValue := types.NewMethodSet(named)
	for m := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		f, _ := m.Obj().(*types.Func)
		if through, ok := under(named).(*types.Struct); !f.Exported() || ok && len(m.Index()) > 1 && through.Field(m.Index()[0]).Exported() {
			continue // An exported embedded type has lines of its own.
		}
		if byValue.Lookup(f.Pkg(), f.Name()) != nil {
			s.add("method (%s) %s", name, s.signature(f))
		} else {
			s.add("method (*%s) %s", name, s.signature(f))
		}
	}
}

// addInterface gives an interface that others may implement one line, since a new method breaks them.
// A sealed one may gain methods, so each has a line of its own.
func (s *surface) addInterface(name, head string, base *types.Interface) {
	var methods []string
	all, sealed := base.Methods(), false
	if s.isForSystems(base) {
		methods, all = []string{"ect.AnySystem"}, base.ExplicitMethods()
	}
	for m := range all {
		if m.Exported() {
			methods = append(methods, s.signature(m))
		} else {
			sealed = true
		}
	}
	if !sealed {
		s.add("%s interface { %s }", head, strings.Join(methods, "; "))
		return
	}
	s.add("%s sealed interface", head)
	for m := range base.Methods() {
		if m.Exported() {
			s.add("method (%s) %s", name, s.signature(m))
		}
	}
}

// isForSystems reports whether an interface embeds ect.AnySystem and nothing else. A game's systems implement such a one.
func (s *surface) isForSystems(base *types.Interface) bool {
	return base.NumEmbeddeds() == 1 && s.spell(base.EmbeddedType(0)) == "ect.AnySystem"
}

func under(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return t.Underlying()
}

func (s *surface) addFields(owner string, fields *types.Struct) {
	for f := range fields.Fields() {
		inner, isStruct := under(f.Type()).(*types.Struct)
		switch {
		case f.Exported() && f.Embedded():
			s.add("field %s embeds %s", owner, s.spell(f.Type()))
		case f.Exported():
			s.add("field %s.%s %s", owner, f.Name(), s.spell(f.Type()))
		case f.Embedded() && isStruct:
			s.addFields(owner, inner)
		}
	}
}

func exported(pkg *types.Package) []string {
	s := surface{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := pkg.Scope().Lookup(name).(type) {
		case *types.Const:
			s.add("const %s %s = %s", name, s.spell(object.Type()), object.Val())
		case *types.Var:
			s.add("var %s %s", name, s.spell(object.Type()))
		case *types.Func:
			s.add("func %s", s.signature(object))
		case *types.TypeName:
			if named, ok := object.Type().(*types.Named); ok {
				s.addType(named)
			} else {
				s.add("type %s = %s", name, s.spell(types.Unalias(object.Type())))
			}
		}
	}
	return s.lines
}

func TestTheAPIIsAsRecorded(t *testing.T) {
	public := publicPackages(t)
	slices.SortFunc(public, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	var now []string
	for _, pkg := range public {
		now = append(now, exported(pkg)...)
	}
	file := path.Join(root, "api.txt")
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	recorded := slices.DeleteFunc(trimmedLines(text), func(line string) bool { return line == "" || line[0] == '#' })
	for _, line := range recorded {
		if !slices.Contains(now, line) {
			t.Errorf("this has changed or gone, which breaks programs: %s", line)
		}
	}
	if *record && !t.Failed() {
		if err := os.WriteFile(file, []byte(apiHeader+strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range now {
		if !slices.Contains(recorded, line) {
			t.Errorf("this is new; if it is to stay for good, run this test with -record: %s", line)
		}
	}
}
