package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/binary"
	"encoding/hex"
	"math"
	"reflect"
	"slices"
)

// Hash returns a digest of all that is shared: the tree, each system's references and state, the random generator and what
// the [Keeper] holds.
// It leaves out the tick and the counter of ids, so undoing a change gives the hash from before it, and the
// components' data, so edited data shows from the tick in which it first matters.
//
// Replays hold these digests, so the spelling below must never change. A field counts under its key, and only when it is
// not zero, so a field that a later version adds leaves older digests true.
func (w *World) Hash() string {
	if w.forms == nil {
		w.forms = structForms{}
	}
	sum := sha256.New()
	random, _ := w.random.pcg.MarshalBinary() // It never fails.
	b := spelling(random).text(string(w.kept()))
	for n := w.root; n != nil; {
		if n.is(local) {
			n = n.after(w.root)
			continue
		}
		b = b.entity(n)
		for s := n.systems; s != nil; s = s.next {
			b = b.system(s)
		}
		sum.Write(b)
		b, n = b[:0], n.following(w.root)
	}
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// spelling is values written so that different ones read differently.
type spelling []byte

func (b spelling) number(n uint64) spelling { return binary.AppendUvarint(b, n) }

func (b spelling) text(s string) spelling { return append(b.number(uint64(len(s))), s...) }

func (b spelling) flag(on bool) spelling {
	if on {
		return append(b, 1)
	}
	return append(b, 0)
}

func (b spelling) entity(n *node) spelling {
	e := n.handle()
	b = append(append(b, 'E'), n.id[:]...).number(uint64(n.depth)).text(n.fullName())
	b = b.flag(n.is(disabled)).flag(n.pausedForAll()).text(e.Alias()).number(uint64(len(e.Groups())))
	for _, group := range e.Groups() {
		b = b.text(group)
	}
	return b
}

// handle spells a local entity as a dead one, since on another machine it may be.
func (b spelling) handle(e Entity) spelling {
	if n := e.live(); n != nil && !n.is(local) {
		return append(append(b, 2), n.id[:]...)
	}
	return b.flag(e.node != nil)
}

func (b spelling) system(s *System) spelling {
	kind := s.kind()
	b = append(b, 'S').text(kind.Name).text(s.part.Label).number(uint64(s.depth)).flag(s.is(switchedOff)).flag(s.is(running))
	links := s.links()
	for i := range links {
		for _, t := range links[i].Targets() {
			if t.Entity.Alive() && !t.Entity.Local() {
				b = append(b, 'R').text(kind.Links[i].Key).handle(t.Entity)
			}
		}
	}
	for i := range kind.State {
		b = b.field(kind.State[i].Key, s.State(i), s.store.world.forms)
	}
	return b
}

// field leaves out a value whose spelling is all zeros, which is that of every type's zero.
func (b spelling) field(key string, v reflect.Value, known structForms) spelling {
	head := append(b, 'F').text(key)
	all := head.value(v, known)
	if !slices.ContainsFunc(all[len(head):], func(c byte) bool { return c != 0 }) {
		return all[:len(b)]
	}
	return all
}

// value spells the addressable v. A nil slice or map reads as an empty one, and every NaN alike.
func (b spelling) value(v reflect.Value, known structForms) spelling {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return b.flag(v.Bool())
	case kind == reflect.String:
		return b.text(v.String())
	case v.CanInt():
		return binary.AppendVarint(b, v.Int())
	case v.CanUint():
		return b.number(v.Uint())
	case v.CanFloat() && math.IsNaN(v.Float()):
		return binary.BigEndian.AppendUint64(b, 0x7ff8<<48)
	case v.CanFloat():
		return binary.BigEndian.AppendUint64(b, math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		return b.structure(v, known)
	case kind == reflect.Pointer && !v.IsNil():
		return b.flag(true).value(v.Elem(), known)
	case kind == reflect.Map:
		b = b.number(uint64(v.Len()))
		for _, e := range sortedEntries(v, known) {
			b = append(b, e.spelled...)
		}
		return b
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			b = b.number(uint64(v.Len()))
		}
		for i := range v.Len() {
			b = b.value(v.Index(i), known)
		}
		return b
	default:
		return b.flag(false)
	}
}

func (b spelling) structure(v reflect.Value, known structForms) spelling {
	form := known.of(v.Type())
	switch {
	case form.entity:
		return b.handle(*as[Entity](placeOfValue(v)))
	case form.address:
		a := as[Address](placeOfValue(v))
		return b.text(a.target).number(uint64(a.top))
	case form.text && v.IsZero():
		return b.text("")
	case form.text:
		m, _ := reflect.TypeAssert[encoding.TextMarshaler](Exposed(v).Addr())
		text, _ := m.MarshalText() // One that fails here fails alike on every machine.
		return b.text(string(text))
	}
	for _, f := range form.fields {
		field := v.Field(f.index)
		if !isScalar(field.Kind()) {
			field = Exposed(field)
		}
		b = b.field(f.name, field, known)
	}
	return b.flag(false)
}

// structForm is how a struct type is spelled. Working that out takes longer than the spelling.
type structForm struct {
	entity, address, text bool
	fields                []formField
}

type formField struct {
	name  string
	index int
}

// structForms remembers the forms that have been worked out, unless it is nil.
type structForms map[reflect.Type]*structForm

func (known structForms) of(t reflect.Type) *structForm {
	if form := known[t]; form != nil {
		return form
	}
	form := &structForm{
		entity:  t.NumField() == 2 && IsEntity(t),
		address: t.NumField() == 3 && IsAddress(t),
		text:    reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextMarshaler]()) && IsText(t),
	}
	for i := range t.NumField() {
		// What opts out is not state, so a saved game does not keep it.
		if sf := t.Field(i); sf.Tag.Get("ect") != "-" && (isScalar(sf.Type.Kind()) || isOwned(sf)) {
			form.fields = append(form.fields, formField{sf.Name, i})
		}
	}
	if known != nil {
		known[t] = form
	}
	return form
}

// entry is a settable copy of one key of a map and its value.
type entry struct {
	key, value reflect.Value
	spelled    spelling
}

func sortedEntries(m reflect.Value, known structForms) []entry {
	entries := make([]entry, 0, m.Len())
	for at := m.MapRange(); at.Next(); {
		e := entry{key: reflect.New(m.Type().Key()).Elem(), value: reflect.New(m.Type().Elem()).Elem()}
		e.key.SetIterKey(at)
		e.value.SetIterValue(at)
		e.spelled = spelling(nil).value(e.key, known).value(e.value, known)
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return bytes.Compare(a.spelled, b.spelled) })
	return entries
}
