package survey

import (
	"bytes"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/trellis/trellis/internal/names"
)

// Part is a part of Trellis that the build tag trellis_noPART leaves out.
type Part string

// The parts.
const (
	CLI      Part = "cli" // the command line, with the inspector and hot reload
	TLS      Part = "tls" // the type of netplay.WebSocket's field; a browser does its own TLS
	Text     Part = "text"
	Vorbis   Part = "vorbis"
	JPEG     Part = "jpeg"
	GIF      Part = "gif"
	BMP      Part = "bmp"
	WebP     Part = "webp"
	Zstd     Part = "zstd"
	Charsets Part = "charsets" // those other than Unicode, in Tiled's files
)

// Parts returns every part.
func Parts() []Part { return []Part{CLI, TLS, Text, Vorbis, JPEG, GIF, BMP, WebP, Zstd, Charsets} }

// Needs holds the parts that a game may use. When in doubt a part is in it, which costs only size.
type Needs map[Part]bool

func (n Needs) addIf(part Part, needed bool) {
	if needed {
		n[part] = true
	}
}

// AddFile adds what it takes to load a file. Like the loaders, it goes by the content.
func (n Needs) AddFile(name string, data []byte) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	n.addIf(Vorbis, starts("OggS"))
	n.addIf(JPEG, starts("\xff\xd8"))
	n.addIf(GIF, starts("GIF8"))
	n.addIf(BMP, starts("BM"))
	n.addIf(WebP, starts("RIFF") && len(data) >= 12 && string(data[8:12]) == "WEBP")

	text := string(bytes.ReplaceAll(data, []byte{0}, nil)) // UTF-16 then reads as ASCII
	text = strings.TrimLeft(text, "\ufeff\xff\xfe \t\r\n")
	isXML := strings.HasPrefix(text, "<")
	if isXML {
		n.addIf(Zstd, strings.Contains(text, "zstd"))
		n.addIf(Charsets, hasLegacyCharset(text))
	}
	if isXML || strings.EqualFold(path.Ext(name), ".toml") || !bytes.Contains(data, []byte{0}) {
		n.addIf(Text, mentionsText(text))
	}
}

func hasLegacyCharset(xml string) bool {
	declaration, _, _ := strings.Cut(xml, ">")
	_, label, declared := strings.Cut(strings.ToLower(declaration), "encoding")
	return declared && !strings.Contains(label, "utf") && !strings.Contains(label, "ascii")
}

// AddSource adds what a Go file of the game may use.
func (n Needs) AddSource(source []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var code strings.Builder // without the comments
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		code.WriteString(literal + " ")
	}
	n.addIf(Text, mentionsText(code.String()))
}

// mentionsText reports whether a word names a component, type, method or package through which text is laid out.
func mentionsText(text string) bool {
	known := strings.Fields(`text textstyle font print layout gui touchbutton ui inspector
		windowstack window label button checkbox textfield visibilitybutton closebutton tab`)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != '-' }) {
		if slices.Contains(known, strings.TrimSuffix(names.Fold(word), "system")) {
			return true
		}
	}
	return false
}
