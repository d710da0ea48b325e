package inspect

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/tools/reload"
)

// maxSteps is how many edits can be undone.
const maxSteps = 500

// Editor changes a running game. An edit is made to the text of a file, in memory, and reaches the world as a hot reload
// does; so what gameplay has done can never get into a file. An edit that fails changes nothing.
type Editor struct {
	World *engine.World
	Files fs.FS  // the project, for listing
	Scene string // the file that the game started from
	Dir   string // the project's folder on disk, or empty if there is none to save to
	// Refusal, if set, is what every edit returns.
	Refusal error

	files        map[string]*file
	done, undone []*step // the latest last
	batch        *batch  // that Together is gathering
	previews     map[previewed]preview
	draft        *Draft
	filesOnly    bool  // an edit that no file would hold is refused, since the world is soon built anew
	game         *Game // under --edit, the one whose open file follows the edits
	groups       int   // see file.group
	edits        int
	revision     int
}

// Revision rises with each edit, undo and reload, and when a preview ends.
func (ed *Editor) Revision() int { return ed.edits + ed.revision + ed.project().Revision }

// Edits counts the edits, undos and redos.
func (ed *Editor) Edits() int { return ed.edits }

// Top returns the root of the prefab that the game started from. For a scene it returns the world's root.
func (ed *Editor) Top() engine.Entity {
	if s, err := ed.project().Scene(ed.Scene); err == nil && s.IsPrefab {
		for e := range ed.World.Root().EachChild {
			if origin := scene.OriginOf(e.Origin()); origin != nil && origin.Scene.Name == ed.Scene {
				return e
			}
		}
	}
	return ed.World.Root()
}

// Latest describes the edit that Undo would take back. It is empty if there is none.
func (ed *Editor) Latest() string { return lastLabel(ed.done) }

// Next describes the edit that Redo would make again. It is empty if there is none.
func (ed *Editor) Next() string { return lastLabel(ed.undone) }

func lastLabel(steps []*step) string {
	if len(steps) == 0 {
		return ""
	}
	return steps[len(steps)-1].label
}

// Undo takes the latest edit back.
func (ed *Editor) Undo() error {
	return ed.moveStep("undo", &ed.done, &ed.undone, func(s *step) error { return ed.run(s.after, s.marked, s.before, s.undo) })
}

// Redo makes the edit again that was undone last.
func (ed *Editor) Redo() error {
	return ed.moveStep("redo", &ed.undone, &ed.done, func(s *step) error { return ed.run(s.before, s.marked, s.after, s.redo) })
}

// moveStep runs the last step of from, and moves it to the end of to. It drops a step whose entity has gone, which would
// otherwise block the steps before it.
func (ed *Editor) moveStep(verb string, from, to *[]*step, run func(*step) error) error {
	if err := ed.begin(); err != nil {
		return err
	}
	if len(*from) == 0 {
		return fmt.Errorf("there is nothing to %s", verb)
	}
	s := (*from)[len(*from)-1]
	err := run(s)
	if err == nil || errors.Is(err, errGone) {
		*from = (*from)[:len(*from)-1]
	}
	if err != nil {
		return fmt.Errorf("cannot %s %q: %w", verb, s.label, err)
	}
	*to = append(*to, s)
	return nil
}

// begin ends any preview and catches up with hot reloads. Every edit calls it first, and stops if it fails.
func (ed *Editor) begin() error {
	if ed.batch != nil {
		return nil
	}
	ed.EndPreview()
	if ed.Refusal != nil {
		return ed.Refusal
	}
	return ed.Sync()
}

// run changes some files from one version to another, by way of a third unless that is nil, and then calls live.
func (ed *Editor) run(from, via, files map[string][]byte, live func() error) error {
	defer ed.World.Settle()
	ed.edits++
	if len(files) > 0 {
		if via != nil {
			if err := ed.apply(via); err != nil {
				return err
			}
		}
		if err := ed.apply(files); err != nil && via != nil {
			return errors.Join(err, ed.apply(from))
		} else if err != nil {
			return err
		}
	}
	if live == nil {
		return nil
	}
	err := live()
	if len(files) == 0 {
		return err
	}
	return nil // The files have changed, whatever has become of the one instance.
}

// commit makes an edit and puts it into the history.
func (ed *Editor) commit(s *step) error {
	if inFiles := len(s.after) > 0 || s.assigns; !inFiles && s.redo == nil {
		return nil
	} else if !inFiles && ed.filesOnly {
		return errInNoFile(s.label)
	}
	if ed.batch != nil {
		ed.batch.add(s)
		return nil
	}
	for name, before := range s.before {
		if f := ed.files[name]; f != nil && sameFile(before, f.edited) {
			s.before[name] = f.edited // The history then holds each version once.
		}
	}
	if s.moves {
		if err := ed.dropNeedlessWas(s); err != nil {
			return fmt.Errorf("%s: %w", s.label, err)
		}
	}
	if err := ed.run(s.before, s.marked, s.after, s.redo); err != nil {
		return fmt.Errorf("%s: refused: %w", s.label, err)
	}
	ed.done, ed.undone = append(ed.done, s), nil
	ed.done = slices.Delete(ed.done, 0, max(len(ed.done)-maxSteps, 0))
	return nil
}

func errInNoFile(label string) error {
	return fmt.Errorf("%s: refused: no file holds that, since a map or a system has made it; change what makes it",
		strings.TrimSuffix(label, Place{}.suffix()))
}

// reloader is made at the first edit, since from then on the world no longer reads a file twice.
func (ed *Editor) reloader() *reload.Reloader {
	_, exists := engine.ServiceOf[*reload.Reloader](ed.World)
	r := reload.Of(ed.World)
	if !exists && ed.Scene != "" {
		r.Loaded(ed.World.Root(), ed.Scene)
	}
	return r
}

func (ed *Editor) project() *scene.Project { return scene.Of(ed.World) }
