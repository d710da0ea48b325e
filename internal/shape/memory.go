package shape

import (
	"encoding"
	"math"
	"reflect"
	"unsafe"
)

// This file holds the package's use of unsafe. What makes it sound:
//   - A plan is run only on a value of the type that it was compiled for.
//   - Every offset and size comes from reflection on that type, and an offset never passes through a pointer.
//   - A slice of any type has the header of a []byte, and an interface that holds a pointer is a type word and then that pointer.

// Exposed returns v, which must be addressable, in a form that can be read and set even if it is an unexported field.
func Exposed(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// IDs returns what the entity at an address counts as in a hash. That is zero for the zero entity.
type IDs func(entity unsafe.Pointer) Sum

// Sum runs the plan on the value at an address. It is zero if all of the value's state is.
func (p *Plan) Sum(value unsafe.Pointer, ids IDs) (sum Sum) {
	for i := range p.steps {
		s := &p.steps[i]
		at := unsafe.Add(value, s.offset)
		var n uint64
		switch s.op {
		case hashFloat64:
			n = floatBits(*(*float64)(at))
		case hashFloat32:
			n = floatBits(float64(*(*float32)(at)))
		case hash64:
			n = *(*uint64)(at)
		case hashInt32:
			n = uint64(*(*int32)(at))
		case hashInt16:
			n = uint64(*(*int16)(at))
		case hashInt8:
			n = uint64(*(*int8)(at))
		case hashUint32:
			n = uint64(*(*uint32)(at))
		case hashUint16:
			n = uint64(*(*uint16)(at))
		case hashUint8:
			n = uint64(*(*uint8)(at))
		default:
			sum = sum.PlusSum(s.weight, s.sum(at, ids))
			continue
		}
		sum = sum.Plus(s.weight, n)
	}
	return sum
}

func floatBits(f float64) uint64 {
	if math.IsNaN(f) {
		return 0x7ff8 << 48
	}
	return math.Float64bits(f)
}

// sum returns the mixed sum of what is more than a number.
func (s *step) sum(at unsafe.Pointer, ids IDs) Sum {
	switch s.op {
	case hashString:
		return SumOf(*(*string)(at))
	case hashEntity:
		return ids(at)
	case hashText:
		return s.text.sum(at)
	case hashArray:
		return s.sumElements(at, s.length, ids)
	case hashSlice:
		header := *(*[]byte)(at)
		return s.sumElements(unsafe.Pointer(unsafe.SliceData(header)), len(header), ids).Plus(s.weight, Scramble(uint64(len(header))))
	default:
		return s.sumEntries(reflect.NewAt(s.of.Go, at).Elem(), ids)
	}
}

func (d *detail) sumElements(first unsafe.Pointer, length int, ids IDs) (sum Sum) {
	for i := range length {
		if element := d.elem.Sum(unsafe.Add(first, uintptr(i)*d.size), ids); element != (Sum{}) {
			sum = sum.Add(element.At(uint64(i)))
		}
	}
	return sum
}

// sumEntries adds up the entries of a map, so their order does not matter.
func (d *detail) sumEntries(m reflect.Value, ids IDs) (sum Sum) {
	if m.Len() == 0 {
		return sum
	}
	key, value := reflect.New(d.of.Key.Go), reflect.New(d.of.elem.Go)
	for at := m.MapRange(); at.Next(); {
		key.Elem().SetIterKey(at)
		value.Elem().SetIterValue(at)
		sum = sum.Add(pair(d.key.Sum(key.UnsafePointer(), ids), d.elem.Sum(value.UnsafePointer(), ids)))
	}
	return sum
}

// textReader gets the text of values of one type from their addresses.
type textReader struct {
	marshaler encoding.TextMarshaler // a pointer to the type
	zero      string                 // the text of its zero value
}

func newTextReader(t reflect.Type) textReader {
	zero := reflect.New(t)
	r := textReader{}
	r.marshaler, _ = reflect.TypeAssert[encoding.TextMarshaler](zero)
	r.zero = string(r.read(zero.UnsafePointer()))
	return r
}

// read gives no text for a value that has none. One that fails here fails alike on every machine.
func (r textReader) read(at unsafe.Pointer) (text []byte) {
	defer func() { _ = recover() }()
	(*[2]unsafe.Pointer)(unsafe.Pointer(&r.marshaler))[1] = at
	text, _ = r.marshaler.MarshalText()
	return text
}

func (r textReader) sum(at unsafe.Pointer) Sum {
	if text := r.read(at); string(text) != r.zero {
		return SumOf(text).At(0)
	}
	return Sum{}
}
