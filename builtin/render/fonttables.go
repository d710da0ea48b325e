//go:build !trellis_notext && !trellis_nofonts

package render

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/go-text/typesetting/font/opentype"

	"github.com/trellis/trellis/builtin/internal/assetfile"
)

// openTables returns the loader of a file's first font, whose tables are all there and within the game's limit.
func openTables(fsys fs.FS, file []byte) (*opentype.Loader, error) {
	source := &fontFile{Reader: bytes.NewReader(file), budget: 2 * len(file)}
	loaders, err := opentype.NewLoaders(source)
	if err != nil || len(loaders) == 0 {
		return nil, errors.New("not a TrueType or OpenType font, nor one of BMFont's")
	}
	if err := checkDirectory(fsys, file, source.first); err != nil {
		return nil, err
	}
	// The parser goes on without most tables that it cannot read, and the font would then draw nothing or the wrong thing.
	for _, tag := range loaders[0].Tables() {
		if _, err := loaders[0].RawTable(tag); err != nil {
			return nil, errCutTable(tag.String())
		}
	}
	return loaders[0], nil
}

// checkDirectory goes through a directory that the library has read. That would allocate whatever size a table claims.
func checkDirectory(fsys fs.FS, file []byte, at int64) error {
	// The places of the count and the first entry; and within an entry those of its offset, its stored size and its full size.
	count, first, entrySize, offset, stored, full := 4, 12, 16, 8, 12, 12
	directory := file[at:]
	if bytes.HasPrefix(directory, []byte("wOFF")) {
		count, first, entrySize, offset, stored, full = 12, 44, 20, 4, 8, 12
	}
	var size int64
	for i := range int(binary.BigEndian.Uint16(directory[count:])) {
		entry := directory[first+i*entrySize:]
		number := func(at int) int64 { return int64(binary.BigEndian.Uint32(entry[at:])) }
		if number(stored) > 0 && number(offset)+number(stored) > int64(len(file)) {
			return errCutTable(string(entry[:4]))
		}
		size += max(number(stored), number(full))
	}
	return assetfile.CheckSize(fsys, "the font, with its tables unpacked,", size)
}

func errCutTable(tag string) error {
	return fmt.Errorf("the font is cut short: its %q table is not all there", tag)
}

// fontFile is a file as the library reads it: directories with Seek and Read, and tables with ReadAt.
type fontFile struct {
	*bytes.Reader
	first  int64 // where the first font's directory is
	budget int   // of bytes for Read. A collection may name one large directory thousands of times, and each is kept.
}

func (f *fontFile) Seek(offset int64, whence int) (int64, error) {
	if f.first == 0 {
		f.first = offset
	}
	return f.Reader.Seek(offset, whence)
}

func (f *fontFile) Read(p []byte) (int, error) {
	f.budget -= len(p)
	if f.budget < 0 {
		return 0, io.ErrUnexpectedEOF
	}
	return f.Reader.Read(p)
}

// ReadAt lets an empty table stand at the very end of a file, where a bytes.Reader fails.
func (f *fontFile) ReadAt(p []byte, at int64) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	return f.Reader.ReadAt(p, at)
}
