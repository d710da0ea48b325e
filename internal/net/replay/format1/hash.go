package format1

import (
	"bytes"
	"crypto/sha256"
	"encoding"
	"encoding/binary"
	"encoding/hex"
	"math"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// Hash returns the digest of all that is shared in w.
func (h *Hasher) Hash(w *engine.World) string {
	sum := sha256.New()
	b := spelling(w.RandomState()).text(string(w.Kept()[engine.CommandKeeper]))
	var visit func(e engine.Entity, depth uint64)
	visit = func(e engine.Entity, depth uint64) {
		if e.Local() {
			return
		}
		b = b.entity(e, depth)
		for s := range e.Systems() {
			b = h.system(b, s)
		}
		sum.Write(b)
		b = b[:0]
		for child := range e.EachChild {
			visit(child, depth+1)
		}
	}
	visit(w.Root(), 0)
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

func (b spelling) entity(e engine.Entity, depth uint64) spelling {
	id := e.ID()
	b = append(append(b, 'E'), id[:]...).number(depth).text(e.Name())
	b = b.flag(!e.Enabled()).flag(e.PausedForAll()).text(e.Alias()).number(uint64(len(e.Groups())))
	for _, group := range e.Groups() {
		b = b.text(group)
	}
	return b
}

// handle spells a local entity as a dead one.
func (b spelling) handle(e engine.Entity) spelling {
	if id := e.ID(); e.Alive() && !e.Local() {
		return append(append(b, 2), id[:]...)
	}
	return b.flag(e != engine.Entity{})
}

func (h *Hasher) system(b spelling, s *engine.System) spelling {
	var depth uint64
	for outer := s.Enclosing(); outer != nil; outer = outer.Enclosing() {
		depth++
	}
	kind := h.kinds[s.Kind()]
	b = append(b, 'S').text(kind.name).text(s.Part().Label).number(depth).flag(!s.Enabled()).flag(s.Running())
	for _, link := range kind.links {
		for _, t := range s.Links()[link.index].Targets() {
			if t.Entity.Alive() && !t.Entity.Local() {
				b = append(b, 'R').text(link.name).handle(t.Entity)
			}
		}
	}
	for _, f := range kind.state {
		b = h.field(b, f.name, s.State(f.index))
	}
	return b
}

// field leaves out a value whose spelling is all zeros, which is that of every type's zero.
func (h *Hasher) field(b spelling, name string, v reflect.Value) spelling {
	head := append(b, 'F').text(name)
	all := h.value(head, v)
	if !slices.ContainsFunc(all[len(head):], func(c byte) bool { return c != 0 }) {
		return all[:len(b)]
	}
	return all
}

// value spells the settable v.
func (h *Hasher) value(b spelling, v reflect.Value) spelling {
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
		return h.structure(b, v)
	case kind == reflect.Pointer && !v.IsNil():
		return h.value(b.flag(true), v.Elem())
	case kind == reflect.Map:
		return h.entries(b.number(uint64(v.Len())), v)
	case kind == reflect.Slice || kind == reflect.Array:
		if kind == reflect.Slice {
			b = b.number(uint64(v.Len()))
		}
		for i := range v.Len() {
			b = h.value(b, v.Index(i))
		}
		return b
	default:
		return b.flag(false)
	}
}

func (h *Hasher) structure(b spelling, v reflect.Value) spelling {
	switch t := shape.Of(v.Type()); {
	case t.Class == shape.Entity:
		return b.handle(codec.EntityOf(v))
	case t.Class == shape.Address:
		a := codec.AddressOf(v)
		return b.text(a.Target()).number(uint64(a.Levels() + 1))
	case t.Marshals && isText(t.Go) && v.IsZero():
		return b.text("")
	case t.Marshals && isText(t.Go):
		m, _ := reflect.TypeAssert[encoding.TextMarshaler](v.Addr())
		text, _ := m.MarshalText() // One that fails here failed alike in the recording.
		return b.text(string(text))
	default:
		for _, f := range h.fieldsOf(t) {
			b = h.field(b, f.name, shape.Exposed(v.Field(f.index)))
		}
		return b.flag(false)
	}
}

func (h *Hasher) entries(b spelling, m reflect.Value) spelling {
	var entries [][]byte
	key, value := reflect.New(m.Type().Key()).Elem(), reflect.New(m.Type().Elem()).Elem()
	for at := m.MapRange(); at.Next(); {
		key.SetIterKey(at)
		value.SetIterValue(at)
		entries = append(entries, h.value(h.value(nil, key), value))
	}
	slices.SortFunc(entries, bytes.Compare)
	return append(b, bytes.Join(entries, nil)...)
}
