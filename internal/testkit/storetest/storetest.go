// Package storetest is the one suite that every store for rooms passes.
package storetest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/trellis/trellis/internal/roomstore"
)

// Run holds a kind of store to [roomstore.Store]. place makes an empty one, and returns how to open that. One is open at a time.
func Run(t *testing.T, place func(t *testing.T) (open func() roomstore.Store)) {
	t.Helper()
	for name, test := range map[string]func(suite){
		"a log gives back what was appended":         suite.appending,
		"a writer that is behind is fenced":          suite.fencing,
		"one of many who claim at once wins":         suite.racing,
		"trimming takes the beginning of one log":    suite.trimming,
		"any name is a room of its own":              suite.names,
		"the largest entry fits":                     suite.largest,
		"logs outlast the process":                   suite.reopening,
		"notes are replaced and withdrawn, in order": suite.notes,
	} {
		t.Run(name, func(t *testing.T) {
			open := place(t)
			s := suite{t, new(open()), open}
			t.Cleanup(func() { s.must((*s.store).Close()) })
			test(s)
		})
	}
}

type suite struct {
	*testing.T
	store *roomstore.Store
	open  func() roomstore.Store
}

func (s suite) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s suite) log(name string) roomstore.Log { return (*s.store).Log(roomstore.Key(name)) }

// add appends some entries, and returns their numbers.
func (s suite) add(log roomstore.Log, after uint64, texts ...string) (numbers []uint64) {
	s.Helper()
	for _, text := range texts {
		number, err := log.Append(s.Context(), after, []byte(text))
		s.must(err)
		if number <= after {
			s.Fatalf("entry %d follows %d", number, after)
		}
		numbers, after = append(numbers, number), number
	}
	return numbers
}

func (s suite) want(log roomstore.Log, after uint64, texts ...string) {
	s.Helper()
	entries, err := log.Read(s.Context(), after)
	s.must(err)
	if !slices.EqualFunc(entries, texts, func(e roomstore.Entry, text string) bool { return string(e.Data) == text }) {
		s.Errorf("after %d the log holds %.200s, want %.200q", after, fmt.Sprintf("%v", entries), texts)
	}
}

func (s suite) wantKeys(names ...string) {
	s.Helper()
	got, err := (*s.store).Keys(s.Context())
	s.must(err)
	var want []string
	for _, name := range names {
		want = append(want, roomstore.Key(name))
	}
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		s.Errorf("the keys are %q, want %q", got, want)
	}
}

func (s suite) appending() {
	a, b := s.log("a"), s.log("b")
	if last, err := a.Last(s.Context()); err != nil || last.Number != 0 {
		s.Fatalf("an empty log ends with %v, %v", last, err)
	}
	s.want(a, 0)
	s.wantKeys()
	first := s.add(a, 0, "one")
	s.add(b, 0, "other")
	rest := s.add(a, first[0], "two 2", "three")
	s.want(s.log("a"), 0, "one", "two 2", "three")
	s.want(a, first[0], "two 2", "three")
	s.want(a, rest[1])
	if last, err := s.log("a").Last(s.Context()); err != nil || last.Number != rest[1] || string(last.Data) != "three" {
		s.Errorf("the log ends with %v, %v", last, err)
	}
}

func (s suite) fencing() {
	old, taker := s.log("a"), s.log("a")
	had := s.add(old, 0, "one", "two")
	taken := s.add(taker, had[1], "new")
	for _, after := range []uint64{0, had[0], had[1], taken[0] + 1} {
		if _, err := old.Append(s.Context(), after, []byte("late")); !errors.Is(err, roomstore.ErrFenced) {
			s.Errorf("appending after %d gives %v", after, err)
		}
	}
	s.want(taker, 0, "one", "two", "new")
	s.must(taker.Trim(s.Context(), taken[0]))
	if _, err := old.Append(s.Context(), had[1], []byte("later")); !errors.Is(err, roomstore.ErrFenced) {
		s.Errorf("appending to a log that has been deleted gives %v", err)
	}
}

func (s suite) racing() {
	var after uint64
	for round := range 10 {
		var claims sync.WaitGroup
		won := make(chan uint64, 8)
		for host := range cap(won) {
			claims.Go(func() {
				number, err := s.log("a").Append(s.Context(), after, fmt.Append(nil, round, host))
				if err == nil {
					won <- number
				} else if !errors.Is(err, roomstore.ErrFenced) {
					s.Error(err)
				}
			})
		}
		claims.Wait()
		if len(won) != 1 {
			s.Fatalf("%d claims won in round %d", len(won), round)
		}
		after = <-won
	}
}

func (s suite) trimming() {
	a := s.log("a")
	s.add(s.log("b"), 0, "other")
	numbers := s.add(a, 0, "one", "two", "three")
	s.must(a.Trim(s.Context(), 0))
	s.want(a, 0, "one", "two", "three")
	s.must(s.log("a").Trim(s.Context(), numbers[1]))
	last := s.add(a, numbers[2], "four")
	s.want(a, 0, "three", "four")
	s.must(a.Trim(s.Context(), last[0]))
	s.must(a.Trim(s.Context(), last[0]))
	s.wantKeys("b")
	s.want(s.log("b"), 0, "other")
	s.add(a, 0, "anew")
	s.want(a, 0, "anew")
	s.must(a.Delete(s.Context()))
	s.must(a.Delete(s.Context()))
	s.wantKeys("b")
}

func (s suite) names() {
	names := []string{"a", "A", "a.b", "a b", "*", ">", "a.>", "..", "../a", `..\a`, "/", "con", "nul.txt", "lock", "a\nb", "\x00", "洞窟", "$JS.API"}
	for i, name := range names {
		s.add(s.log(name), 0, fmt.Sprint(i))
	}
	for i, name := range names {
		s.want(s.log(name), 0, fmt.Sprint(i))
	}
	s.wantKeys(names...)
}

func (s suite) largest() {
	large := string(bytes.Repeat([]byte("x"), roomstore.MaxEntry))
	s.add(s.log("a"), 0, large, "small")
	s.want(s.log("a"), 0, large, "small")
}

func (s suite) reopening() {
	numbers := s.add(s.log("a"), 0, "one")
	s.must((*s.store).Close())
	*s.store = s.open()
	s.add(s.log("a"), numbers[0], "two")
	s.want(s.log("a"), 0, "one", "two")
}

func (s suite) notes() {
	for _, note := range [][2]string{{"a", "1"}, {"b", "2"}, {"c", "3"}, {"a", "4"}} {
		s.must((*s.store).Announce(s.Context(), note[0], []byte(note[1])))
	}
	s.must((*s.store).Announce(s.Context(), "c", nil))
	notes, err := (*s.store).Notes(s.Context())
	s.must(err)
	byHost := map[string]roomstore.Note{}
	for _, n := range notes {
		byHost[n.Host] = n
	}
	a, b := byHost["a"], byHost["b"]
	if len(notes) != 2 || string(a.Data) != "4" || string(b.Data) != "2" || b.Written.IsZero() || a.Written.Before(b.Written) {
		s.Errorf("the notes are %v", notes)
	}
}
