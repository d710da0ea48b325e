// Package scenedit edits a scene or prefab as its author wrote it, in terms of entities and components.
// prefab.Document is its public face, and documents each edit.
package scenedit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/files/atomicfile"
	"github.com/trellis/trellis/internal/files/overlay"
	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/toml/tomledit"
)

// ErrChanged is the cause when Save finds that the file is no longer the one that was read.
var ErrChanged = errors.New("the file has changed on disk since it was read")

var errSceneTop = errors.New("the top of a scene is not an entity; name one of its entities")

// Document is one file of a project. An edit that fails changes nothing.
type Document struct {
	files     fs.FS           // the project, from which the prefabs that the file builds on are read
	catalog   *engine.Catalog // nil until Bind
	limits    engine.Limits
	unchecked bool
	dir       string // empty after Read
	onDisk    []byte
	editor    tomledit.Editor
}

// Open reads the file name of the project in dir.
func Open(dir, name string) (*Document, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	d, err := Read(os.DirFS(dir), name)
	if err != nil {
		return nil, err
	}
	d.dir = dir
	return d, nil
}

// Read reads the file name of a project that need not be on disk. Its edits are had with Bytes, and Save refuses them.
func Read(files fs.FS, name string) (*Document, error) {
	name, err := codec.JoinPath(".", name)
	if err != nil {
		return nil, err
	}
	d := &Document{files: files}
	d.onDisk, err = tomldoc.ReadFile(d.files, name)
	if err != nil {
		return nil, err
	}
	d.editor, err = tomledit.New(name, d.onDisk)
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Bind lets d tell references from text, and has it refuse an edit after which the file would no longer load.
func (d *Document) Bind(w *engine.World) { d.catalog, d.limits = w.Catalog(), w.Limits() }

// BindUnchecked is Bind for a caller that loads the result itself, and spares each edit a load of the file and its assets.
func (d *Document) BindUnchecked(catalog *engine.Catalog) { d.catalog, d.unchecked = catalog, true }

func (d *Document) load(data []byte) error {
	files := &overlay.FS{Memory: map[string][]byte{d.Name(): data}, Below: []fs.FS{d.files}}
	project := scene.NewProject(d.catalog, files)
	project.Limits = d.limits
	_, err := project.Scene(d.Name())
	return err
}

// Name returns the file's name within its project.
func (d *Document) Name() string { return d.editor.Doc().Name }

// Bytes returns what Save would write.
func (d *Document) Bytes() []byte { return d.editor.Bytes() }

// Modified reports whether there is anything to save.
func (d *Document) Modified() bool { return !bytes.Equal(d.Bytes(), d.onDisk) }

// Save writes the file atomically, unless it has no edits or somebody else has written it.
func (d *Document) Save() error {
	if !d.Modified() {
		return nil
	}
	if d.dir == "" {
		return fmt.Errorf("cannot save %s: it was not read from a folder on disk", d.Name())
	}
	data := d.Bytes()
	now, err := tomldoc.ReadFile(os.DirFS(d.dir), d.Name())
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot save %s: %w", d.Name(), err)
	case err != nil || !bytes.Equal(now, d.onDisk) && !bytes.Equal(now, data):
		return fmt.Errorf("cannot save %s: %w; open it again and repeat the edits", d.Name(), ErrChanged)
	}
	if err := atomicfile.Write(filepath.Join(d.dir, filepath.FromSlash(d.Name())), data); err != nil {
		return err
	}
	d.onDisk = data
	return nil
}

func (d *Document) outline() *outline {
	return newOutline(scene.NewOutliner(d.files), d.editor.Doc())
}

// edit is change for the entity at a path.
func (d *Document) edit(what, entityPath string, change func(o *outline, e *entity) error) error {
	err := d.attempt(func(o *outline) error {
		e, err := o.require(entityPath)
		if err != nil {
			return err
		}
		return change(o, e)
	})
	if err != nil {
		return fmt.Errorf("%s: cannot %s %q: %w", d.Name(), what, entityPath, err)
	}
	return nil
}

// change is attempt with the file's name in the error.
func (d *Document) change(change func(o *outline) error) error {
	if err := d.attempt(change); err != nil {
		return fmt.Errorf("%s: %w", d.Name(), err)
	}
	return nil
}

// attempt runs change, and takes back all that it did if anything fails.
func (d *Document) attempt(change func(o *outline) error) error {
	before := d.editor
	err := change(d.outline())
	if err == nil {
		err = d.editor.Err()
	}
	if err == nil && d.catalog != nil && !d.unchecked && d.editor.Doc() != before.Doc() {
		// A file that did not load before may take several edits to mend.
		err = d.load(d.Bytes())
		if err != nil && d.load(before.Bytes()) != nil {
			err = nil
		}
	}
	if err != nil {
		d.editor = before
	}
	return err
}

func (o *outline) require(entityPath string) (*entity, error) {
	p := syntax.Clean(entityPath)
	if e := o.find(p); e != nil {
		return e, nil
	}
	var known []string
	for _, t := range o.own.entities() {
		known = append(known, syntax.SpellPath(t.path))
	}
	return nil, fmt.Errorf("the file has no entity %q%s", p, names.DidYouMean(p, known))
}

// split returns the tables that the edited file has for e, and those of its prefabs.
func (o *outline) split(e *entity) (own, base []*table) {
	for _, t := range e.tables {
		if t.file == o.own {
			own = append(own, t)
		} else {
			base = append(base, t)
		}
	}
	return own, base
}

// writable returns the last table that the file has for e, which is a new [[override]] if it had none.
func (d *Document) writable(o *outline, e *entity) (tomledit.Path, error) {
	own, base := o.split(e)
	switch {
	case len(own) > 0:
		return own[len(own)-1].at, nil
	case len(base) == 0:
		return nil, errSceneTop
	}
	return d.insert(syntax.Override, len(o.own.tables[syntax.Override]), syntax.NewTable(e.path)), nil
}

// insert adds a table to one of the arrays at the top of the file, and returns its place.
func (d *Document) insert(kind syntax.Table, index int, t *tomldoc.Node) tomledit.Path {
	at := d.array(kind)
	d.editor.Insert(at, index, t)
	return at.At(index)
}

func (d *Document) array(kind syntax.Table) tomledit.Path { return placeOf(d.editor.Doc(), kind) }

// drop removes the tables of a kind that match.
func (d *Document) drop(o *outline, kind syntax.Table, matches func(*table) bool) {
	d.editor.DeleteElements(d.array(kind), indexes(o.own.tables[kind], matches)...)
}

func indexes(tables []*table, matches func(*table) bool) []int {
	var found []int
	for _, t := range tables {
		if matches(t) {
			found = append(found, t.index)
		}
	}
	return found
}

// settingAt returns the place of one of an entity's own keys, in the spelling that its table has.
func (d *Document) settingAt(at tomledit.Path, key syntax.Role) tomledit.Path {
	if n := key.In(d.editor.Get(at)); n != nil {
		return at.Key(n.Key)
	}
	return at.Key(key.Key())
}

// setList writes one of an entity's own keys, and drops it for an empty list.
func (d *Document) setList(at tomledit.Path, key syntax.Role, list []string) {
	if len(list) == 0 {
		d.editor.Delete(d.settingAt(at, key))
		return
	}
	d.editor.Set(d.settingAt(at, key), tomldoc.NewStrings(list))
}
