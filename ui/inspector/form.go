package inspector

import (
	"cmp"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/ui"
)

const sourceWidth = 46

// form builds the rows of one component. Its system is good for this frame only, so handlers keep keys.
type form struct {
	*view
	system *engine.System // nil for a draft
	in     *element
	left   float64 // how far its card is indented
}

// value is one thing in a component's data.
type value struct {
	reflect.Value
	key       inspect.Key
	label     string
	field     *shape.Field // the innermost on the way to it, whose tags hold for it
	depth     int
	removable bool // from its list or map
}

// fields adds the rows of a component's data, a *C.
func (f form) fields(k inspect.Key, kind *engine.Kind, data any) {
	f.members(value{Value: reflect.ValueOf(data).Elem(), key: k, depth: -1}, kind.Fields)
}

func (f form) members(of value, fields []shape.Field) {
	for i := range fields {
		field := &fields[i]
		f.value(value{Value: field.In(of.Value), key: of.key.Field(field.Key), label: field.Key, field: field, depth: of.depth + 1})
	}
}

// value adds the rows with the editor that fits a value.
func (f form) value(x value) {
	t := shape.Of(x.Type())
	switch t.Class {
	case shape.Struct, shape.List, shape.Map:
		if !t.OneOf {
			f.composite(x, t)
			return
		}
	case shape.Pointer:
		if !x.IsNil() {
			x.Value = x.Elem()
			f.value(x)
			return
		}
	default:
	}
	row, label := f.labelled(x.key, x.label, x.depth, describe(x.field))
	switch names := shape.Of(x.Type()).Names(); {
	case t.Class == shape.Bool:
		f.flag(row, x)
	case t.Class == shape.Color || x.Type() == reflect.TypeFor[render.Color]():
		f.color(row, x)
	case len(names) > 0:
		f.choice(row, x, func() []string { return names })
	case t.Class == shape.Int || t.Class == shape.Uint || t.Class == shape.Float || t.Class == shape.Duration:
		f.number(row, label, x)
	case t.Class == shape.Vector:
		f.vector(row, x)
	case t.Class == shape.Ref || t.Class == shape.Asset:
		f.choice(row, x, f.filesFor(x.Type(), t.Class))
	case t.Class == shape.Address:
		f.address(row, x)
	case t.Class == shape.Pointer:
		row.button("Value", "Set", ui.ButtonNormal, func() {
			f.set(x.key, func(v reflect.Value) error { v.Set(reflect.New(v.Type().Elem())); return nil })
		}).grow(1)
	case t.Class == shape.Unsupported || t.Class == shape.Entity:
		row.line("Value", "not set by files", smallSize, faintColor).grow(1)
	default:
		f.text(row, x)
	}
	f.end(row, x)
}

func (f form) flag(row *element, x value) {
	mixed := f.isMixed(x.key, whole)
	box := row.checkbox("Value", x.Bool() && !mixed, func(on bool) { f.set(x.key, func(v reflect.Value) error { v.SetBool(on); return nil }) }).grow(1)
	ensure[ui.Checkbox, *ui.CheckboxSystem](box).Text = prefixIf(mixed, mixedText)
}

// labelled starts a row.
func (f form) labelled(k inspect.Key, text string, depth int, hint string) (row, label *element) {
	row = f.in.row(strings.TrimPrefix(k.String(), k.Component+"."), 3, 0).withHint(hint)
	label = row.child("Label", "label").sized(f.details.labelWidth-f.left, rowHeight).paintsText(text, func(c *render.Canvas, box pixel.Rect) {
		drawText(c, text, inset(box, 4+float64(depth)*indent, 0), textSize, mutedColor.Lerp(textColor, 0.35))
	})
	return row, label
}

// describe returns a field's help and range as a hint.
func describe(field *shape.Field) string {
	hint := strings.TrimSuffix(field.Key+": "+field.Help, ": ")
	switch {
	case field.Min != nil && field.Max != nil:
		hint += " (" + formatFloat(*field.Min) + " to " + formatFloat(*field.Max) + ")"
	case field.Min != nil:
		hint += " (at least " + formatFloat(*field.Min) + ")"
	case field.Max != nil:
		hint += " (at most " + formatFloat(*field.Max) + ")"
	}
	return hint
}

// end closes a row with where its value came from, or in a list with the button that removes it.
func (f form) end(row *element, x value) {
	sourced := f.system != nil && !slices.ContainsFunc(x.key.Way, func(s codec.Step) bool { return s.Index >= 0 })
	if x.removable {
		row.iconButton("Remove", crossIcon(), ui.ButtonFlat, func() { f.editAll("Shorten a list of", x.key, f.editor.Drop) }).withHint("Remove it")
	}
	if sourced {
		f.source(row, x.key)
	} else if !x.removable {
		row.child("End", "gap").sized(rowHeight, 0)
	}
}

