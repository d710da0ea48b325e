package inspector

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

// pageSize is how many members of a list or a map show at first, and how many more each click shows.
const pageSize = 20

// composite adds a row that folds, and when that is open the members of a struct, a list or a map.
func (f form) composite(x value, t *shape.Type) {
	open, toggle := f.details.fold(x.key.String(), false)
	row := f.in.row(strings.TrimPrefix(x.key.String(), x.key.Component+"."), 3, 0).withHint(describe(x.field))
	summary := mixedText
	if !f.isMixed(x.key, whole) {
		summary = f.summarize(x.Value, 0)
	}
	f.foldRow(row, x.label, summary, x.depth, open, toggle)
	if x.Kind() == reflect.Slice {
		row.iconButton("Add", plusIcon(), ui.ButtonFlat, func() {
			if !f.beginPolygon(x.key) {
				f.details.folds[x.key.String()] = true
				f.set(x.key, appendOne)
			}
		}).withHint("Add one more")
	}
	f.end(row, x)
	if !open {
		return
	}
	switch t.Class {
	case shape.Struct:
		f.members(x, t.Keys.List)
	case shape.List:
		for i := range f.page(x.key.String(), x.Len()) {
			f.value(value{Value: x.Index(i), key: x.key.Index(i), label: strconv.Itoa(i), field: x.field, depth: x.depth + 1, removable: x.Kind() == reflect.Slice})
		}
		f.more(x.key.String(), x.Len())
	default:
		f.entries(x)
	}
}

// foldRow is a label that folds, with a summary where an editor would be.
func (f form) foldRow(row *element, label, summary string, depth int, open bool, toggle func()) {
	width := f.details.labelWidth - f.left
	row.button("Fold", "", ui.ButtonFlat, toggle).grow(1).paintsText(summary, func(c *render.Canvas, box pixel.Rect) {
		end := drawText(c, label, inset(box, 4+float64(depth)*indent, box.W()-width+12), textSize, mutedColor.Lerp(textColor, 0.35))
		chevronIcon(open).draw(c, pixel.V(end+8, box.Center().Y), mutedColor)
		drawText(c, summary, inset(box, width+8, 0), smallSize, mutedColor)
	})
}

func (f form) page(name string, length int) int {
	return min(length, pageSize*(1+f.details.shown[name]))
}

func (f form) more(name string, length int) {
	if rest := length - f.page(name, length); rest > 0 {
		f.in.button(name+" more", formatInt(rest)+" more…", ui.ButtonFlat, func() { f.details.shown[name]++ })
	}
}

// appendOne repeats the last element, which is likelier to be valid than a zero.
func appendOne(v reflect.Value) error {
	v = reflect.Indirect(v)
	next := blank(v.Type().Elem())
	if v.Len() > 0 {
		next = shape.Clone(v.Index(v.Len() - 1))
	}
	v.Set(reflect.Append(v, next))
	return nil
}

// blank returns the zero value, but no nil pointer, which a file cannot hold.
func blank(t reflect.Type) reflect.Value {
	if t.Kind() == reflect.Pointer {
		return reflect.New(t.Elem())
	}
	return reflect.Zero(t)
}

type entry struct {
	name  string
	value reflect.Value
}

// entriesOf returns a map's entries in the order of their keys.
func entriesOf(m reflect.Value, spell func(reflect.Value) string) []entry {
	var entries []entry
	for key, member := range m.Seq2() {
		entries = append(entries, entry{spell(shape.Clone(key)), member})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return entries
}

func (f form) entries(x value) {
	entries := entriesOf(x.Value, f.editor.Spell)
	for _, e := range entries[:f.page(x.key.String(), len(entries))] {
		f.value(value{Value: shape.Clone(e.value), key: x.key.Field(e.name), label: e.name, field: x.field, depth: x.depth + 1, removable: true})
	}
	f.more(x.key.String(), len(entries))
	row, _ := f.labelled(x.key.Field(" new"), "", x.depth+1, "Type a new key, and press Enter")
	row.field("Key", "", "new key", func(name string) {
		if name != "" {
			f.set(x.key.Field(name), newEntry(name, entries, x.Type().Elem()))
		}
	})
	row.child("End", "gap").sized(sourceWidth, 0)
}

func newEntry(name string, entries []entry, t reflect.Type) inspect.Change {
	return func(v reflect.Value) error {
		if slices.ContainsFunc(entries, func(e entry) bool { return e.name == name }) {
			return fmt.Errorf("there is a %q already; choose another key", name)
		}
		v.Set(blank(t))
		if len(entries) > 0 && t.Kind() == reflect.Struct {
			v.Set(shape.Clone(entries[len(entries)-1].value))
		}
		return nil
	}
}
