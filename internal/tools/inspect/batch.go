package inspect

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"

	"github.com/trellis/trellis/internal/scene/scenedit"
)

// Together makes all the edits that do makes one step, with one reload, and none of them if it fails. The world does not
// change until do returns, so an entity that one of the edits makes is not there for the next. A single edit keeps its label.
func (ed *Editor) Together(label string, do func() error) error {
	if ed.batch != nil {
		return do()
	}
	if err := ed.begin(); err != nil {
		return err
	}
	b := &batch{keys: map[string][]scenedit.Assignment{}}
	ed.batch = b
	err := do()
	if err == nil {
		err = ed.writeKeys()
	}
	ed.batch = nil
	switch {
	case err != nil || len(b.steps) == 0:
		return err
	case len(b.steps) == 1:
		label = b.steps[0].label
	}
	return ed.commit(b.joined(label))
}

// maxRewritten bounds the bytes of text that one gesture reads and writes again, which takes some seconds.
const maxRewritten = 32 << 20

// CheckMany refuses an edit of so many entities if each has the open file rewritten, and that would take too long. Moving entities in
// the tree, removing a component, and unpacking, applying and reverting instances are such edits.
func (ed *Editor) CheckMany(count int) error {
	data, _ := fs.ReadFile(ed.Edited(), ed.Scene) // With no file there is nothing to rewrite.
	if most := max(maxRewritten/max(len(data), 1), 1); count > most {
		return fmt.Errorf("%s is too large to do that to %d entities at once; select at most %d", ed.Scene, count, most)
	}
	return nil
}

// JoinLatest makes one step of the last two.
func (ed *Editor) JoinLatest() {
	if n := len(ed.done); n >= 2 {
		b := &batch{}
		b.add(ed.done[n-2])
		b.add(ed.done[n-1])
		ed.done = append(ed.done[:n-2], b.joined(ed.done[n-1].label))
	}
}

// batch holds the steps that [Editor.Together] has gathered so far.
type batch struct {
	steps []*step
	files step // what they do to the files in all
	// keys are yet to be written, by file. One by one, each would parse its file again.
	keys map[string][]scenedit.Assignment
}

// assign adds to a step the setting of a key, or for a nil value its removal.
func (ed *Editor) assign(s *step, at Place, key string, value any) error {
	a := scenedit.Assignment{Entity: at.Path, Key: key, Value: value}
	if b := ed.batch; b != nil && len(s.after) == 0 {
		b.keys[at.File], s.assigns = append(b.keys[at.File], a), true
		return nil
	}
	return ed.write(s, at.File, func(d *scenedit.Document) error { return setAll(d, []scenedit.Assignment{a}) })
}

func setAll(d *scenedit.Document, all []scenedit.Assignment) error {
	switch a := all[0]; {
	case len(all) > 1:
		return d.SetAll(all)
	case a.Value == nil:
		return d.Revert(a.Entity, a.Key)
	default:
		return d.Set(a.Entity, a.Key, a.Value)
	}
}

// writeKeys writes the keys that the batch, if there is one, has gathered.
func (ed *Editor) writeKeys() error {
	b := ed.batch
	if b == nil || len(b.keys) == 0 {
		return nil
	}
	keys := b.keys
	b.keys = map[string][]scenedit.Assignment{}
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		if err := ed.write(&b.files, name, func(d *scenedit.Document) error { return setAll(d, keys[name]) }); err != nil {
			return err
		}
	}
	return nil
}

// countOf spells a number of entities, for the label of a step.
func countOf(n int) string { return strconv.Itoa(n) + " entities" }

func (b *batch) add(s *step) {
	b.steps, b.files.moves = append(b.steps, s), b.files.moves || s.moves
	for name, data := range s.after {
		b.files.change(name, s.before[name], data)
	}
}

func (b *batch) joined(label string) *step {
	var redo, undo []func() error
	for _, s := range b.steps {
		if s.redo != nil {
			redo, undo = append(redo, s.redo), append(undo, s.undo)
		}
	}
	slices.Reverse(undo)
	s := b.files
	s.label, s.redo, s.undo = label, inTurn(redo), inTurn(undo)
	return &s
}

// inTurn returns a function that calls all of some, and fails only if each of them does. For none it returns nil.
func inTurn(calls []func() error) func() error {
	if len(calls) == 0 {
		return nil
	}
	return func() (err error) {
		failed := 0
		for _, call := range calls {
			if callErr := call(); callErr != nil {
				err, failed = callErr, failed+1
			}
		}
		if failed < len(calls) {
			return nil
		}
		return err
	}
}
