package survey

import (
	"bytes"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/names"
)

// Part is a part of Trellis that the build tag trellis_noPART leaves out.
type Part string

// The parts.
const (
	CLI       Part = "cli"     // the command line, with the inspector and hot reload
	TLS       Part = "tls"     // the type of netplay.WebSocket's field; a browser does its own TLS
	Methods   Part = "methods" // those that nothing calls, and no file or string names
	Lines     Part = "lines"   // the files and lines of libraries in a stack trace, which are cut from the linked program
	Text      Part = "text"
	Fonts     Part = "fonts"     // those other than the built-in one, and the engine that shapes text
	Languages Part = "languages" // go-i18n, whose templates keep every method
	Extras    Part = "extras"    // the components of extras
	Lobby     Part = "lobby"     // hosting, joining and leaving from Go
	Classes   Part = "classes"   // spawning a map's objects by theirs
	Predict   Part = "predict"   // rollback
	Settings  Part = "settings"  // their files
	Vorbis    Part = "vorbis"
	JPEG      Part = "jpeg"
	GIF       Part = "gif"
	BMP       Part = "bmp"
	WebP      Part = "webp"
	Zstd      Part = "zstd"
	Charsets  Part = "charsets" // those other than Unicode, in Tiled's files
	MP3       Part = "mp3"
	FLAC      Part = "flac"
	BMFont    Part = "bmfont"
	Aseprite  Part = "aseprite"
	Atlas     Part = "atlas"
	TiledJSON Part = "tiledjson" // with Tiled's worlds and projects
	LDtk      Part = "ldtk"
	Grids     Part = "grids" // maps that are not orthogonal
)

// extras are the components that builtin/extras.go and ui/extras.go define.
const extras = `checkbox textfield dropdown richtext listview tooltip hover follow draggable
	droptarget dragarea visibilitybutton tab setting keybinder keyprompt
	rotatetowards shake trail light material navigator netpanel`

// Parts returns every part.
func Parts() []Part {
	return []Part{
		CLI, TLS, Methods, Lines, Text, Fonts, Languages, Extras, Predict, Lobby, Settings,
		Vorbis, MP3, FLAC, JPEG, GIF, BMP, WebP, Aseprite, Atlas, BMFont, Zstd, Charsets, TiledJSON, LDtk, Grids, Classes,
	}
}

// Needs is what a game may use. When in doubt a thing is in it, which costs only size.
type Needs struct {
	Parts map[Part]bool
	// Methods holds the exported methods of every system, by whether the game names them, as a connection would.
	Methods map[string]bool
}

// NewNeeds returns the needs of a game with no files and no systems.
func NewNeeds() Needs { return Needs{map[Part]bool{}, map[string]bool{}} }

func (n Needs) addIf(part Part, needed bool) {
	if needed {
		n.Parts[part] = true
	}
}

// AddSource adds what a Go file of the game may use.
func (n Needs) AddSource(source []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code, quoted strings.Builder // without the comments
	last, usesSession := token.ILLEGAL, bytes.Contains(source, []byte("netplay")) || bytes.Contains(source, []byte("ession"))
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		n.addIf(Settings, last == token.PERIOD && literal == "Rebind")
		n.addIf(Lobby, usesSession && last == token.PERIOD && slices.Contains([]string{"Host", "Join", "Leave", "MakeRoom", "JoinRoom", "ListRooms"}, literal))
		last = kind
		if kind == token.IDENT {
			n.addName(literal)
		}
		code.WriteString(literal + " ")
		if text, err := strconv.Unquote(literal); kind == token.STRING && err == nil {
			quoted.WriteString(text + `" `)
		}
	}
	n.addText(code.String() + quoted.String())
	n.addMethods(quoted.String())
}

// keyPattern finds a word that may be a key of TOML or a property of Tiled's. Prose has too many a "light" and "follow" to count.
var keyPattern = regexp.MustCompile(`([\w-]+)[ \t]*[=.#\]"']`)

func (n Needs) addName(name string) {
	n.addIf(Extras, slices.Contains(strings.Fields(extras), strings.TrimSuffix(names.Fold(name), "system")))
}

// addText looks for a word that names a component, type, method or package through which text is laid out.
func (n Needs) addText(text string) {
	found := words(text)
	for word := range strings.FieldsSeq(`text textstyle font print layout gui touchbutton ui inspector
		windowstack window label button checkbox textfield visibilitybutton closebutton tab
		dropdown richtext tooltip keybinder keyprompt netpanel`) {
		n.addIf(Text, found[word] || found[word+"system"])
	}
	for _, key := range keyPattern.FindAllStringSubmatch(text, -1) {
		n.addName(key[1])
	}
	n.addIf(Classes, found["classes"] || found["idleclasses"] || found["withoptionaltext"])
	n.addIf(Settings, found["setting"] || found["settings"] || found["keybinder"] || found["resetkeys"])
	// A player may type anything, and a scene may spell any rune as an escape.
	n.addIf(Fonts, found["textfield"] || found["textfieldsystem"] || found["typing"] || strings.ContainsFunc(text, needsShaping) ||
		strings.Contains(strings.ToLower(text), `\u`) || strings.Contains(text, "&#x"))
}

// needsShaping reports whether a shaping engine may do more for a rune, in the built-in font, than look up its glyph.
func needsShaping(r rune) bool {
	const latinEnd, greekStart, cyrillicEnd = 0x17f, 0x384, 0x45f
	return r > latinEnd && (r < greekStart || r > cyrillicEnd) && r != '\ufeff' && r != unicode.ReplacementChar &&
		(!unicode.In(r, unicode.P, unicode.S) || r == '\u2011')
}

func (n Needs) addMethods(text string) {
	found := words(text)
	for method := range n.Methods {
		n.Methods[method] = n.Methods[method] || found[names.Fold(method)]
	}
}

// words returns the names in a text, folded.
func words(text string) map[string]bool {
	found := map[string]bool{}
	parts := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }
	for word := range strings.FieldsFuncSeq(text, parts) {
		found[names.Fold(word)] = true
	}
	return found
}
