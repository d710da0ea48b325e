package scene

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Data assets may name each other in a ring. So each gets its place in memory before it is read, and all that one request leads to
// is validated, and kept or dropped, together.

// dataLoad reads a data asset, and those that it names.
type dataLoad struct {
	project *Project
	faults  tomldoc.Faults
	queue   []*dataFile // all that are new, in the order in which they were named
	files   map[string]bool
	prefabs map[string]bool
	dir     string // of the file that is being read
}

type dataFile struct {
	name  string
	kind  *engine.Kind
	asset *asset
	doc   *tomldoc.Doc
	table *tomldoc.Node
}

// loadData reads a file that is not in the cache as a kind of data.
func (p *Project) loadData(kind *engine.Kind, name string) *asset {
	l := &dataLoad{project: p, files: map[string]bool{name: true}, prefabs: map[string]bool{}}
	first, err := l.reserve(kind, name)
	if err != nil {
		return &asset{value: reflect.New(kind.Component), files: []string{name}, err: err}
	}
	for i := 0; i < len(l.queue); i++ { //nolint:intrange // The queue grows.
		l.decode(l.queue[i], l.queue[i], nil)
	}
	if l.faults.Err() == nil {
		l.validate()
	}
	err = l.faults.Err()
	files, prefabs := slices.Sorted(maps.Keys(l.files)), slices.Sorted(maps.Keys(l.prefabs))
	for _, f := range l.queue {
		f.asset.files, f.asset.prefabs, f.asset.err = files, prefabs, err
		if err != nil {
			delete(p.assets, AssetKey{f.kind.Component, f.name})
		}
	}
	first.warnings = l.faults
	return first
}

// reserve gives a file its place, and queues it.
func (l *dataLoad) reserve(kind *engine.Kind, name string) (*asset, error) {
	f, err := l.open(kind, name)
	if err != nil {
		return nil, err
	}
	f.asset = &asset{value: reflect.ValueOf(kind.NewData())}
	l.project.assets[AssetKey{kind.Component, name}], l.queue = f.asset, append(l.queue, f)
	return f.asset, nil
}

// open parses a file, and refuses one that holds something else.
func (l *dataLoad) open(kind *engine.Kind, name string) (*dataFile, error) {
	l.files[name] = true
	doc, err := l.project.parse(name)
	if err != nil {
		return nil, err
	}
	held, table := l.project.DataIn(doc)
	switch held {
	case kind:
		return &dataFile{name: name, kind: kind, doc: doc, table: table}, nil
	case nil:
		return nil, fmt.Errorf("%s is not %s: it has no table [%s]", name, names.WithArticle(kind.Name), kind.Name)
	}
	return nil, fmt.Errorf("%s is %s, not %s", name, names.WithArticle(held.Name), names.WithArticle(kind.Name))
}

func (p *Project) parse(name string) (*tomldoc.Doc, error) {
	if err := p.exists(name); err != nil {
		return nil, err
	}
	data, err := tomldoc.ReadFile(p.FS, name)
	if err != nil {
		return nil, err
	}
	return tomldoc.Parse(p.Spell(name), data)
}

// DataIn returns the kind of data asset that a file is, with its table, or nil.
func (p *Project) DataIn(doc *tomldoc.Doc) (*engine.Kind, *tomldoc.Node) {
	for n := range doc.Root.All() {
		if kind, ok := p.Catalog.DataNamed(n.Key); ok && n.Kind == tomldoc.Table && !slices.Contains(syntax.FileKeys(), n.Key) {
			return kind, n
		}
	}
	return nil, nil
}

// decode sets the value of into from f, after that file's base. chain lists the variants that build on f.
func (l *dataLoad) decode(into, f *dataFile, chain []string) {
	dir := path.Dir(f.name)
	d := &codec.Decoder{Faults: &l.faults, Doc: f.doc, Files: l, Dir: dir}
	if !knowsFormat(d, syntax.Member(f.doc.Root, syntax.FormatKey), syntax.DataFormat) {
		return
	}
	for n := range f.doc.Root.All() {
		switch {
		case n == f.table, names.Equal(n.Key, syntax.FormatKey):
		case names.Equal(n.Key, syntax.BaseKey):
			if err := l.decodeBase(into, d, n, append(chain, f.name)); err != nil {
				d.Refuse(n.Start, "", err)
			}
		default:
			d.Faultf(n.KeyStart, "a data file has no key %q; it has one table, here [%s], and may have %s and %s above that",
				n.Key, f.kind.Name, syntax.BaseKey, syntax.FormatKey)
		}
	}
	if !names.Equal(f.table.Key, f.kind.Name) {
		d.Renamed(f.table, f.kind.Name)
	}
	l.dir = dir
	d.Decode(f.table, into.asset.value.Elem(), f.kind.Name)
}

