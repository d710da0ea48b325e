package build

import (
	"encoding/binary"
	"strings"
	"testing"
)

func TestNamesLoseTheirTypeArgumentsOrGoIfNothingLocatesThem(t *testing.T) {
	const start = 72
	names := []string{"runtime.main", "slices.Sort[go.shape.[]int].func1", "inlined", "ect.(*Of[T]).Get", "kept"}
	table, records := new([start]byte)[:], []byte{}
	for _, name := range names {
		if name != "inlined" {
			records = binary.LittleEndian.AppendUint32(records, uint32(len(table)-start))
		}
		table = append(append(table, name...), 0)
	}
	for field, offset := range map[int]int{headerNames: start, headerUnits: len(table), headerFuncs: len(table)} {
		binary.LittleEndian.PutUint32(table[field:], uint32(offset))
	}
	table = append(table, records...)
	(&funcTable{data: table}).trimNames()

	at := start
	for i, want := range []string{"runtime.main", "slices.Sort[...].func1", "", "ect.(*Of[T]).Get", "kept"} {
		if got := strings.TrimRight(string(table[at:][:len(names[i])]), "\x00"); got != want {
			t.Errorf("%s became %q, want %q", names[i], got, want)
		}
		at += len(names[i]) + 1
	}
}
