package inspect

import (
	"maps"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/messages"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/check"
)

// FileKind is what a file of the project holds.
type FileKind uint8

// The kinds. A TOML file that does not parse counts as a scene.
const (
	OtherFile FileKind = iota
	PrefabFile
	SceneFile
	ImageFile
	DataFile
)

// Entry is a file of the project.
type Entry struct {
	Name string
	Kind FileKind
	Type string // of a data asset
	// Placed is true for a prefab whose root has a Transform, as a thing in a level has and a screen has not.
	Placed bool
}

// Library looks at the project's files as edited. It reads them apart from the game, so that looking changes nothing there.
type Library struct {
	editor  *Editor
	screen  pixel.Vec
	project *scene.Project

	revision   int               // of the game's project, when this one last followed it
	edited     map[string][]byte // as they were then
	entries    []Entry           // nil until they are needed
	kinds      map[string]Entry
	thumbnails map[string]thumbnail
	faults     tomldoc.Faults
	checked    bool
}

// NewLibrary returns the library of a game whose screen has a size.
func NewLibrary(ed *Editor, screen pixel.Vec) *Library {
	l := &Library{editor: ed, screen: screen}
	l.Forget()
	return l
}

// Forget has all files read again, as after another program has changed them.
func (l *Library) Forget() {
	l.project = l.editor.newProject(l.editor.Edited())
	l.entries, l.kinds, l.thumbnails, l.checked = nil, map[string]Entry{}, map[string]thumbnail{}, false
}

// Relist has the next call of [Library.Entries] look for new files.
func (l *Library) Relist() { l.entries = nil }

// follow forgets what has been edited since the last call.
func (l *Library) follow() {
	ed := l.editor
	if l.revision == ed.project().Revision {
		return
	}
	edited := map[string][]byte{}
	var changed []string
	for name, f := range ed.files {
		edited[name] = f.edited
		if old, ok := l.edited[name]; !ok || !sameFile(old, f.edited) {
			changed = append(changed, name)
			if !ok || old == nil || f.edited == nil {
				l.entries = nil
				delete(l.kinds, name)
			}
		}
	}
	reloaded := len(changed) == 0 || len(edited) < len(l.edited) // Not by an edit, so any file may have changed.
	l.revision, l.edited, l.checked = ed.project().Revision, edited, false
	if reloaded {
		l.Forget()
		return
	}
	l.project.FS = ed.Edited()
	l.project.Forget(changed...)
	l.project.ForgetFailures()
	maps.DeleteFunc(l.thumbnails, func(_ string, t thumbnail) bool {
		return slices.ContainsFunc(changed, func(name string) bool { return slices.Contains(t.files, name) })
	})
}

// Entries lists the project's files but for Go source: the prefabs that are placed, and then the rest, each by name.
func (l *Library) Entries() []Entry {
	l.follow()
	if l.entries != nil {
		return l.entries
	}
	l.entries = []Entry{}
	for _, name := range l.editor.List() {
		if base := path.Base(name); path.Ext(name) == ".go" || base == "go.mod" || base == "go.sum" {
			continue
		}
		if _, known := l.kinds[name]; !known {
			l.kinds[name] = l.classify(name)
		}
		l.entries = append(l.entries, l.kinds[name])
	}
	sort.SliceStable(l.entries, func(i, j int) bool { return l.entries[i].Placed && !l.entries[j].Placed })
	return l.entries
}

func isTOML(name string) bool { return strings.EqualFold(path.Ext(name), ".toml") }

func isLanguage(name string) bool {
	_, ok := messages.IsFile(name)
	return ok
}

func isImage(name string) bool {
	return slices.Contains(strings.Fields(".png .jpg .jpeg .gif .bmp .webp .ase .aseprite"), strings.ToLower(path.Ext(name)))
}

func (l *Library) classify(name string) Entry {
	switch {
	case isImage(name):
		return Entry{Name: name, Kind: ImageFile}
	case !isTOML(name) || isLanguage(name):
		return Entry{Name: name}
	}
	doc, err := parseFile(l.project.FS, name)
	if err != nil {
		return Entry{Name: name, Kind: SceneFile}
	}
	switch kind, _ := l.project.DataIn(doc); {
	case kind != nil:
		return Entry{Name: name, Kind: DataFile, Type: kind.Name}
	case syntax.IsPrefab(doc):
		e := Entry{Name: name, Kind: PrefabFile}
		for root := scene.NewOutliner(l.project.FS).Outline(doc); root != nil; root = root.Base {
			e.Placed = e.Placed || syntax.Member(root.Table, "Transform") != nil
		}
		return e
	case isBlank(doc) || slices.ContainsFunc(slices.Collect(doc.Root.All()), l.project.IsSceneKey):
		return Entry{Name: name, Kind: SceneFile}
	}
	return Entry{Name: name}
}

// newWorld returns an empty world with a stage and a space of its own. The caller closes it.
func (l *Library) newWorld() *engine.World {
	game := l.editor.World
	w := engine.NewWorld(engine.Options{Catalog: game.Catalog(), Limits: game.Limits()})
	w.AddService(builtin.NewStage((*ect.World)(w), l.screen))
	w.AddService(builtin.NewSpace((*ect.World)(w)))
	w.SetLoader(l.project)
	return w
}

// Checked reports whether [Library.Faults] has nothing to do.
func (l *Library) Checked() bool {
	l.follow()
	return l.checked
}

// Faults returns what the command check finds in the scenes, prefabs and data as edited. first is the scene that the game starts with.
func (l *Library) Faults(first string) tomldoc.Faults {
	if l.Checked() {
		return l.faults
	}
	w := l.newWorld()
	defer w.Close()
	for _, service := range l.editor.World.Services() { // Nothing starts in a check, so it only sees that they are there.
		w.AddService(service)
	}
	var known []string
	others := map[string]*tomldoc.Doc{}
	for _, e := range l.Entries() {
		if e.Kind != OtherFile && e.Kind != ImageFile {
			known = append(known, e.Name)
		} else if isTOML(e.Name) && !isLanguage(e.Name) {
			if doc, err := parseFile(l.project.FS, e.Name); err == nil {
				others[e.Name] = doc
			}
		}
	}
	report := check.Files(w, known, first)
	l.faults, l.checked = slices.Concat(report.Faults, report.Strays(l.project, others), check.Definitions(w.Catalog())).Sorted(), true
	return l.faults
}

// Culprit returns an entity of the game that a fault is about, or the zero Entity.
func (l *Library) Culprit(f tomldoc.Fault) engine.Entity {
	ed := l.editor
	d, err := scenedit.Read(l.project.FS, f.File)
	if err != nil {
		return engine.Entity{}
	}
	p, ok := d.EntityAt(f.Line)
	if !ok {
		return engine.Entity{}
	}
	for e := range ed.World.Root().Subtree() {
		if !e.Parent().Alive() || !slices.Contains(ed.Places(e), Place{f.File, p}) {
			continue
		}
		// The message may start with the path of something that this entity's prefab brings.
		named, _, _ := strings.Cut(f.Message, ": ")
		named, _, _ = strings.Cut(named, " (from ")
		if _, below, found := strings.Cut(named, "/"+p+"/"); found && named[0] == '/' {
			if part, ok := e.Find(below); ok {
				return part
			}
		}
		return e
	}
	return engine.Entity{}
}
