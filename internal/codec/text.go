package codec

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/shape"
)

// readText unmarshals text as it is, and otherwise in another case or with other "_" and "-".
func readText(t *shape.Type, text string) (reflect.Value, error) {
	v, err := shape.FromText(t.Go, text)
	if err == nil || len(text) > 64 {
		return v, err
	}
	known, folded := t.Names(), names.Fold(text)
	candidates := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return names.Fold(name) != folded })
	if len(candidates) > 1 {
		return v, fmt.Errorf("%q could be %q or %q; write one of them exactly", text, candidates[0], candidates[1])
	}
	if len(candidates) == 0 && !strings.ContainsAny(text, "0123456789") { // in a number, "-" has a meaning
		candidates = respell(text)
	}
	for _, candidate := range candidates {
		if other, err := shape.FromText(t.Go, candidate); err == nil {
			return other, nil
		}
	}
	if !strings.Contains(err.Error(), "did you mean") {
		err = fmt.Errorf("%w%s", err, names.DidYouMean(text, known))
	}
	return v, err
}

// respell returns the usual spellings of a name.
func respell(name string) []string {
	snake := names.SnakeCase(strings.ReplaceAll(name, "-", "_"))
	var camel strings.Builder
	for word := range strings.SplitSeq(snake, "_") {
		if word != "" {
			camel.WriteString(strings.ToUpper(word[:1]) + word[1:])
		}
	}
	spellings := []string{snake, strings.ReplaceAll(snake, "_", "-"), names.Fold(name), camel.String(), strings.ToUpper(snake)}
	return slices.DeleteFunc(spellings, func(s string) bool { return s == "" })
}
