package render_test

import (
	"bytes"
	"encoding/binary"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/trellis/trellis/builtin/render"
)

// collect returns a collection that lists one font some times.
func collect(font []byte, times int) []byte {
	be, start := binary.BigEndian, uint32(12+4*times)
	file := be.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(times))
	for range times {
		file = be.AppendUint32(file, start)
	}
	file = append(file, font...)
	for i := range int(be.Uint16(font[4:])) {
		offset := file[int(start)+12+16*i+8:]
		be.PutUint32(offset, be.Uint32(offset)+start)
	}
	return file
}

func TestAFontsTablesAreNotAllocatedAsTheyClaim(t *testing.T) {
	long := bytes.Clone(gomono.TTF)
	binary.BigEndian.PutUint32(long[12+12:], 400<<20)
	woff := "wOFF\x00\x01\x00\x00....\x00\x01" + strings.Repeat(".", 30) + "glyf\x00\x00\x00\x40\x00\x00\x00\x02\x40\x00\x00\x00....\x78\x9c"
	directory := append([]byte("OTTO\x10\x00......"), make([]byte, 16<<12)...)
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"a long table":        {long, `the font is cut short: its "OS/2" table is not all there`},
		"one in a collection": {collect(long, 2), `the font is cut short: its "OS/2" table is not all there`},
		"a packed table":      {[]byte(woff), "the font, with its tables unpacked, takes 1024 MiB, and the limit is 512 MiB"},
		"many directories":    {collect(directory, 2000), "not a TrueType or OpenType font"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := new(render.Font).LoadAsset(fstest.MapFS{"f": {Data: c.file}}, "f")
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.HasPrefix(err.Error(), c.want) || used > 64 {
			t.Errorf("%s: got %v after %d MiB, want %s", name, err, used, c.want)
		}
	}
	if err := new(render.Font).LoadAsset(fstest.MapFS{"f": {Data: collect(gomono.TTF, 3)}}, "f"); err != nil {
		t.Errorf("a sound collection: %v", err)
	}
}