// source names the file that supplied a value, and opens the menu that reverts it or moves it to a prefab.
func (f form) source(row *element, k inspect.Key) {
	source := f.editor.Source(f.system, k)
	text, color, hint := stemOf(source.File), mutedColor, source.Position
	switch {
	case f.selectsMany():
		text, color, hint = "·", faintColor, "each entity's own file or prefab"
	case source.Own:
		text, color, hint = "own", warnColor, "this instance's own, and in no file"
	case source.File == "":
		text, color, hint = "·", faintColor, "the component's default"
	case source.File == f.place.File:
		color = prefabColor
	}
	var b *element
	b = row.button("Source", "", ui.ButtonFlat, func() { f.openMenu(b.rect(), f.sourceMenu(k, source)) }).sized(sourceWidth, rowHeight)
	b.withHint(k.String()+" is "+prefixIf(source.File != "", "from ")+hint).paintsText(text, func(c *render.Canvas, box pixel.Rect) {
		drawText(c, text, inset(box, 3, 0), smallSize-0.5, color)
	})
}

func prefixIf(is bool, text string) string {
	if is {
		return text
	}
	return ""
}

func (v *view) sourceMenu(k inspect.Key, source inspect.Source) *menu {
	if v.selectsMany() {
		return listMenu([]item{{text: "Revert", act: func() {
			v.editAll("Revert "+k.String()+" of", k, func(k inspect.Key, at inspect.Place) error {
				if s := v.editor.System(k); s == nil || v.editor.Source(s, k).File != at.File || at.Live() {
					return nil
				}
				return v.editor.Revert(k)
			})
		}}})
	}
	items := []item{{text: "Revert", note: source.Position, act: func() { v.afterEdit(v.editor.Revert(k)) }}}
	for _, place := range v.editor.Places(v.selection()) {
		if !place.Live() && place.File != source.File {
			items = append(items, item{text: "Write to " + place.File, act: func() { v.afterEdit(v.editor.Write(k, place)) }})
		}
	}
	return listMenu(items)
}

func (v *view) set(k inspect.Key, change inspect.Change) {
	v.editAll("Set "+k.String()+" of", k, func(k inspect.Key, at inspect.Place) error { return v.editor.Set(k, at, change) })
}

// slide shows a change while the button is down, and makes it when the button comes up. From a key it is made at once, and
// after Escape not at all.
func (v *view) slide(k inspect.Key, change inspect.Change) {
	preview := func(k inspect.Key, _ engine.Entity) error { return v.editor.Preview(k, change) }
	if g := &v.gesture; g.down && v.eachSelected(k, preview) == nil {
		g.onRelease = func() { v.set(k, change) }
	} else if !g.down && !slices.Contains(g.taken, input.MouseButtonLeft) || g.down && v.editor.Refusal != nil {
		v.set(k, change)
	}
}

// text edits what a file spells as a string. One line holds it, so a line break shows as \n.
func (f form) text(row *element, x value) {
	text, escaped := f.editor.Spell(x.Value), x.Kind() == reflect.String
	if escaped {
		text = strings.NewReplacer(`\`, `\\`, "\n", `\n`).Replace(text)
	}
	f.input(row, "Value", x.key, whole, text, func(text string) {
		if escaped {
			text = strings.NewReplacer(`\\`, `\`, `\n`, "\n").Replace(text)
		}
		f.set(x.key, f.editor.Parse(text))
	})
}

// choice edits a value that is one of some names, of which the empty one is none.
func (f form) choice(row *element, x value, names func() []string) {
	now, color := f.editor.Spell(x.Value), textColor
	text := path.Base(now)
	if f.isMixed(x.key, whole) {
		text, now, color = mixedText, mixedText, faintColor
	} else if now == "" {
		text, color = "none", faintColor
	}
	row.dropdown("Value", text, color, func() *menu {
		var items []item
		for _, name := range names() {
			items = append(items, item{text: cmp.Or(name, "none"), current: name == now, act: func() { f.set(x.key, f.editor.Parse(name)) }})
		}
		return listMenu(items)
	}).grow(1).withHint(describe(x.field) + prefixIf(now != "", "   "+now))
}

// filesFor lists the files that a prefab.Ref or a prefab.Asset could name.
func (v *view) filesFor(t reflect.Type, class shape.Class) func() []string {
	return func() []string {
		suffixes := ".toml"
		if class == shape.Asset {
			content := t.Field(1).Type.Elem()
			if files, isData := v.editor.DataFiles(content); isData {
				return append([]string{""}, files...)
			}
			suffixes = map[string]string{
				"render.Image": ".png .jpg .jpeg .gif .bmp .webp .aseprite .ase .json", "render.Font": ".ttf .otf .ttc .fnt", "audio.Clip": ".wav .ogg .mp3 .flac",
				"builtin.TiledMap": ".tmx .tmj .json .world .ldtk",
			}[content.String()]
		}
		return append([]string{""}, slices.DeleteFunc(v.editor.List(), func(name string) bool {
			return suffixes != "" && !slices.Contains(strings.Fields(suffixes), strings.ToLower(path.Ext(name)))
		})...)
	}
}
