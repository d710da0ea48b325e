package tomldoc

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// The limits on one file.
const (
	MaxSize  = 64 << 20 // bytes
	MaxDepth = 256      // levels of tables and arrays
)

// Doc is a parsed file.
type Doc struct {
	// Name is the file's name as faults show it.
	Name string
	// Text is the file in UTF-8, without a byte-order mark, line ends untouched.
	Text string
	// Encoding turns Text back into the file's bytes.
	Encoding Encoding
	// Root is the top-level table.
	Root *Node
	// Headers lists the tables that have a [header] or [[header]], in file order.
	// A header's section runs up to the next one.
	Headers []*Node

	indexLines sync.Once
	lineStarts []int32
}

// Position returns the line and column of an offset, both from 1. Columns count characters.
func (d *Doc) Position(offset int32) (line, column int) {
	d.indexLines.Do(func() {
		d.lineStarts = []int32{0}
		for at := 0; ; {
			i := strings.IndexByte(d.Text[at:], '\n')
			if i < 0 {
				return
			}
			at += i + 1
			d.lineStarts = append(d.lineStarts, int32(at))
		}
	})
	offset = min(max(offset, 0), int32(len(d.Text)))
	line = sort.Search(len(d.lineStarts), func(i int) bool { return d.lineStarts[i] > offset })
	return line, utf8.RuneCountInString(d.Text[d.lineStarts[line-1]:offset]) + 1
}

// Faultf returns a fault at an offset of the document.
func (d *Doc) Faultf(offset int32, format string, args ...any) Fault {
	line, column := d.Position(offset)
	return Fault{File: d.Name, Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
}

// ReadFile reads a file for [Parse], which refuses it if it is too large: no more
// than one byte past MaxSize is read.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }() // nothing was written
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errors.New("it is a folder")}
	}
	data := make([]byte, min(max(info.Size(), 0), MaxSize)+1)
	n, err := io.ReadFull(f, data)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return data[:n], nil
	}
	if err != nil {
		return nil, err
	}
	// There is more in a pipe, or in a file that grew.
	rest, err := io.ReadAll(io.LimitReader(f, int64(MaxSize+1-n)))
	return append(data, rest...), err //nolint:makezero // data was read into.
}
