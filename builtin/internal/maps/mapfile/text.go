package mapfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 64 << 20

// Text returns a file as UTF-8, unless it is in a charset that only its content tells. kind is what it is to be, and smaller is
// advice for one that is too large.
func (r *Reader) Text(name, kind, smaller string) ([]byte, error) {
	if info, err := fs.Stat(r.FS, name); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s:1:1: the file is larger than 64 MiB; %s", name, smaller)
	}
	data, err := fs.ReadFile(r.FS, name)
	if err != nil {
		return nil, err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s:1:1: %w; save it as UTF-8", name, err)
	case len(bytes.TrimSpace(data)) == 0:
		return nil, fmt.Errorf("%s:1:1: the file is empty; save the %s again from %s", name, kind, r.Editor)
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, fmt.Errorf("%s:1:1: the file is only a Git LFS pointer; run git lfs pull", name)
	}
	return data, nil
}

// Place spells an offset in a file's text as "file:line:column".
func Place(name string, data []byte, offset int64) string {
	before := data[:min(max(offset, 0), int64(len(data)))]
	return fmt.Sprintf("%s:%d:%d", name, bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}

// DecodeJSON is json.Unmarshal with an error that says where in a file the fault is.
func DecodeJSON[T any](name string, data []byte, into *T) error {
	if !utf8.Valid(data) { // The decoder would put in other characters without a word.
		first := 0
		for c, size := utf8.DecodeRune(data); c != utf8.RuneError || size > 1; c, size = utf8.DecodeRune(data[first:]) {
			first += size
		}
		return fmt.Errorf("%s: the text is not UTF-8; save it as that", Place(name, data, int64(first)))
	}
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		cause := syntax.Error()
		if strings.HasPrefix(cause, "unexpected end") {
			cause = "it is cut short"
		}
		return fmt.Errorf("%s: the file is not well-formed JSON: %s", Place(name, data, syntax.Offset-1), cause)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: %s holds a JSON %.40s; it must be %s",
			Place(name, data, wrong.Offset-1), cmp.Or(wrong.Field, "the file"), wrong.Value, describe(wrong.Type))
	}
	return err
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float64:
		return "a number"
	}
	return "a whole number that fits in 32 bits"
}
