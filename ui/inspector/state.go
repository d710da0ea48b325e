package inspector

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/shape"
)

// state shows a system's live values, but for those that only repeat its component's.
func (f form) state() {
	s, first := f.system, true
	data := reflect.ValueOf(s.Data()).Elem()
	for i, field := range s.Kind().State {
		name := s.Key() + " state " + field.Key
		own := slices.IndexFunc(s.Kind().Fields, func(own shape.Field) bool { return own.Key == field.Key && own.Type == field.Type })
		if own >= 0 && !f.details.diverged[name] && field.Shape.SameState(s.State(i), s.Kind().Fields[own].In(data)) {
			continue
		}
		f.details.diverged[name] = true
		if first {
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
	f.in.child(name, "section").sized(0, rowHeight-4).drags(drag{press: func(pixel.Vec) { toggle() }}).paintsText(title, func(c *render.Canvas, box pixel.Rect) {
		end := drawText(c, title, inset(box, 4, 0), smallSize, faintColor.Lerp(mutedColor, 0.5))
		chevronIcon(open).draw(c, pixel.V(end+8, box.Center().Y), faintColor)
		c.FillRect(pixel.R(end+18, box.Center().Y-1, box.Max.X-4, box.Center().Y), edgeColor)
	})
	return open
}

func (f form) stateRow(name, label string, v reflect.Value, depth int) {
	text, length := f.summarize(v, 0), f.lengthOf(v)
	open, toggle := f.details.fold(name, false)
	width := f.details.labelWidth - f.left
	row := f.in.child(strings.TrimPrefix(name, f.system.Key()+" "), "state").sized(0, rowHeight-5).withHint(label + " = " + text)
	row.paintsText(text, func(c *render.Canvas, box pixel.Rect) {
		end := drawText(c, label, inset(box, 4+float64(depth)*indent, box.W()-width+4), textSize, mutedColor)
		if length > 0 {
			chevronIcon(open).draw(c, pixel.V(end+7, box.Center().Y), faintColor)
		}
		drawText(c, text, inset(box, width+10, 2), textSize, goodColor.Lerp(textColor, 0.45))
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
	switch shape.Of(x.Type()).Class {
	case shape.List, shape.Map:
		return x.Len()
	case shape.Struct:
		return len(v.membersOf(x, math.MaxInt))
	default:
		return 0
	}
}

// membersOf returns up to so many members of an addressable struct, list or map.
func (v *view) membersOf(x reflect.Value, limit int) (members []entry) {
	switch x.Kind() {
	case reflect.Struct:
		t := shape.Of(x.Type())
		fields := t.State.List
		if !t.Plain { // a component's data
			fields = t.Saved.List
		}
		for i := range fields {
			members = append(members, entry{fields[i].Key, fields[i].In(x)})
		}
	case reflect.Map:
		members = entriesOf(x, func(key reflect.Value) string { return v.summarize(key, -1) })
		for i := range min(len(members), limit) {
			members[i].value = shape.Clone(members[i].value)
		}
	default:
		for i := range min(x.Len(), limit) {
			members = append(members, entry{strconv.Itoa(i), x.Index(i)})
		}
	}
	return members[:min(len(members), limit)]
}

// summarize spells an addressable value in a few words. A depth of -1 leaves a string without quotes.
func (v *view) summarize(x reflect.Value, depth int) string {
	const few = 4
	switch class := shape.Of(x.Type()).Class; class {
	case shape.Float:
		return formatFloat(x.Float())
	case shape.Vector:
		return "[" + v.summarize(x.Field(0), 1) + ", " + v.summarize(x.Field(1), 1) + "]"
	case shape.String:
		if text := x.String(); depth >= 0 {
			return strconv.Quote(text[:min(len(text), 200)])
		}
	case shape.Pointer:
		if x.IsNil() {
			return "none"
		} else if depth <= 1 {
			return v.summarize(x.Elem(), depth+1)
		}
		return "…"
	case shape.Unsupported:
		return "…"
	case shape.List, shape.Map, shape.Struct:
		if length := v.lengthOf(x); length == 0 {
			return "empty"
		} else if class != shape.Struct && (length > few || depth > 0) {
			return formatCount(length, "item", "items")
		} else if depth > 0 {
			return "{…}"
		}
		var parts []string
		for _, m := range v.membersOf(x, few) {
			parts = append(parts, prefixIf(class != shape.List, m.name+" ")+v.summarize(m.value, 1))
		}
		return strings.Join(parts, ", ")
	default:
	}
	if text := v.editor.Spell(x); text != "" && text != `""` {
		return text
	}
	return "none"
}
