// Package graphemes finds the characters that a reader sees. An accented letter, a flag or a family is one, of several runes.
package graphemes

import "github.com/go-text/typesetting/segmenter"

const joiner = '\u200d'

// Splitter keeps its buffers from one text to the next. The zero value is ready.
type Splitter struct {
	segmenter segmenter.Segmenter
	bounds    []int
}

// Bounds returns the indexes between the text's characters, both ends included. They are valid until the next call.
func (s *Splitter) Bounds(text []rune) []int {
	s.segmenter.Init(text)
	s.bounds = append(s.bounds[:0], 0)
	for it := s.segmenter.GraphemeIterator(); it.Next(); {
		g := it.Grapheme()
		s.bounds = append(s.bounds, g.Offset+len(g.Text))
	}
	// The segmenter overlooks an emoji that directly follows another, and so cuts it after its joiner.
	// It is right about the start of a text, so each cut after a joiner is put to it again, with nothing before.
	kept, before := s.bounds[:1], 0
	for _, cut := range s.bounds[1:] {
		if cut == len(text) || text[cut-1] != joiner || s.cutsBeforeLast(text[before:cut+1]) {
			kept = append(kept, cut)
		}
		before = cut
	}
	return kept
}

// cutsBeforeLast reports whether a character and one more rune are two characters.
func (s *Splitter) cutsBeforeLast(text []rune) bool {
	s.segmenter.Init(text)
	it := s.segmenter.GraphemeIterator()
	return it.Next() && len(it.Grapheme().Text) < len(text)
}
