// Package assetpaths mends the paths of files within maps, tilesets, atlases and bitmap fonts, and changes no other byte.
package assetpaths

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// MayName reports whether a file is of a kind that names others.
func MayName(name string) bool {
	return slices.Contains(strings.Fields(".tmx .tsx .tx .tmj .tsj .tj .json .world .tiled-project .ldtk .ldtkl .fnt .xml"), strings.ToLower(path.Ext(name)))
}

// Base returns the file at whose folder a file's paths start. That is itself, but for a level of LDtk's: those are in a folder
// that is named after their project.
func Base(name string) string {
	if strings.EqualFold(path.Ext(name), ".ldtkl") {
		return path.Dir(name) + ".ldtk"
	}
	return name
}

// Mentions reports whether a file's bytes may hold some text. XML and JSON can escape all but plain letters, so only those are sought.
func Mentions(data []byte, text string) bool {
	for _, word := range plainWord.FindAllString(text, -1) {
		wide := strings.Join(strings.Split(word, ""), "\x00")
		if !bytes.Contains(data, []byte(word)) && !bytes.Contains(data, []byte(wide)) {
			return false
		}
	}
	return true
}

var plainWord = regexp.MustCompile(`[A-Za-z0-9._-]+`)

// A syntax finds the strings that may be paths: the first submatch is the key, and the second the value with its quotes.
type syntax struct {
	pairs   *regexp.Regexp
	keys    []string
	unquote func(string) string
	quote   func(text, like string) string
}

const jsonString = `"(?:[^"\\]|\\.)*"`

var (
	// Any other string is matched too, so that the search never starts within one.
	jsonPairs  = regexp.MustCompile(`"([\w-]+)"\s*:\s*(` + jsonString + `|\[(?:\s*` + jsonString + `\s*,?)+\s*\])|` + jsonString)
	attributes = regexp.MustCompile(`\s(\w+)\s*=\s*("[^"]*"|'[^']*')`)
	quoted     = regexp.MustCompile(jsonString + `|'[^']*'`)
)

func jsonSyntax() syntax {
	return syntax{
		pairs: jsonPairs,
		keys: strings.Fields(`source template image value fileName objectTypesFile relPath externalRelPath bgRelPath __tilesetRelPath
			__value params related_multi_packs`),
		unquote: func(written string) (text string) {
			_ = json.Unmarshal([]byte(written), &text) // What does not read is no path.
			return text
		},
		quote: func(text, like string) string {
			written := tomldoc.Quote(text) // For a path, the two languages agree.
			if strings.Contains(like, `\/`) {
				return strings.ReplaceAll(written, "/", `\/`)
			}
			return written
		},
	}
}

// attributeSyntax is that of XML, or without escapes that of BMFont's text.
func attributeSyntax(escapes bool) syntax {
	unescape, escape := html.UnescapeString, html.EscapeString
	if !escapes {
		unescape, escape = strings.Clone, strings.Clone
	}
	return syntax{
		pairs: attributes, keys: []string{"source", "template", "value", "file", "default"},
		unquote: func(written string) string { return unescape(written[1 : len(written)-1]) },
		quote:   func(text, like string) string { return like[:1] + escape(text) + like[:1] },
	}
}

// Mend returns the content of the file name after some files have been renamed, of which it may be one. A string counts as a path
// if it is under a key that holds one and leads to a file that exists. If the file cannot be mended, Mend returns it as it is, and why.
func Mend(name string, data []byte, renamed map[string]string, exists func(string) bool) ([]byte, error) {
	if !MayName(name) {
		return data, nil
	}
	text, encoding, err := tomldoc.Decode(data)
	if err != nil || strings.Contains(text, "\x00") {
		return data, errors.New("it is not text in UTF-8 or UTF-16; save it again in its own tool")
	}
	s := attributeSyntax(strings.HasPrefix(strings.TrimSpace(text), "<"))
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		s = jsonSyntax()
	}
	base := Base(name)
	from, to := path.Dir(base), path.Dir(cmp.Or(renamed[base], base))
	mend := func(written string) string {
		old := s.unquote(written)
		file, err := codec.JoinPath(from, old)
		if err != nil || old == "" || !exists(file) {
			return written
		}
		if now := codec.RespellPath(old, to, cmp.Or(renamed[file], file)); now != old {
			return s.quote(now, written)
		}
		return written
	}
	var b strings.Builder
	at := 0
	for _, m := range s.pairs.FindAllStringSubmatchIndex(text, -1) {
		if m[2] < 0 || !slices.Contains(s.keys, text[m[2]:m[3]]) {
			continue
		}
		value := text[m[4]:m[5]]
		if value[0] == '[' {
			value = quoted.ReplaceAllStringFunc(value, mend)
		} else {
			value = mend(value)
		}
		b.WriteString(text[at:m[4]] + value)
		at = m[5]
	}
	return encoding.Encode(b.String() + text[at:]), nil
}
