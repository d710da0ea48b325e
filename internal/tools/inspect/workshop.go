package inspect

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// ringOut is the seconds of sound that are thrown away when a world is built anew, so that none of the old one is heard.
const ringOut = 10

var (
	errNoWorkshop = errors.New("only the editor opens other files; run the game with --edit")
	errNoPast     = errors.New("there is nothing to rewind until the scene is played; press F5")
)

// Workshop is what --edit adds to the inspector: one file is open, and stands still until it is played.
//
// The files, as edited, are the only truth. Playing and stopping each build the world anew from them, so a run starts as it would
// from the saved files, and nothing that it did stays.
type Workshop struct {
	// Empty is the world before anything was loaded.
	Empty *engine.Image
	Mixer *audio.Mixer
	// Main is the scene that the game starts with, or empty.
	Main string
	// Rebuilding, if set, is called before the world is emptied, and Rebuilt once it has been filled again.
	Rebuilding, Rebuilt func()

	trail   []string // the files that were opened on the way, with the open one last
	touched bool     // the world may differ from one that has just been loaded
	posed   int      // the Editor's revision as of the last pose
}

// Trail lists the files that [Game.Back] returns to, and last the open one.
func (w *Workshop) Trail() []string { return w.trail }

// BeginEditing holds a game that has just been loaded.
func (g *Game) BeginEditing(w *Workshop) {
	g.Workshop, w.trail = w, []string{g.Editor.Scene}
	g.Editor.reloader()
	g.hold()
}

func (g *Game) hold() {
	g.Editing, g.Editor.filesOnly, g.Paused, g.Steps = true, true, false, 0
	g.Past, *g.Control = NewPast(g.World, errNoPast), loop.Control{}
	g.Workshop.touched, g.Workshop.posed = g.showWindows(), g.Editor.Revision()
}

// Play runs the open file from its start.
func (g *Game) Play() error { return g.play(g.Editor.Scene) }

// PlayMain runs the game from its first scene, with the edits. Stop returns to the open file.
func (g *Game) PlayMain() error {
	if g.Workshop.Main == "" {
		return errors.New("the game has no first scene; name one in app.Config")
	}
	return g.play(g.Workshop.Main)
}

func (g *Game) play(name string) error {
	if w := g.Workshop; !g.Editing || w.touched || w.posed != g.Editor.Revision() || name != g.Editor.Scene {
		if err := g.build(name, func() {}); err != nil {
			return err
		}
	}
	g.Editing, g.Editor.filesOnly, g.Past = false, false, NewPast(g.World, nil)
	return nil
}

// Stop ends a run, and returns to the open file as edited. While that is not being played, it loads it again.
func (g *Game) Stop() error { return g.show(g.Workshop.trail) }

// Reopen loads the Editor's Scene in place of the open file, as after that has been renamed.
func (g *Game) Reopen() error {
	if g.Workshop == nil {
		return errNoWorkshop
	}
	trail := slices.Clone(g.Workshop.trail)
	trail[len(trail)-1] = g.Editor.Scene
	return g.show(trail)
}

// Open shows another scene or prefab. The edits to all files stay, with their history.
func (g *Game) Open(name string) error {
	if g.Workshop == nil {
		return errNoWorkshop
	}
	trail := g.Workshop.trail
	if i := slices.Index(trail, name); i >= 0 {
		trail = trail[:i]
	}
	return g.show(append(slices.Clone(trail), name))
}

// Back returns to the file from which the open one was opened.
func (g *Game) Back() error {
	trail := slices.DeleteFunc(slices.Clone(g.Editor.outer), func(name string) bool {
		_, err := fs.Stat(g.Editor.Edited(), name)
		return err != nil // It has been renamed.
	})
	if len(trail) == 0 {
		return errors.New("there is no file to go back to; Ctrl-O opens another")
	}
	return g.show(trail)
}

