package shape

import (
	"bytes"
	"reflect"
	"unsafe"
)

// This file runs a [Copier]. What makes it sound, besides what memory.go says:
//   - A pointer is only ever written as a pointer, so the garbage collector hears of it, and a tape keeps each that it has saved as one.
//   - A tape is read by the copiers that wrote it, in the same order, after each slice has had its old header back.
//   - What has not changed is not written, since a slice or a map may be one that other goroutines read.

// Tape is what some values held at one moment. The zero Tape is empty.
type Tape struct {
	bytes    []byte
	pointers []unsafe.Pointer
	lengths  []int // of maps
	texts    []reflect.Value
}

// Reset empties the tape, and keeps its room.
func (t *Tape) Reset() {
	*t = Tape{t.bytes[:0], t.pointers[:0], t.lengths[:0], t.texts[:0]}
}

// Size returns the bytes on the tape.
func (t *Tape) Size() int { return len(t.bytes) + wordSize*len(t.pointers) }

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }

func pointerAt(at unsafe.Pointer, offset uintptr) *unsafe.Pointer {
	return (*unsafe.Pointer)(unsafe.Add(at, offset))
}

// Copy writes one value's own bytes over another's.
func (c *Copier) Copy(to, from unsafe.Pointer) {
	for _, r := range c.runs {
		copy(bytesAt(unsafe.Add(to, r.offset), r.size), bytesAt(unsafe.Add(from, r.offset), r.size))
	}
	for _, offset := range c.pointers {
		*pointerAt(to, offset) = *pointerAt(from, offset)
	}
}

// Save adds so many values that lie side by side to a tape, with what they hold.
func (c *Copier) Save(first unsafe.Pointer, count int, tape *Tape) {
	tape.bytes = append(tape.bytes, bytesAt(first, uintptr(count)*c.size)...)
	for i := 0; i < count && len(c.pointers) > 0; i++ {
		at := unsafe.Add(first, uintptr(i)*c.size)
		for _, offset := range c.pointers {
			tape.pointers = append(tape.pointers, *pointerAt(at, offset))
		}
		if len(c.holdings) > 0 {
			c.SaveHeld(at, tape)
		}
	}
}

// Load undoes Save, and reports whether the values' own bytes had changed. It takes what it reads off the tape, so give it a copy.
func (c *Copier) Load(first unsafe.Pointer, count int, tape *Tape) (changed bool) {
	size := uintptr(count) * c.size
	saved := tape.bytes[:size]
	tape.bytes = tape.bytes[size:]
	changed = !bytes.Equal(saved, bytesAt(first, size))
	if !changed && len(c.holdings) == 0 {
		tape.pointers = tape.pointers[count*len(c.pointers):]
		return false
	}
	for i := range uintptr(count) {
		at := unsafe.Add(first, i*c.size)
		if changed {
			for _, r := range c.runs {
				copy(bytesAt(unsafe.Add(at, r.offset), r.size), saved[i*c.size+r.offset:])
			}
			for j, offset := range c.pointers {
				*pointerAt(at, offset) = tape.pointers[j]
			}
		}
		tape.pointers = tape.pointers[len(c.pointers):]
		c.LoadHeld(at, tape)
	}
	return changed
}

// SaveHeld adds what a value holds to a tape.
func (c *Copier) SaveHeld(value unsafe.Pointer, tape *Tape) {
	for i := range c.holdings {
		h := &c.holdings[i]
		switch at := unsafe.Add(value, h.offset); {
		case h.key != nil:
			h.saveMap(h.valueAt(at), tape)
		case h.elem == nil:
			tape.texts = append(tape.texts, h.of.CloneState(h.valueAt(at)))
		case len(*(*[]byte)(at)) > 0:
			h.elem.Save(*pointerAt(at, 0), len(*(*[]byte)(at)), tape)
		}
	}
}

// LoadHeld undoes SaveHeld for a value that has had its own bytes back.
func (c *Copier) LoadHeld(value unsafe.Pointer, tape *Tape) {
	for i := range c.holdings {
		h := &c.holdings[i]
		switch at := unsafe.Add(value, h.offset); {
		case h.key != nil:
			h.loadMap(h.valueAt(at), tape)
		case h.elem == nil:
			h.of.CopyState(h.valueAt(at), tape.texts[0])
			tape.texts = tape.texts[1:]
		case len(*(*[]byte)(at)) > 0:
			h.elem.Load(*pointerAt(at, 0), len(*(*[]byte)(at)), tape)
		}
	}
}

func (h *holding) valueAt(at unsafe.Pointer) reflect.Value { return reflect.NewAt(h.of.Go, at).Elem() }

func (h *holding) saveMap(m reflect.Value, tape *Tape) {
	tape.lengths = append(tape.lengths, m.Len())
	if m.Len() == 0 {
		return
	}
	key, value := reflect.New(h.of.Key.Go), reflect.New(h.of.elem.Go)
	for at := m.MapRange(); at.Next(); {
		key.Elem().SetIterKey(at)
		value.Elem().SetIterValue(at)
		h.key.Save(key.UnsafePointer(), 1, tape)
		h.elem.Save(value.UnsafePointer(), 1, tape)
	}
}

func (h *holding) loadMap(m reflect.Value, tape *Tape) {
	entries := make([][2]reflect.Value, tape.lengths[0])
	tape.lengths = tape.lengths[1:]
	changed := m.Len() != len(entries)
	for i := range entries {
		key, value := reflect.New(h.of.Key.Go), reflect.New(h.of.elem.Go)
		h.key.Load(key.UnsafePointer(), 1, tape)
		present := m.MapIndex(key.Elem())
		if present.IsValid() {
			value.Elem().Set(present)
		}
		changed = h.elem.Load(value.UnsafePointer(), 1, tape) || !present.IsValid() || changed
		entries[i] = [2]reflect.Value{key.Elem(), value.Elem()}
	}
	if !changed {
		return
	}
	m.Clear()
	for _, entry := range entries {
		m.SetMapIndex(entry[0], entry[1])
	}
}