func (l *dataLoad) decodeBase(into *dataFile, d *codec.Decoder, n *tomldoc.Node, chain []string) error {
	if n.Kind != tomldoc.String {
		return fmt.Errorf("%s must be a file's path in quotes, not %s", syntax.BaseKey, codec.Describe(n))
	}
	name, err := codec.JoinPath(d.Dir, n.Text)
	switch {
	case err != nil:
		return err
	case slices.Contains(chain, name):
		return fmt.Errorf("these files build on each other in a cycle: %s -> %s; remove one %s", strings.Join(chain, " -> "), name, syntax.BaseKey)
	case len(chain) > maxNesting:
		return fmt.Errorf("variants build on each other more than %d levels deep; use fewer", maxNesting)
	}
	base, err := l.open(into.kind, name)
	if err == nil {
		l.decode(into, base, chain)
	}
	return l.project.explain(err, d.Dir, name)
}

func (l *dataLoad) validate() {
	for _, f := range l.queue {
		if err := f.kind.Check(f.asset.value.Interface()); err != nil {
			(&codec.Decoder{Faults: &l.faults, Doc: f.doc}).Refuse(f.table.KeyStart, "", err)
		}
	}
}

// Prefab implements codec.Files.
func (l *dataLoad) Prefab(name string) (codec.File, error) {
	file, err := l.project.Prefab(name)
	if err == nil {
		l.prefabs[file.Name] = true
	}
	return file, l.project.explain(err, l.dir, name)
}

// Asset implements codec.Files.
func (l *dataLoad) Asset(t reflect.Type, name string) (codec.File, reflect.Value, error) {
	p := l.project
	a := p.assets[AssetKey{t, name}]
	if kind, isData := p.Catalog.DataOf(t); isData && a == nil {
		reserved, err := l.reserve(kind, name)
		if err != nil {
			return codec.File{}, reflect.Value{}, p.explain(err, l.dir, name)
		}
		return p.file(name), reserved.value, nil
	}
	a = p.asset(t, name)
	for _, file := range a.files {
		l.files[file] = true
	}
	for _, prefab := range a.prefabs {
		l.prefabs[prefab] = true
	}
	return p.file(name), a.value, p.explain(a.err, l.dir, name)
}

// DataKindOf returns the kind of data asset that a file is, or nil. The error says why it cannot be read or parsed.
func (p *Project) DataKindOf(name string) (*engine.Kind, error) {
	if len(p.Catalog.DataKinds()) == 0 || !strings.EqualFold(path.Ext(name), ".toml") {
		return nil, nil
	}
	doc, err := p.parse(name)
	if err != nil {
		return nil, err
	}
	kind, _ := p.DataIn(doc)
	return kind, nil
}

// ExamineData loads a data asset. It returns its content if that is good, and all faults and warnings.
func (p *Project) ExamineData(kind *engine.Kind, name string) (reflect.Value, tomldoc.Faults) {
	a := p.asset(kind.Component, name)
	if a.err == nil {
		return a.value, a.warnings
	}
	if faults, ok := errors.AsType[tomldoc.Faults](a.err); ok {
		return reflect.Value{}, faults
	}
	return reflect.Value{}, tomldoc.Faults{{File: p.Spell(name), Message: p.explainWithoutName(a.err, name)}}
}

// ListData returns the names of the data assets of a type in a folder and below it, sorted.
func (p *Project) ListData(t reflect.Type, dir string) (found []string, err error) {
	wanted, ok := p.Catalog.DataOf(t)
	if !ok {
		return nil, errNoAsset(t)
	}
	err = fs.WalkDir(p.FS, dir, func(name string, d fs.DirEntry, err error) error {
		switch hidden := err == nil && name != dir && d.Name()[0] == '.'; {
		case errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("there is no folder %q%s", dir, p.nearFile(".", dir))
		case hidden && d.IsDir():
			return fs.SkipDir
		case err != nil || hidden || d.IsDir():
			return err
		}
		kind, err := p.DataKindOf(name)
		if kind == wanted {
			found = append(found, name)
		}
		return err
	})
	slices.Sort(found)
	return found, err
}
