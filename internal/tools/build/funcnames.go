package build

import "bytes"

// The table spells out each function's type arguments, though the runtime shows them only as "[...]". It also names the functions
// that were inlined, which nothing reads once their trees are gone.

// trimNames shortens the names in place, and zeroes those whose offset is in no word after the lists of values.
func (t *funcTable) trimNames() {
	names, rest := t.from(t.word(headerNames)), t.from(t.word(headerFuncs))
	size := t.word(headerUnits) - t.word(headerNames)
	if t.failed || size < 0 || size > len(names) {
		return
	}
	located := make([]bool, size)
	for words, at := (funcTable{data: rest}), 0; at+4 <= len(rest); at += 4 {
		if offset := words.word(at); offset < size {
			located[offset] = true
		}
	}
	at := 0
	for name := range bytes.SplitSeq(names[:size:size], []byte{0}) {
		const elided = "[..."
		first, last := bytes.IndexByte(name, '['), bytes.LastIndexByte(name, ']')
		switch {
		case len(name) > 0 && !located[at]:
			clear(name)
		case first >= 0 && last-first > len(elided):
			end := first + copy(name[first:], elided)
			clear(name[end+copy(name[end:], name[last:]):])
		}
		at += len(name) + 1
	}
}