// Openable lists the project's scenes and prefabs.
func (ed *Editor) Openable() []string {
	files := ed.Edited()
	return slices.DeleteFunc(ed.List(), func(name string) bool {
		if !strings.EqualFold(path.Ext(name), ".toml") || name == ed.Scene {
			return name != ed.Scene
		}
		data, err := tomldoc.ReadFile(files, name)
		if err != nil {
			return true
		}
		doc, err := tomldoc.Parse(name, data)
		return err != nil || !syntax.IsPrefab(doc) && syntax.Entity.In(doc) == nil && doc.Root.Len > 0
	})
}

// New makes a scene or a prefab, and opens it. Like any edit, it reaches the disk when it is saved.
func (g *Game) New(name string, isPrefab bool) error {
	name = path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
	if !fs.ValidPath(name) || strings.HasPrefix(name, ".") || strings.Contains(name, "/.") || strings.ContainsAny(name, `:*?"<>|`) {
		return fmt.Errorf("cannot make %q; give a path within the project, such as levels/cave.toml", name)
	}
	if !strings.EqualFold(path.Ext(name), ".toml") {
		name += ".toml"
	}
	ed := g.Editor
	if err := ed.begin(); err != nil {
		return err
	}
	if slices.ContainsFunc(ed.List(), func(other string) bool { return strings.EqualFold(other, name) }) {
		return fmt.Errorf("cannot make %s: there is such a file; open it, or choose another name", name)
	}
	text := "[[entity]]\npath = \"World\"\n"
	if isPrefab {
		text = "[root]\nTransform = {}\n"
	}
	if old, err := readOrNil(ed.reloader().Files(), name); err != nil || old != nil {
		return fmt.Errorf("cannot make %s: there is such a file or folder; choose another name", name)
	}
	if err := ed.apply(map[string][]byte{name: []byte(text)}); err != nil {
		return fmt.Errorf("cannot make %s: %w", name, err)
	}
	return g.Open(name)
}

func (g *Game) show(trail []string) error {
	return g.build(trail[len(trail)-1], func() {
		g.Workshop.trail, g.Editor.outer = trail, trail[:len(trail)-1]
		g.hold()
	})
}

// build empties the world, loads a file, and calls then. If the file does not load, nothing has changed.
func (g *Game) build(name string, then func()) error {
	w, ed := g.Workshop, g.Editor
	if g.World.Online() {
		return errors.New("the game is online; leave that game first")
	}
	ed.EndPreview()
	if _, err := ed.project().Scene(name); err != nil {
		ed.project().ForgetFailures()
		return fmt.Errorf("cannot open %s: %w", name, err)
	}
	if w.Rebuilding != nil {
		w.Rebuilding()
	}
	if err := g.World.Restore(w.Empty); err != nil {
		return err
	}
	second := make([][2]float64, audio.SampleRate)
	for range ringOut {
		w.Mixer.Mix(second)
	}
	_, err := ed.project().Load(g.World.Root(), name)
	g.World.Settle()
	ed.Scene = name
	ed.reloader().Rebuilt(name)
	ed.forgetLiveEdits()
	then()
	if w.Rebuilt != nil {
		w.Rebuilt()
	}
	return err
}

// checkOuter refuses new versions of files with which one that the open file was opened from would no longer load.
func (ed *Editor) checkOuter(files map[string][]byte) error {
	for _, name := range ed.outer {
		old, err := ed.project().Scene(name)
		data, changes := files[name]
		if err != nil || changes && data == nil || !slices.ContainsFunc(old.Files, func(used string) bool { _, ok := files[used]; return ok }) {
			continue
		}
		trial := scene.NewProject(ed.World.Catalog(), pendingFiles{files, ed.reloader().Files()})
		trial.Limits, trial.Display = ed.project().Limits, ed.project().Display
		if _, err := trial.Scene(name); err != nil {
			return fmt.Errorf("%s would no longer load: %w", name, err)
		}
	}
	return nil
}

// forgetLiveEdits leaves in the history only what was done to files.
func (ed *Editor) forgetLiveEdits() {
	ed.draft = nil
	ed.revision++
	for _, steps := range []*[]*step{&ed.done, &ed.undone} {
		*steps = slices.DeleteFunc(*steps, func(s *step) bool { return len(s.after) == 0 })
		for _, s := range *steps {
			s.redo, s.undo = nil, nil
		}
	}
}
