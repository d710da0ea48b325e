package inspect

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
)

// goSources yields the Go files in the project's folder, with their text.
func (ed *Editor) goSources(yield func(name string, text []byte) bool) {
	if ed.Dir == "" {
		return
	}
	for _, name := range list(os.DirFS(ed.Dir)) {
		if path.Ext(name) != ".go" {
			continue
		}
		if text, err := os.ReadFile(ed.onDisk(name)); err == nil && !yield(name, text) {
			return
		}
	}
}

// goNotes tells of the lines of Go that name a file, or a folder or anything in it.
func (ed *Editor) goNotes(old string, isFolder bool) (notes []string) {
	pattern := `(^|[^\w-])` + regexp.QuoteMeta(old)
	if isFolder {
		pattern += "[/\"\x60]"
	}
	names := regexp.MustCompile(pattern)
	for name, text := range ed.goSources {
		for i, line := range bytes.Split(text, []byte("\n")) {
			if bytes.Contains(line, []byte(old)) && names.Match(line) {
				notes = append(notes, fmt.Sprintf("%s:%d names %s; Go source is not mended", name, i+1, old))
			}
		}
	}
	return notes
}

var embedLine = regexp.MustCompile(`(?m)^//go:embed +(.*)`)

// EmbedNotes tells if the game embeds files, and none of its //go:embed lines covers one.
func (ed *Editor) EmbedNotes(file string) (notes []string) {
	for name, text := range ed.goSources {
		for _, line := range embedLine.FindAllSubmatch(text, -1) {
			notes = []string{fmt.Sprintf("the //go:embed line of %s does not cover %s, so a built game will lack it", name, file)}
			for pattern := range strings.FieldsSeq(string(line[1])) {
				if embeds(path.Dir(name), pattern, file) {
					return nil
				}
			}
		}
	}
	return notes
}

// embeds reports whether a pattern of a //go:embed line in a folder covers a file.
func embeds(dir, pattern, file string) bool {
	pattern, all := strings.CutPrefix(strings.Trim(pattern, "\"\x60"), "all:")
	for above := file; above != "."; above = path.Dir(above) {
		if covers, _ := path.Match(path.Join(dir, pattern), above); covers { // The compiler refuses a bad pattern.
			return all || !strings.Contains(file[len(above):], "/_")
		}
	}
	return false
}
