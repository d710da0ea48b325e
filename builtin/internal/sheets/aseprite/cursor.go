package aseprite

import "image"

// cursor reads the format's little-endian values. Past the end it gives zeros, and sets short.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || n > len(c.rest) {
		c.rest, c.short = nil, true
		return nil
	}
	taken := c.rest[:n]
	c.rest = c.rest[n:]
	return taken
}

func (c *cursor) unsigned(bytes int) (n int) {
	for i, b := range c.take(bytes) {
		n |= int(b) << (8 * i)
	}
	return n
}

func (c *cursor) u8() int  { return c.unsigned(1) }
func (c *cursor) u16() int { return c.unsigned(2) }
func (c *cursor) u32() int { return c.unsigned(4) }
func (c *cursor) i16() int { return int(int16(c.u16())) } //nolint:gosec // The top bit is the sign.
func (c *cursor) i32() int { return int(int32(c.u32())) } //nolint:gosec // As above.

func (c *cursor) text() string { return string(c.take(c.u16())) }

func (c *cursor) rect() image.Rectangle {
	corner := image.Pt(c.i32(), c.i32())
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(c.u32(), c.u32()))}
}
