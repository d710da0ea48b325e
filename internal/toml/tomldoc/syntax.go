package tomldoc

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// syntaxFault records the parser's error with advice on the likely cause.
func (b *builder) syntaxFault(err error) {
	at := 0
	if syntax, ok := errors.AsType[*unstable.ParserError](err); ok {
		at = min(max(cap(b.parser.Data())-cap(syntax.Highlight), 0), len(b.doc.Text))
	}
	for at > 0 && at < len(b.doc.Text) && !utf8.RuneStart(b.doc.Text[at]) {
		at--
	}
	b.faults.Addf(b.doc, int32(at), "%s", explain(err.Error(), b.doc.Text[:at], b.doc.Text[at:]))
}

// explain rewrites the parser's message, given the text before and after its place.
func explain(message, before, after string) string {
	r, _ := utf8.DecodeRuneInString(after)
	has := func(s string) bool { return strings.Contains(message, s) }
	inKey := has("key") && !has("keyword") || has("table name")
	switch {
	case has("levels deep"):
		return "tables and arrays are nested more than 256 levels deep; flatten them"
	case strings.HasPrefix(after, "\x00"), len(after) > 1 && after[1] == 0:
		return "there is a zero byte here, as in UTF-16 without a byte-order mark or in UTF-32; save the file as UTF-8"
	case has("escape"), has("unicode"):
		return message + `; in a file path write / for \, or use 'single quotes'`
	case strings.ContainsRune("“”„‘’«»", r):
		return "a curly quote cannot start or end a string; write a plain \""
	case r == '\uFEFF':
		return "there is a byte-order mark in the middle of the file; delete it"
	case r == '\u2212' || r == '\u2013':
		return "this dash is not a minus sign; write -"
	case r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)):
		return "there is an invisible character here (" + fmt.Sprintf("%U", r) + "); delete it, or write a plain space"
	case strings.HasPrefix(after, "<<<<<<<"), strings.HasPrefix(after, "======="), strings.HasPrefix(after, ">>>>>>>"):
		return "the file has a merge conflict; keep one side and delete the markers"
	case strings.HasPrefix(after, "//"), r == ';':
		return message + "; a comment starts with #"
	case r == '\r' && !strings.HasPrefix(after, "\r\n"):
		return "a line ends in a bare carriage return; save the file with LF or CRLF line ends"
	case inKey && r > unicode.MaxASCII && r != utf8.RuneError, inKey && r == '#':
		return "a key with " + quoteRune(r) + " in it needs quotes; write it as \"key\""
	case r == ',' && has("expected newline") && strings.TrimRight(before, "0123456789") != before:
		return "a comma follows the number; write a decimal point as in 1.5, or a list as in [1, 5]"
	case has("at start of value") && (r == '\n' || r == '\r'), has("expected value, not end"):
		return "the value is missing; write one after ="
	case r > unicode.MaxASCII && has("at start of value"):
		return "a value cannot start with " + quoteRune(r) + "; put text in quotes"
	case has("at start of value"), has("keyword"):
		return message + "; put text in quotes, and write true and false in lower case"
	}
	return message + "; the file is not valid TOML here"
}

func quoteRune(r rune) string { return Quote(string(r)) }
