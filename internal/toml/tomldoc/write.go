package tomldoc

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Quote returns s as a one-line TOML string that reads back as s. TOML cannot
// hold bytes that are not UTF-8: each becomes U+FFFD.
func Quote(s string) string {
	var b strings.Builder
	b.Grow(len(s) + 2)
	b.WriteByte('"')
	for _, r := range s {
		switch i := strings.IndexRune("\"\\\b\t\n\f\r", r); {
		case i >= 0:
			b.WriteByte('\\')
			b.WriteByte(`"\btnfr`[i])
		case unicode.IsControl(r), r == '\uFEFF', r == '\u2028', r == '\u2029':
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteByte('"')
	return b.String()
}

// Key returns the parts as one dotted TOML key, each quoted only if it must be.
func Key(parts ...string) string {
	written := make([]string, len(parts))
	for i, part := range parts {
		written[i] = part
		if part == "" || strings.ContainsFunc(part, needsQuotes) {
			written[i] = Quote(part)
		}
	}
	return strings.Join(written, ".")
}

func needsQuotes(r rune) bool {
	return r != '-' && r != '_' && (r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r))
}

// FormatFloat returns the shortest TOML number that reads back with the bits of f,
// as a float of bitSize 32 or 64. Whole numbers are written as integers.
func FormatFloat(f float64, bitSize int) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case f == 0 && math.Signbit(f):
		return "-0.0"
	case f == 0, size >= 1e-5 && size < 1e15:
		return strconv.FormatFloat(f, 'f', -1, bitSize)
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, bitSize), "e")
	power, _ := strconv.Atoi(exponent) // always a number
	return digits + "e" + strconv.Itoa(power)
}

// NewString returns a String that belongs to no document.
func NewString(s string) *Node { return &Node{Kind: String, Text: s} }

// NewStrings returns an Array of Strings that belongs to no document.
func NewStrings(texts []string) *Node {
	array := &Node{Kind: Array}
	for _, text := range texts {
		array.Append(NewString(text))
	}
	return array
}

// NewInteger returns an Integer that belongs to no document.
func NewInteger(i int64) *Node {
	return &Node{Kind: Integer, Text: strconv.FormatInt(i, 10), bits: uint64(i)}
}

// NewFloat returns a Float that belongs to no document, spelled by [FormatFloat].
func NewFloat(f float64, bitSize int) *Node {
	return &Node{Kind: Float, Text: FormatFloat(f, bitSize), bits: math.Float64bits(f)}
}

// NewBool returns a Bool that belongs to no document.
func NewBool(v bool) *Node {
	if v {
		return &Node{Kind: Bool, Text: "true", bits: 1}
	}
	return &Node{Kind: Bool, Text: "false"}
}

// NewNull returns a Null.
func NewNull() *Node { return &Node{Kind: Null, Text: `""`} }

// String returns the value as TOML text on one line. A Null is written as "".
func (n *Node) String() string { return string(n.appendInline(nil)) }

func (n *Node) appendInline(text []byte) []byte {
	opening, closing := "[", "]"
	switch {
	case n.Kind == String:
		return append(text, Quote(n.Text)...)
	case n.Kind == Table && n.First == nil:
		return append(text, "{}"...)
	case n.Kind == Table:
		opening, closing = "{ ", " }"
	case n.Kind != Array:
		return append(text, n.Text...)
	}
	text = append(text, opening...)
	for m := range n.All() {
		if n.Kind == Table {
			text = append(append(text, Key(m.Key)...), " = "...)
		}
		text = m.appendInline(text)
		if m.Next != nil {
			text = append(text, ", "...)
		}
	}
	return append(text, closing...)
}
