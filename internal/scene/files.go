package scene

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// noFiles is the project of a game that has no files.
type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("the game has no files; set Config.Files")}
}

func (p *Project) file(name string) codec.File {
	if p.main == nil {
		return codec.File{Name: name}
	}
	return codec.File{Name: name, In: p}
}

// projectWith returns the project that has a file: p, or else another that the game has loaded from. A saved game keeps only names.
func (p *Project) projectWith(name string) *Project {
	if len(p.stack) == 0 && len(p.others) > 0 && p.exists(name) != nil {
		for _, other := range slices.Backward(p.others) {
			if other.exists(name) == nil {
				return other
			}
		}
	}
	return p
}

func (p *Project) exists(name string) error {
	if p.scenes[name] != nil {
		return nil
	}
	info, err := fs.Stat(p.FS, name)
	if err == nil && info.IsDir() {
		return &fs.PathError{Op: "read", Path: name, Err: errors.New("it is a folder")}
	}
	return err
}

// Prefab implements codec.Files. For a former path it returns the present file.
func (p *Project) Prefab(name string) (codec.File, error) {
	p = p.projectWith(name)
	name = p.presentName(name)
	return p.file(name), p.exists(name)
}

// Asset implements codec.Files.
func (p *Project) Asset(t reflect.Type, name string) (codec.File, reflect.Value, error) {
	if p.assets[AssetKey{t, name}] == nil {
		p = p.projectWith(name)
	}
	a := p.asset(t, name)
	if a.err != nil {
		delete(p.assets, AssetKey{t, name})
	}
	return p.file(name), a.value, p.explain(a.err, ".", name)
}

// AssetKey names an asset: one file may be read as several types.
type AssetKey struct {
	Type reflect.Type
	Name string
}

type asset struct {
	value reflect.Value // a pointer
	files []string      // all that it opened, or tried to
	err   error

	// Of a data asset, with those that it names.
	prefabs  []string
	warnings tomldoc.Faults
}

// assetFS notes what an asset opens.
type assetFS struct {
	fs.FS
	opened *asset
	limits engine.Limits
}

// LimitsOf is prefab.LimitsOf.
func LimitsOf(fsys fs.FS) engine.Limits {
	if f, ok := fsys.(assetFS); ok {
		return f.limits
	}
	return engine.Limits{}.WithDefaults()
}

func (f assetFS) Open(name string) (fs.File, error) {
	if !slices.Contains(f.opened.files, name) {
		f.opened.files = append(f.opened.files, name)
	}
	return f.FS.Open(name)
}

// ReadDir lists a folder, which is none of the asset's files.
func (f assetFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(f.FS, name) }

func (p *Project) asset(t reflect.Type, name string) *asset {
	a := p.assets[AssetKey{t, name}]
	if a != nil {
		return a
	}
	if kind, isData := p.Catalog.DataOf(t); isData {
		a = p.loadData(kind, name)
		p.assets[AssetKey{t, name}] = a
		return a
	}
	a = &asset{value: reflect.New(t), files: []string{name}}
	a.err = p.exists(name)
	if a.err == nil {
		if err := a.load(assetFS{p.FS, a, p.Limits}, name); err != nil {
			a.err = inFile(name, err)
		}
	}
	p.assets[AssetKey{t, name}] = a
	return a
}

// inFile puts a file's name before each line of err that does not start with one.
func inFile(name string, err error) error {
	lines := strings.Split(err.Error(), "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, name+":") {
			lines[i] = name + ": " + line
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}

func (a *asset) load(fsys fs.FS, name string) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("LoadAsset panicked: %v", r)
		}
	}()
	loader, ok := reflect.TypeAssert[interface{ LoadAsset(fs.FS, string) error }](a.value)
	if !ok {
		return errNoAsset(a.value.Type().Elem())
	}
	return loader.LoadAsset(fsys, name)
}

func errNoAsset(t reflect.Type) error {
	other := ""
	if t.Kind() == reflect.Struct {
		other = ", or for a prefab.Data list prefab.DefineData(" + t.Name() + "{}) in Config.Components"
	}
	return fmt.Errorf("*%s cannot be an asset; give it the method LoadAsset(fsys fs.FS, name string) error%s", t, other)
}

// explain turns the error of opening a file, which a file in the folder dir has named, into a message for people.
func (p *Project) explain(err error, dir, name string) error {
	cause, isPathError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no file %q%s", name, p.nearFile(dir, name))
	case isPathError:
		return fmt.Errorf("cannot read %q: %w", name, cause.Err)
	}
	return err
}

// explainWithoutName is explain for a message that starts with the file's name.
func (p *Project) explainWithoutName(err error, name string) string {
	if errors.Is(err, fs.ErrNotExist) {
		return "there is no such file" + p.nearFile(".", name)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return "cannot read it: " + err.Error()
}

func (p *Project) nearFile(dir, name string) string {
	if fromRoot := codec.RelativePath(dir, name); dir != "." && p.exists(fromRoot) == nil {
		return fmt.Sprintf("; a path starts at the file that wrote it, so did you mean %q?", "/"+fromRoot)
	}
	entries, _ := fs.ReadDir(p.FS, path.Dir(name)) // without them there is no hint
	if near, ok := nearName(path.Base(name), entries[:min(len(entries), maxHints)]); ok {
		return fmt.Sprintf("; did you mean %q?", codec.RelativePath(dir, path.Join(path.Dir(name), near)))
	}
	if _, embedded := p.FS.(embed.FS); embedded {
		if strings.Contains(name, "/_") || strings.Contains(name, "/.") {
			return `; //go:embed leaves out names that start with "_" or ".", unless their folder is written as all:folder`
		}
		return "; check the path, and that the game's //go:embed line covers it"
	}
	if dir == "." {
		return "; check the path, which starts at the project's root"
	}
	return "; check the path, which starts at the folder of the file that wrote it"
}

// nearName compares names without their extensions, which would make any two short ones look alike.
func nearName(name string, entries []fs.DirEntry) (string, bool) {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	var stems []string
	files := map[string]string{}
	for _, entry := range entries {
		if own := stem(entry.Name()); files[own] == "" || path.Ext(entry.Name()) == path.Ext(name) {
			stems, files[own] = append(stems, own), entry.Name()
		}
	}
	near, ok := names.Suggest(stem(name), stems)
	return files[near], ok
}

// maxOthers is how many other file systems a game remembers what it read from.
const maxOthers = 16

// For returns the project that reads fsys: p, which is the game's own, or another.
func (p *Project) For(fsys fs.FS) *Project {
	if sameFS(p.FS, fsys) || slices.ContainsFunc(p.Same, func(same fs.FS) bool { return sameFS(same, fsys) }) {
		return p
	}
	if i := slices.IndexFunc(p.others, func(other *Project) bool { return sameFS(other.FS, fsys) }); i >= 0 {
		return p.others[i]
	}
	other := NewProject(p.Catalog, fsys)
	other.main, other.Limits = p, p.Limits
	p.others = append(p.others[max(0, len(p.others)+1-maxOthers):], other)
	return other
}

func sameFS(a, b fs.FS) bool {
	va, vb := reflect.ValueOf(a), reflect.ValueOf(b)
	switch {
	case !va.IsValid() || !vb.IsValid() || va.Type() != vb.Type():
		return false
	case va.Kind() == reflect.Map:
		return va.Pointer() == vb.Pointer()
	}
	return va.Comparable() && vb.Comparable() && a == b
}
