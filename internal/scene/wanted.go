package scene

import (
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/engine"
)

// Wanted names what a link needs, in words that a file can use. For an interface that is not exported, those are the components
// that have it, as in "Label or Button".
func Wanted(catalog *engine.Catalog, f *engine.LinkField) string {
	first, _ := utf8.DecodeRuneInString(f.Type.Name())
	if f.Kind == engine.Service || f.Type.Kind() != reflect.Interface || !unicode.IsLower(first) {
		return f.Wants
	}
	var fitting []string
	for _, kind := range catalog.Kinds() {
		if f.Accepts(kind) {
			fitting = append(fitting, kind.Name)
		}
	}
	switch last := len(fitting) - 1; last {
	case -1:
		return f.Wants
	case 0:
		return fitting[0]
	default:
		return strings.Join(fitting[:last], ", ") + " or " + fitting[last]
	}
}
