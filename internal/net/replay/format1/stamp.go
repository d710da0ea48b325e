package format1

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/stamp"
	"github.com/trellis/trellis/internal/shape"
)

// Definitions returns what a stamp of format 1 would hold for those components and commands. See [stamp.New].
func Definitions(catalog *engine.Catalog, commands map[string]string) map[string]string {
	definitions := map[string]string{}
	for _, k := range catalog.Kinds() {
		definitions["component "+k.Name] = digestOf(k, nil)
	}
	for name, fields := range commands {
		definitions["command "+name] = stamp.Digest(withoutKeyTypes(fields))
	}
	return definitions
}

// withoutKeyTypes turns each "map[word] " into "map ". A regular expression would add its package to every game.
func withoutKeyTypes(fields string) string {
	pieces := strings.Split(fields, "map[")
	for i, piece := range pieces[1:] {
		afterWord := strings.TrimLeft(piece, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")
		if rest, ok := strings.CutPrefix(afterWord, "] "); ok {
			pieces[i+1] = "map " + rest
		} else {
			pieces[i+1] = "map[" + piece
		}
	}
	return strings.Join(pieces, "")
}

// renames gives the former key of each field that has been renamed since the recording, by its present key.
type renames map[string]string

func (r renames) key(present string) string {
	if former, ok := r[present]; ok {
		return former
	}
	return present
}

// maxGuesses bounds the search of recordedKeys.
const maxGuesses = 1024

// recordedKeys works out which former keys k had when its stamp got that digest. A `was` tag alone cannot tell whether the
// rename came before the recording or after. If more than names has changed, it finds none.
func recordedKeys(k *engine.Kind, digest string) renames {
	guesses := []renames{{}}
	for _, f := range slices.Concat(k.Fields, k.State, linkFields(k)) {
		for _, guess := range guesses {
			for _, former := range f.Was {
				if _, taken := guess[f.Key]; !taken && len(guesses) < maxGuesses {
					guesses = append(guesses, maps.Clone(guess))
					guesses[len(guesses)-1][f.Key] = former
				}
			}
		}
	}
	if i := slices.IndexFunc(guesses, func(guess renames) bool { return digestOf(k, guess) == digest }); i >= 0 {
		return guesses[i]
	}
	return nil
}

func digestOf(k *engine.Kind, formerly renames) string {
	const depth = 5
	var b strings.Builder
	for _, f := range k.Fields {
		fmt.Fprintln(&b, "data", formerly.key(f.Key), describe(f.Type, depth))
	}
	for _, f := range wereState(k.State, formerly) {
		fmt.Fprintln(&b, "state", f.name, describe(k.State[f.index].Type, depth))
	}
	for _, f := range k.Links {
		fmt.Fprintln(&b, "link", formerly.key(f.Key), f.Wants)
	}
	return stamp.Digest(b.String())
}

func describe(t reflect.Type, depth int) string {
	switch s := shape.Of(t); {
	case depth == 0 || isText(t) || s.Class == shape.Entity || s.Class == shape.Address:
		return t.Name()
	case s.Under == shape.Struct:
		var fields []string
		for f := range t.Fields() {
			fields = append(fields, f.Name+" "+describe(f.Type, depth-1))
		}
		return "{" + strings.Join(fields, ";") + "}"
	case s.Under == shape.List || s.Under == shape.Map || s.Under == shape.Pointer:
		return t.Kind().String() + " " + describe(t.Elem(), depth-1)
	default:
		return t.Kind().String()
	}
}
