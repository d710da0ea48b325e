// Package lang shows a game in the player's language. Messages are in the files lang/en.toml, lang/de.toml and so on, in the format of
// go-i18n, and widgets name them in their key `message`. A system that draws text of its own asks for the service:
//
//	Lang validation.Service[*lang.Translator]
//
// docs/languages.md is the manual.
package lang

import (
	"slices"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/messages"
)

// Arg is the value of one of a message's arguments. A file may give it as a string or a number.
type Arg string

// MarshalText returns a.
func (a Arg) MarshalText() ([]byte, error) { return []byte(a), nil }

// UnmarshalText sets a.
func (a *Arg) UnmarshalText(text []byte) error {
	*a = Arg(text)
	return nil
}

// Args are a message's arguments, by their names. The one called Count also picks the plural form.
type Args map[string]Arg

// Translator is the service that knows the game's languages. The player's choice is in package settings.
//
// What it says differs between machines, so Text and Language panic in a shared system, other than in OnDraw and OnPaint.
// Give a widget the message's name instead.
type Translator messages.Translator

// Text returns a message in the language that is shown. One that no file has is logged, and stands for itself.
func (t *Translator) Text(message string, args Args) string {
	return t.forLocal().Text(message, messages.Of(&args).Args)
}

// Language returns the tag of the language that is shown, such as "de".
func (t *Translator) Language() string { return t.forLocal().Language() }

// Languages returns the tags of the game's files, sorted.
func (t *Translator) Languages() []string { return slices.Clone((*messages.Translator)(t).Languages()) }

func (t *Translator) forLocal() *messages.Translator {
	if (*ect.World)((*messages.Translator)(t).World()).Caller() == ect.CallerShared {
		panic("trellis: a shared system cannot read the language, which differs between machines; set a widget's Message, or make the entity local")
	}
	return (*messages.Translator)(t)
}
