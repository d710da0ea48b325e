package shape

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Describe spells the keys and types of fields, so that two builds can tell whether they would store and hash them alike.
// The order of fields, the names of types and what is not kept make no difference.
func Describe(fields []Field, view View) string { return describeFields(fields, view, nil) }

func describeFields(fields []Field, view View, open []reflect.Type) string {
	parts := make([]string, len(fields))
	for i := range fields {
		parts[i] = fmt.Sprintf("%q %s", Entry(hashName(fields, i), fields[i].Key), fields[i].Shape.describe(view || View(fields[i].Hidden), open))
	}
	slices.Sort(parts)
	return "{" + strings.Join(parts, "; ") + "}"
}

// describe spells t, which lies within the open types, outermost first.
func (t *Type) describe(view View, open []reflect.Type) string {
	if i := slices.Index(open, t.Go); i >= 0 {
		return fmt.Sprint(outward, len(open)-i)
	}
	open = append(open, t.Go)
	switch {
	case t.reads || t.Class == Entity || t.Class == Address || t.Class == Duration:
		name, _, _ := strings.Cut(t.Go.Name(), "[") // Type arguments are spelled with their packages' paths.
		return name + " " + t.Go.Kind().String()
	case t.Under == Struct && view == AsState:
		return describeFields(t.State.List, view, open)
	case t.Under == Struct:
		return describeFields(t.Saved.List, view, open)
	case t.Under == Map:
		return "map[" + t.Key.describe(view, open) + "]" + t.elem.describe(view, open)
	case t.Go.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Go.Len(), t.elem.describe(view, open))
	case t.Under == List || t.Under == Pointer:
		return t.Go.Kind().String() + " " + t.Elem().describe(view, open)
	default:
		return t.Go.Kind().String()
	}
}
