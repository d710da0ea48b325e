package inspect

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/internal/engine"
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
	ed := g.Editor
	ed.Scene, w.Main = ed.presentName(ed.Scene), ed.presentName(w.Main)
	g.Workshop, w.trail, ed.game = w, []string{ed.Scene}, g
	ed.reloader()
	g.hold()
}

// presentName returns the path that a scene or a prefab has now. The game's Go may still name it by a former one.
func (ed *Editor) presentName(name string) string {
	if _, err := fs.Stat(ed.Edited(), name); err == nil || name == "" {
		return name
	}
	s, err := ed.project().Scene(name)
	if err != nil {
		return name
	}
	return s.Name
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
	if g.Workshop == nil {
		return errNoWorkshop
	}
	trail := g.Workshop.trail
	if len(trail) == 1 {
		return errors.New("there is no file to go back to; Ctrl-O opens another")
	}
	return g.show(trail[:len(trail)-1])
}

// New makes a scene or a prefab, and opens it. Like any edit, it can be undone, and reaches the disk when it is saved.
func (g *Game) New(typed string, isPrefab bool) error {
	text := "[[entity]]\npath = \"World\"\n"
	if isPrefab {
		text = "[root]\n" + g.Editor.builtinKey("Transform") + " = {}\n"
	}
	name, err := g.Editor.freeFile(typed, ".toml")
	if err != nil {
		return err
	}
	if err := g.Editor.transact("Make "+name, func(s *step) error { return g.Editor.putFile(s, name, []byte(text)) }); err != nil {
		return err
	}
	return g.Open(name)
}

func (g *Game) show(trail []string) error {
	return g.build(trail[len(trail)-1], func() {
		g.Workshop.trail = trail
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

// prepareFor comes before a change of files. It leaves the open one if that is to go, as when its making is undone.
// Outside the editor g is nil.
func (g *Game) prepareFor(files map[string][]byte, renamed map[string]string) error {
	if g == nil {
		return nil
	}
	w := g.Workshop
	if err := g.Editor.checkOuter(w.trail[:len(w.trail)-1], files); err != nil {
		return err
	}
	// The first file was there before any edit, so the trail never becomes empty.
	trail := slices.DeleteFunc(slices.Clone(w.trail), func(name string) bool {
		data, changes := files[name]
		return changes && data == nil && renamed[name] == ""
	})
	if trail[len(trail)-1] != w.trail[len(w.trail)-1] {
		return g.show(trail)
	}
	w.trail = trail
	return nil
}

// followRenames gives the files that the editor knows their new names.
func (ed *Editor) followRenames(renamed map[string]string) {
	follow := func(name *string) { *name = cmp.Or(renamed[*name], *name) }
	follow(&ed.Scene)
	if ed.game == nil {
		return
	}
	w := ed.game.Workshop
	follow(&w.Main)
	for i := range w.trail {
		follow(&w.trail[i])
	}
}

// checkOuter refuses new versions of files with which one that the open file was opened from would no longer load.
func (ed *Editor) checkOuter(outer []string, files map[string][]byte) error {
	for _, name := range outer {
		old, err := ed.project().Scene(name)
		data, changes := files[name]
		if err != nil || changes && data == nil || !slices.ContainsFunc(old.Files, func(used string) bool { _, ok := files[used]; return ok }) {
			continue
		}
		trial := ed.newProject(pendingFiles{files, ed.reloader().Files()})
		trial.Display = ed.project().Display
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
