package snapshot

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/trellis/trellis/internal/engine"
)

// Journal lets a replay hold what a game learns from its saved games, which will not be the same when it is played.
//
// The idea: each question has a standing answer. A recording notes only the changes, each with how many times that question had
// been asked since the last [Journal.Take]. Playing makes the same changes at the same counts. So a menu that lists the slots
// in every tick adds nothing to a replay, and a question that is asked once more in playing still gets a fitting answer.
type Journal struct {
	playing  bool
	standing map[question]answer
	asked    map[question]int
	changes  []Change // noted, or yet to be made
}

// NewJournal returns a journal that records, or one that plays and lets no file be touched.
func NewJournal(playing bool) *Journal {
	return &Journal{playing: playing, standing: map[question]answer{}, asked: map[question]int{}}
}

// Change is a new answer to a question. Its JSON is part of replay format 2.
type Change struct {
	question
	After int `json:"after,omitempty"` // so many times of asking still got the answer before
	answer
}

const (
	askSave   = "save"
	askLoad   = "load"
	askDelete = "delete"
	askList   = "list"
)

type question struct {
	Ask  string `json:"ask"`
	Slot string `json:"slot,omitempty"`
}

type answer struct {
	Error string   `json:"error,omitempty"`
	Cause string   `json:"cause,omitempty"` // a key of causes
	Games []Listed `json:"games,omitempty"`

	original error
}

// causes are those that errors.Is still finds in a replay.
var causes = map[string]error{"not_exist": fs.ErrNotExist, "permission": fs.ErrPermission}

func answerOf(err error) (a answer) {
	if err == nil {
		return a
	}
	a.Error, a.original = err.Error(), err
	for name, cause := range causes {
		if errors.Is(err, cause) {
			a.Cause = name
		}
	}
	return a
}

func (a answer) err() error {
	if a.original != nil || a.Error == "" {
		return a.original
	}
	return recordedError{a.Error, causes[a.Cause]}
}

func (a answer) equal(b answer) bool {
	same := func(x, y Listed) bool { return x.Slot == y.Slot && x.Time.Equal(y.Time) }
	return a.Error == b.Error && slices.EqualFunc(a.Games, b.Games, same)
}

type recordedError struct {
	text  string
	cause error
}

func (e recordedError) Error() string { return e.text }
func (e recordedError) Unwrap() error { return e.cause }

// answerTo returns the standing answer. At first, all succeeds and no slot holds a game.
func (j *Journal) answerTo(q question) answer {
	a, ok := j.standing[q]
	if !ok && q.Ask == askLoad {
		return answerOf(fs.ErrNotExist)
	}
	return a
}

// ask returns what the files say, or in playing what they said. A nil Journal only asks the files.
func (j *Journal) ask(w *engine.World, q question, files func() answer) answer {
	if w.Simulating() { // The files would not be the same for the tick's second run.
		w.Cross()
	}
	if j == nil {
		return files()
	}
	q.Slot = string([]rune(q.Slot))    // as JSON will bring it back
	switch drawing := w.IsDrawing(); { // No tick depends on what a frame learns, and their number varies.
	case drawing && j.playing:
		return j.answerTo(q)
	case drawing:
		return files()
	}
	before := j.asked[q]
	j.asked[q]++
	if j.playing {
		if i := slices.IndexFunc(j.changes, func(c Change) bool { return c.question == q && c.After == before }); i >= 0 {
			j.standing[q] = j.changes[i].answer
		}
		return j.answerTo(q)
	}
	a := files()
	if !a.equal(j.answerTo(q)) {
		j.standing[q], j.changes = a, append(j.changes, Change{q, before, a})
	}
	return a
}

// Take returns the changes that a recording has noted since the last call.
func (j *Journal) Take() []Change {
	changes := j.changes
	j.changes = nil
	clear(j.asked)
	return changes
}

// Cue gives a journal that plays what the next Take of the recording returned. The changes before all stand by then.
func (j *Journal) Cue(changes []Change) {
	for _, c := range j.Take() {
		j.standing[c.question] = c.answer
	}
	j.changes = changes
}

// Rewind has a journal that plays start again.
func (j *Journal) Rewind() {
	j.Take()
	clear(j.standing)
}
