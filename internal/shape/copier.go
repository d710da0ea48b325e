package shape

import (
	"reflect"
	"slices"
	"strings"
)

// Copier is the steps that take the memory of one type back to an earlier moment, in place: its own bytes, and what its slices and
// maps hold. Unlike [Type.CopyState] it covers the fields that are not state too. It follows no pointer, and leaves out the engine's
// wiring and whatever is tagged `ect:"local"`. It is read-only. memorycopy.go runs it.
type Copier struct {
	size     uintptr
	runs     []run     // the bytes that hold no pointer
	pointers []uintptr // the offsets of the words that do
	holdings []holding
}

type run struct{ offset, size uintptr }

// holding is a field whose content lies elsewhere: a slice, a map, or a value that only its text can copy.
type holding struct {
	offset    uintptr
	of        *Type
	key, elem *Copier // elem is nil for a text
}

// What a byte is to a Copier.
const (
	leftOut byte = iota
	plainByte
	pointerByte
)

const wordSize = 4 << (^uintptr(0) >> 63)

// NewCopier returns the copier of t.
func NewCopier(t *Type) *Copier { return copiers{}.of(t) }

// NewLocalCopier returns one that copies just the local fields of the struct t, and not what they hold.
func NewLocalCopier(t *Type) *Copier {
	bytes := make([]byte, t.Go.Size())
	markLocal(bytes, t)
	c := &Copier{size: t.Go.Size()}
	c.setRuns(bytes)
	return c
}

// IsEmpty reports whether there is nothing to copy.
func (c *Copier) IsEmpty() bool { return len(c.runs)+len(c.pointers) == 0 }

// Holds reports whether [Copier.SaveHeld] has anything to do.
func (c *Copier) Holds() bool { return len(c.holdings) > 0 }

// copiers holds those that have been begun.
type copiers map[*Type]*Copier

func (all copiers) of(t *Type) *Copier {
	if c := all[t]; c != nil {
		return c
	}
	c, bytes := &Copier{}, make([]byte, t.Go.Size())
	all[t] = c
	markPointers(bytes, t.Go)
	all.add(c, bytes, 0, t)
	c.setRuns(bytes)
	c.size = t.Go.Size()
	return c
}

// add notes the holdings of the t at an offset, and strikes out its bytes that are to stay.
func (all copiers) add(c *Copier, bytes []byte, offset uintptr, t *Type) {
	switch kind := t.Go.Kind(); {
	case t.isLocal() || t.isEnginePart() || t.Go.PkgPath() == "sync" || t.Go.PkgPath() == "sync/atomic":
		clear(bytes[offset:][:t.Go.Size()])
	case t.whole:
	case t.byText:
		c.holdings = append(c.holdings, holding{offset: offset, of: t})
	case kind == reflect.Struct:
		for i := range t.members {
			if f := &t.members[i]; f.local {
				clear(bytes[offset+f.Offset:][:f.Type.Size()])
			} else {
				all.add(c, bytes, offset+f.Offset, f.Shape)
			}
		}
	case kind == reflect.Array:
		for i := range uintptr(t.Go.Len()) {
			all.add(c, bytes, offset+i*t.elem.Go.Size(), t.elem)
		}
	case !t.isContainer() || !t.Plain && t.holdsItself(): // Only state is sure to have no ring.
	case kind == reflect.Slice:
		c.holdings = append(c.holdings, holding{offset, t, nil, all.of(t.elem)})
	default:
		c.holdings = append(c.holdings, holding{offset, t, all.of(t.Key), all.of(t.elem)})
	}
}

func (t *Type) holdsItself() bool {
	return t.elem.search(func(inner *Type) bool { return inner == t }, inside(nil))
}

// isLocal reports whether t is a struct that has asked, by the tag of its first field, to be treated as a local field wherever it is.
func (t *Type) isLocal() bool { return mark(t.Go) == "local" }

// isEnginePart reports whether t is a header, a slot or a signal.
func (t *Type) isEnginePart() bool {
	return t.Class == Struct && strings.HasSuffix(t.Go.PkgPath(), "/trellis/internal/engine") && strings.Contains(t.Go.Name(), "[")
}

func markLocal(bytes []byte, t *Type) {
	for i := range t.members {
		f := &t.members[i]
		if own := bytes[f.Offset:][:f.Type.Size()]; f.local || f.Shape.isLocal() {
			markPointers(own, f.Type)
		} else {
			markLocal(own, f.Shape)
		}
	}
}

// markPointers says of each byte of a t whether it is part of a pointer.
func markPointers(bytes []byte, t reflect.Type) {
	for i := range bytes {
		bytes[i] = plainByte
	}
	words := 0 // at the start
	switch t.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func, reflect.String, reflect.Slice:
		words = 1
	case reflect.Interface:
		words = 2
	case reflect.Struct:
		for f := range t.Fields() {
			markPointers(bytes[f.Offset:][:f.Type.Size()], f.Type)
		}
	case reflect.Array:
		for element := range slices.Chunk(bytes, max(int(t.Elem().Size()), 1)) {
			markPointers(element, t.Elem())
		}
	default:
	}
	for i := range words * wordSize {
		bytes[i] = pointerByte
	}
}

func (c *Copier) setRuns(bytes []byte) {
	for i, b := range bytes {
		switch at := uintptr(i); {
		case b == pointerByte && at%wordSize == 0:
			c.pointers = append(c.pointers, at)
		case b == plainByte && i > 0 && bytes[i-1] == plainByte:
			c.runs[len(c.runs)-1].size++
		case b == plainByte:
			c.runs = append(c.runs, run{at, 1})
		}
	}
}
