// Package textedit edits one line of text by the characters that a reader sees: an accented letter or a flag is one.
package textedit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/graphemes"
)

// Line is a text with a selection between two byte offsets. Offsets that do not fit the text are repaired on use.
type Line struct {
	Text          string
	Caret, Anchor int
	// Buffer, if it is set and kept from one edit to the next, lets typing at the end go on without copying the text.
	Buffer *strings.Builder
}

// boundaries returns the offsets between characters, both ends included.
func boundaries(text string) []int {
	var s graphemes.Splitter
	offsets := s.Bounds([]rune(text))
	at, runes := 0, 0
	for i, bound := range offsets {
		for ; runes < bound; runes++ {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		}
		offsets[i] = at
	}
	return offsets
}

func (l *Line) clampOffset(offset int) int {
	offset = min(max(offset, 0), len(l.Text))
	for offset > 0 && offset < len(l.Text) && !utf8.RuneStart(l.Text[offset]) {
		offset--
	}
	return offset
}

// Selection returns the selected bytes' bounds, which are equal if there are none.
func (l *Line) Selection() (from, to int) {
	return l.clampOffset(min(l.Caret, l.Anchor)), l.clampOffset(max(l.Caret, l.Anchor))
}

// MoveTo puts the caret at an offset, and drops the selection unless it is to be extended.
func (l *Line) MoveTo(offset int, extend bool) {
	l.Caret = l.clampOffset(offset)
	if !extend {
		l.Anchor = l.Caret
	}
}

// Move steps the caret by a character or a word. Out of a selection, it steps to that end of it.
func (l *Line) Move(forward, word, extend bool) {
	switch from, to := l.Selection(); {
	case from == to || extend || word:
		l.MoveTo(l.nextBoundary(forward, word), extend)
	case forward:
		l.MoveTo(to, false)
	default:
		l.MoveTo(from, false)
	}
}

func (l *Line) nextBoundary(forward, word bool) int {
	offsets := boundaries(l.Text)
	i, _ := slices.BinarySearch(offsets, l.clampOffset(l.Caret))
	for inWord := false; forward && i < len(offsets)-1 || !forward && i > 0; {
		next := i - 1
		if forward {
			next = i + 1
		}
		r, _ := utf8.DecodeRuneInString(l.Text[offsets[min(i, next)]:])
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if inWord && !letter {
			break
		}
		i, inWord = next, letter
		if !word {
			break
		}
	}
	return offsets[i]
}

// Delete removes the selection, or else the character or word beside the caret.
func (l *Line) Delete(forward, word bool) {
	if from, to := l.Selection(); from == to {
		l.Anchor = l.nextBoundary(forward, word)
	}
	l.Insert("", 0)
}

// Insert types text over the selection. It leaves out control characters, and what would take the line past limit
// characters if limit is not 0.
func (l *Line) Insert(text string, limit int) {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, text)
	from, to := l.Selection()
	before, after := l.Text[:from], l.Text[to:]
	if limit > 0 && len(before)+len(text)+len(after) > limit { // A character is a byte at least, so a short line needs no count.
		if excess := len(boundaries(before+text+after)) - 1 - limit; excess > 0 {
			offsets := boundaries(text)
			text = text[:offsets[max(len(offsets)-1-excess, 0)]]
		}
	}
	if l.Buffer == nil || after != "" {
		l.Text = before + text + after
	} else {
		if l.Buffer.String() != before {
			l.Buffer.Reset()
			l.Buffer.WriteString(before)
		}
		l.Buffer.WriteString(text)
		l.Text = l.Buffer.String()
	}
	l.MoveTo(from+len(text), false)
}
