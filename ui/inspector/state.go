package inspector

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// state shows a system's live values, but for those that only repeat its component's.
func (f form) state() {
	s, first := f.system, true
	data := reflect.ValueOf(s.Data()).Elem()
	for i, field := range s.Kind().State {
		name := s.Key() + " state " + field.Key
		own := slices.IndexFunc(s.Kind().Fields, func(own engine.Field) bool { return own.Key == field.Key && own.Type == field.Type })
		if own >= 0 && !f.details.strayed[name] && engine.Same(s.State(i), engine.Exposed(data.FieldByIndex(s.Kind().Fields[own].Index))) {
			continue
		}
		if f.details.strayed[name] = true; first {
			first = false
			if !f.section("state", "Live state", true) {
				return
			}
		}
		f.stateRow(name, field.Key, s.State(i), 0)
	}
}

// section adds a heading that folds, and reports whether it is open.
func (f form) section(name, title string, byDefault bool) bool {
	open, toggle := f.details.fold(f.system.Key()+" "+name, byDefault)
	f.in.child(name, "section").sized(0, rowHeight-4).drags(drag{press: func(pixel.Vec) { toggle() }}).showing(title, func(c *render.Canvas, box pixel.Rect) {
		end := write(c, title, inset(box, 4, 0), smallSize, faintColor.Lerp(mutedColor, 0.5))
		chevronIcon(open).draw(c, pixel.V(end+8, box.Center().Y), faintColor)
		c.FillRect(pixel.R(end+18, box.Center().Y-1, box.Max.X-4, box.Center().Y), edgeColor)
	})
	return open
}

func (f form) stateRow(name, label string, v reflect.Value, depth int) {
	text, length := f.brief(v, 0), f.lengthOf(v)
	open, toggle := f.details.fold(name, false)
	width := f.details.labelWidth - f.left
	row := f.in.child(strings.TrimPrefix(name, f.system.Key()+" "), "state").sized(0, rowHeight-5).explain(label + " = " + text)
	row.showing(text, func(c *render.Canvas, box pixel.Rect) {
		end := write(c, label, inset(box, 4+float64(depth)*indent, box.W()-width+4), textSize, mutedColor)
		if length > 0 {
			chevronIcon(open).draw(c, pixel.V(end+7, box.Center().Y), faintColor)
		}
		write(c, text, inset(box, width+10, 2), textSize, goodColor.Lerp(inkColor, 0.45))
	}).drags(drag{press: func(pixel.Vec) { toggle() }})
	if !open || length == 0 {
		return
	}
	for _, m := range f.membersOf(v, f.page(name, length)) {
		f.stateRow(name+"."+m.name, m.name, m.value, depth+1)
	}
	f.more(name, length)
}

// lengthOf counts the members of a value that has any to unfold.
func (v *view) lengthOf(x reflect.Value) int {
	switch v.editor.Shape(x.Type()).Class {
	case codec.List, codec.Map:
		return x.Len()
	case codec.Struct:
		return len(v.membersOf(x, x.NumField()))
	default:
		return 0
	}
}

// membersOf returns up to so many members of an addressable struct, list or map.
func (v *view) membersOf(x reflect.Value, limit int) (members []entry) {
	switch x.Kind() {
	case reflect.Struct:
		for i := range x.NumField() {
			if field := x.Type().Field(i); field.Name != "_" && field.Tag.Get("ect") != "-" && field.Type.Kind() != reflect.Func {
				members = append(members, entry{names.SnakeCase(field.Name), engine.Exposed(x.Field(i))})
			}
		}
	case reflect.Map:
		members = entriesOf(x, func(key reflect.Value) string { return v.brief(key, -1) })
		for i := range min(len(members), limit) {
			members[i].value = engine.Clone(members[i].value)
		}
	default:
		for i := range min(x.Len(), limit) {
			members = append(members, entry{strconv.Itoa(i), x.Index(i)})
		}
	}
	return members[:min(len(members), limit)]
}

// brief spells an addressable value in a few words. A depth of -1 leaves a string without quotes.
func (v *view) brief(x reflect.Value, depth int) string {
	const few = 4
	switch class := v.editor.Shape(x.Type()).Class; class {
	case codec.Float:
		return short(x.Float())
	case codec.Vector:
		return "[" + v.brief(x.Field(0), 1) + ", " + v.brief(x.Field(1), 1) + "]"
	case codec.String:
		if text := x.String(); depth >= 0 {
			return strconv.Quote(text[:min(len(text), 200)])
		}
	case codec.Pointer:
		if x.IsNil() {
			return "none"
		} else if depth <= 1 {
			return v.brief(x.Elem(), depth+1)
		}
		return "…"
	case codec.Unsupported:
		return "…"
	case codec.List, codec.Map, codec.Struct:
		if length := v.lengthOf(x); length == 0 {
			return "empty"
		} else if class != codec.Struct && (length > few || depth > 0) {
			return count(length, "item", "items")
		} else if depth > 0 {
			return "{…}"
		}
		var parts []string
		for _, m := range v.membersOf(x, few) {
			parts = append(parts, prefixIf(class != codec.List, m.name+" ")+v.brief(m.value, 1))
		}
		return strings.Join(parts, ", ")
	default:
	}
	if text := v.editor.Spell(x); text != "" && text != `""` {
		return text
	}
	return "none"
}
