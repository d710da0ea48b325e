package build

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Every Go program holds a table from each place in its code to a file and a line, which only stack traces read. In a
// browser's download that is a tenth of the whole, with the inlined calls. So a library's functions lose theirs: the runtime then names the
// function, and writes "?:0" for its place. The layout is that of runtime/symtab.go, whose magic number changes with it.

const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08" // with the sizes of an instruction and a pointer in wasm

	// Offsets in the header.
	headerFuncCount, headerNames, headerUnits, headerValues, headerFuncs = 8, 32, 40, 56, 64
	// Offsets in a function's record. Each of stack, file and line, and each of its extras, locates a list of values.
	funcName, funcStack, funcFile, funcLine, funcExtraCount, funcStartLine, funcExtras = 4, 16, 20, 24, 28, 36, 44
)

// funcTable is the memory from the table's header on. It gives zeros once a read has failed.
type funcTable struct {
	data   []byte
	failed bool
}

func (t *funcTable) from(at int) []byte {
	if at < 0 || at > len(t.data)-4 {
		t.failed = true
		return make([]byte, 4)
	}
	return t.data[at:]
}

func (t *funcTable) word(at int) int { return int(binary.LittleEndian.Uint32(t.from(at))) }

// values returns a list: pairs of varints, up to a zero that is not the first.
func (t *funcTable) values(offset int) []byte {
	list := t.from(t.word(headerValues) + offset)
	r := wasmReader{rest: list}
	for first := true; !r.failed && (r.number() != 0 || first); first = false {
		r.number()
	}
	t.failed = t.failed || r.failed
	return list[:len(list)-len(r.rest)]
}

// dropLines zeroes the files, lines and inlined calls of the functions whose names start with none of the prefixes. It changes nothing in
// memory that holds no table which it understands.
func dropLines(memory []byte, prefixes []string) {
	for at := 0; ; at++ {
		next := bytes.Index(memory[at:], []byte(tableMagic))
		if next < 0 {
			return
		}
		at += next
		t := funcTable{data: memory[at:]}
		if unused := t.lineData(prefixes); !t.failed {
			for _, part := range unused {
				clear(part)
			}
			t.trimNames()
		}
	}
}

// lineData returns the bytes that only the lines of the other functions need. Functions share equal lists.
func (t *funcTable) lineData(prefixes []string) (unused [][]byte) {
	needed, sawMain := map[int]bool{0: true}, false // by the offset of a list, of which 0 is none
	funcs, records, stripped := t.word(headerFuncs), []int{}, map[int]bool{}
	for i := 0; i < t.word(headerFuncCount) && !t.failed; i++ {
		f := funcs + t.word(funcs+8*i+4)
		name, _, _ := bytes.Cut(t.from(t.word(headerNames)+t.word(f+funcName)), []byte{0})
		sawMain = sawMain || string(name) == "runtime.main"
		keep := slices.ContainsFunc(prefixes, func(prefix string) bool { return bytes.HasPrefix(name, []byte(prefix)) })
		records, stripped[f] = append(records, f), !keep
		needed[t.word(f+funcStack)] = true
		for extra := 0; extra < t.word(f+funcExtraCount) && !t.failed; extra++ {
			at := f + funcExtras + 4*extra
			drop := !keep && extra == inlineList && t.hasPlainInlines(f)
			needed[t.word(at)] = needed[t.word(at)] || !drop
			if drop {
				unused = append(unused, t.from(at)[:4])
			}
		}
		for _, field := range []int{funcFile, funcLine} {
			needed[t.word(f+field)] = needed[t.word(f+field)] || keep
		}
		if !keep {
			unused = append(unused, t.from(f + funcFile)[:4], t.from(f + funcLine)[:4], t.from(f + funcStartLine)[:4])
		}
	}
	t.failed = t.failed || !sawMain
	if !t.failed {
		unused = append(unused, t.inlineTrees(records, stripped)...)
	}
	for offset, is := range needed {
		if !is && !t.failed {
			unused = append(unused, t.values(offset))
		}
	}
	return unused
}
