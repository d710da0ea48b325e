package inspect

import (
	"io/fs"

	"github.com/trellis/trellis/internal/scene/scenedit"
)

// step is one edit, as a command that can be taken back.
type step struct {
	label         string
	before, after map[string][]byte // nil for a file that does not exist
	// moves is true if it may leave `was` keys. marked is then after with those that were dropped, or nil for none.
	moves  bool
	marked map[string][]byte
	// These may be nil. Each runs once the files are in place, and finds its entities by their ids.
	redo, undo func() error
	assigns    bool // it has left keys to set with the batch
}

// edit commits a step that changes one file.
func (ed *Editor) edit(label string, at Place, edit func(*scenedit.Document) error) error {
	s := &step{label: label + at.suffix()}
	if err := ed.write(s, at.File, edit); err != nil {
		return err
	}
	return ed.commit(s)
}

// editMoving is edit for one that gives an entity another path.
func (ed *Editor) editMoving(label string, at Place, edit func(*scenedit.Document) error) error {
	return ed.transact(label+at.suffix(), func(s *step) error {
		s.moves = true
		return ed.write(s, at.File, func(d *scenedit.Document) error {
			if err := d.DropClaimsTo(at.Path, ed.savedFiles()); err != nil {
				return err
			}
			return edit(d)
		})
	})
}

// transact commits, as one step with one reload, all that build adds to it with write and putFile.
func (ed *Editor) transact(label string, build func(*step) error) error {
	if err := ed.begin(); err != nil {
		return err
	}
	s := &step{label: label}
	if err := build(s); err != nil {
		return err
	}
	return ed.commit(s)
}

// change notes a file's new content. Nil is a file that does not exist.
func (s *step) change(name string, before, after []byte) {
	if s.after == nil {
		s.before, s.after = map[string][]byte{}, map[string][]byte{}
	}
	if _, known := s.before[name]; !known {
		s.before[name] = before
	}
	s.after[name] = after
	if sameFile(s.before[name], after) {
		delete(s.before, name)
		delete(s.after, name)
	}
}

// filesAfter returns the project as it will be once a step, and the batch that is being gathered, are committed.
func (ed *Editor) filesAfter(s *step) fs.FS {
	files := ed.reloader().Files()
	if ed.batch != nil {
		files = pendingFiles{ed.batch.files.after, files}
	}
	return pendingFiles{s.after, files}
}

// write adds to a step what an edit does to one file. The edit sees what the step has done so far.
func (ed *Editor) write(s *step, name string, edit func(*scenedit.Document) error) error {
	if err := ed.writeKeys(); err != nil {
		return err
	}
	doc, err := scenedit.Read(ed.filesAfter(s), name)
	if err != nil {
		return err
	}
	before := doc.Bytes()
	doc.BindUnchecked(ed.World.Catalog())
	if err := edit(doc); err != nil {
		return err
	}
	s.change(name, before, doc.Bytes())
	return nil
}

// putFile adds to a step the whole content of a file, which may be new. Nil removes the file.
func (ed *Editor) putFile(s *step, name string, data []byte) error {
	before, err := readOrNil(ed.filesAfter(s), name)
	if err == nil {
		s.change(name, before, data)
	}
	return err
}
