package codec

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"reflect"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/shape"
)

// File names a file of a project. A struct whose only field is a File is a prefab.Ref, and one whose
// second field is a pointer is a prefab.Asset. Package shape knows it by its tag.
type File struct {
	Name string `trellis:"file"` // from the project's root, as [fs.ValidPath] wants it; empty for none
	In   Files  // nil for the game's own files
}

// Files is the project in which a [Decoder] finds what a value names.
type Files interface {
	// Prefab returns the scene or prefab of that name, if it exists.
	Prefab(name string) (File, error)
	// Asset returns the file of that name and its content, a pointer to a t.
	Asset(t reflect.Type, name string) (File, reflect.Value, error)
}

// FileOf returns the file within v, an addressable prefab.Ref or prefab.Asset.
func FileOf(v reflect.Value) *File {
	file, _ := reflect.TypeAssert[*File](shape.Exposed(v.Field(0)).Addr())
	return file
}

// JoinPath returns the name, from the project's root, of a path written in a file of the folder dir.
func JoinPath(dir, written string) (string, error) {
	if strings.ContainsFunc(written, unicode.IsControl) {
		return "", fmt.Errorf(`the path %q holds a control character, as "\t" or "\n" give between double quotes; write "/" for "\"`, written)
	}
	name := strings.ReplaceAll(written, `\`, "/")
	if len(name) > 2 && name[1:3] == ":/" {
		return "", fmt.Errorf("the path %q names a drive; move the file into the project and write its path from there", written)
	}
	if strings.HasPrefix(name, "/") {
		name, dir = strings.TrimLeft(name, "/"), "."
	}
	switch name = path.Join(dir, name); {
	case name == ".." || strings.HasPrefix(name, "../"):
		return "", fmt.Errorf("the path %q leaves the project's root; move the file into the project", written)
	case name == "." || !fs.ValidPath(name):
		return "", errors.New("the path names no file; write a file's name")
	}
	return name, nil
}

// RespellPath returns how a file in the folder dir writes name, in the manner of another path: from the root if that is,
// and just as that is written if it leads there.
func RespellPath(written, dir, name string) string {
	switch same, _ := JoinPath(dir, written); { // A path that is refused is not the same.
	case same == name:
		return written
	case strings.HasPrefix(written, "/") || strings.HasPrefix(written, `\`):
		return "/" + name
	}
	return RelativePath(dir, name)
}

// RelativePath returns how a file in the folder dir writes name. Both are given from the project's root.
func RelativePath(dir, name string) string {
	up := ""
	for dir = path.Clean(dir); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if rest, ok := strings.CutPrefix(name, dir+"/"); ok {
			return up + rest
		}
		up += "../"
	}
	return up + name
}
