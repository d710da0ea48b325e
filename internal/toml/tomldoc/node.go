// Package tomldoc reads TOML into an ordered tree that remembers where each key
// and value was written, and writes values back as TOML text.
//
// It is the only user of go-toml's parser. That parser checks syntax alone, so
// duplicate keys, overflow and the limits are checked here.
package tomldoc

import (
	"iter"
	"math"
)

// Kind is the type of a TOML value.
type Kind uint8

// The kinds of value. Time covers dates, times and both together. Null is never read from TOML:
// it stands for a nil pointer or a dead entity, which JSON can spell.
const (
	Table Kind = iota
	Array
	String
	Integer
	Float
	Bool
	Time
	Null
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{"a table", "an array", "a string", "an integer", "a number", "a boolean", "a date or time", "null"}[k]
}

// Form is how a value was spelled.
type Form uint8

// The spellings. Scalars are always Inline.
const (
	Inline   Form = iota // after "=", or inside brackets or braces
	Header               // [table], one [[element]], the array of such elements, or the root
	Dotted               // a table that exists through keys such as a.b = 1
	Implicit             // a table that exists only through a longer header such as [a.b]
)

// Node is one value of a document. Offsets count bytes of [Doc.Text].
type Node struct {
	// Key is the value's key in its table. It is empty in an array.
	Key string
	// Text is a String's content, and the source text of any other scalar.
	Text string
	// First is the first member of a table or array, and Next the following
	// member of the one that holds this node, in the order first written.
	First, Next *Node
	// Len is the number of members.
	Len int32
	// KeyStart and KeyEnd span the key, with its quotes, where it was first
	// written or in its own header. In an inline array both equal Start.
	KeyStart, KeyEnd int32
	// Start and End span an Inline value, or the brackets of a Header (the first
	// one, for an array). For Dotted and Implicit tables they span the key.
	Start, End int32
	// PairStart is where the whole, possibly dotted, key before an Inline
	// value's "=" starts. Otherwise it equals Start.
	PairStart int32
	Kind      Kind
	Form      Form

	bits uint64
	last *Node
}

// Int returns an Integer's value.
func (n *Node) Int() int64 { return int64(n.bits) }

// Float returns the value of a Float or an Integer.
func (n *Node) Float() float64 {
	if n.Kind == Integer {
		return float64(n.Int())
	}
	return math.Float64frombits(n.bits)
}

// Bool returns a Bool's value.
func (n *Node) Bool() bool { return n.bits != 0 }

// IsNumber reports whether n is an Integer or a Float.
func (n *Node) IsNumber() bool { return n.Kind == Integer || n.Kind == Float }

// All yields the members of a table or array in order. A nil node has none.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for m := n.First; m != nil && yield(m); m = m.Next {
		}
	}
}

// Get returns the member of a table with exactly this key, or nil. It scans the
// table. A nil node has no members.
func (n *Node) Get(key string) *Node {
	if n == nil || n.Kind != Table {
		return nil
	}
	for m := n.First; m != nil; m = m.Next {
		if m.Key == key {
			return m
		}
	}
	return nil
}

// Put adds a copy of value as the last member of the table n, without checking its key.
func (n *Node) Put(key string, value *Node) {
	m := *value
	m.Key, m.Next = key, nil
	n.Append(&m)
}

// Append adds m as the last member of n, without checking its key.
func (n *Node) Append(m *Node) {
	if n.last == nil {
		n.First = m
	} else {
		n.last.Next = m
	}
	n.last = m
	n.Len++
}
