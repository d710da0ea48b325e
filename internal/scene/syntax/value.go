package syntax

import (
	"errors"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Member returns what a table has under a key: in that exact spelling, or else in the first other. t may be nil.
func Member(t *tomldoc.Node, key string) *tomldoc.Node { return MemberIf(t, key, nil) }

// MemberIf is [Member] among the values that fit. A nil fits takes any.
func MemberIf(t *tomldoc.Node, key string, fits func(*tomldoc.Node) bool) *tomldoc.Node {
	var loose *tomldoc.Node
	for m := range t.All() {
		switch {
		case t.Kind != tomldoc.Table || fits != nil && !fits(m):
		case m.Key == key:
			return m
		case loose == nil && names.Equal(m.Key, key):
			loose = m
		}
	}
	return loose
}

// IsTable reports whether n, which may be nil, is a table.
func IsTable(n *tomldoc.Node) bool { return n != nil && n.Kind == tomldoc.Table }

// List returns the values of a key that takes several strings, where one alone needs no brackets. It fails for anything else.
func List(n *tomldoc.Node) ([]*tomldoc.Node, bool) {
	switch {
	case n != nil && n.Kind == tomldoc.String:
		return []*tomldoc.Node{n}, true
	case n != nil && n.Kind == tomldoc.Array:
		return slices.AppendSeq(make([]*tomldoc.Node, 0, n.Len), n.All()), true
	}
	return nil, false
}

// Text returns a string's content, and nothing for any other value or for nil.
func Text(n *tomldoc.Node) string {
	if n == nil || n.Kind != tomldoc.String {
		return ""
	}
	return n.Text
}

// Texts returns the [Text] of each value of a [List].
func Texts(n *tomldoc.Node) (texts []string) {
	values, _ := List(n)
	for _, value := range values {
		texts = append(texts, Text(value))
	}
	return texts
}

// Writable says why a value would not come back from a file. The error continues a sentence about the value.
func Writable(n *tomldoc.Node) error {
	switch {
	case n.Kind == tomldoc.Null:
		return errors.New("holds a nil, or something else that a file cannot")
	case n.Kind == tomldoc.Float && math.IsNaN(n.Float()):
		return errors.New("holds NaN, which a file may not")
	case !utf8.ValidString(n.Text) || !utf8.ValidString(n.Key):
		return errors.New("holds text that is not UTF-8")
	}
	for m := range n.All() {
		if err := Writable(m); err != nil {
			return err
		}
	}
	return nil
}
