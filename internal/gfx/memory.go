package gfx

import (
	"image/color"
	"unsafe"
)

// VertexSize is the bytes in a [Vertex].
const VertexSize = int(unsafe.Sizeof(Vertex{}))

// Bytes returns the memory of a slice. It is sound because these types hold no pointer and no padding.
func Bytes[T Vertex | uint32 | color.RGBA](s []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(element)))
}
