package paint

import "strings"

// Ink is the colour of outlines.
const Ink RGB = 0x2b1b33

// Parts holds each drawing's rows.
type Parts map[string][]string

// ReadParts reads a file of drawings. "= name" at the start of a line begins one, and each letter is a colour.
func ReadParts(drawings string) Parts {
	p := Parts{}
	for _, block := range strings.Split(drawings, "\n= ")[1:] { // The first is the file's heading.
		words := strings.Fields(block)
		p[words[0]] = words[1:]
	}
	return p
}

// Get paints a drawing. Its digits, from 1, stand for the given colours.
func (p Parts) Get(name string, digits ...RGB) Picture {
	palette := map[rune]RGB{
		'k': Ink, 'b': 0x5c3340, 'w': 0xfff6e4, 'c': 0xe3c4a0,
		'O': 0xffb35c, 'o': 0xf4873a, 'r': 0xc4552d,
		'Y': 0xfff3a0, 'y': 0xffd447, 'g': 0xd98c2b,
		'p': 0xff9d9d, 'R': 0xe8484f, 'M': 0xa52c4b,
		'v': 0xc09cf0, 'u': 0x8a62c8, 'U': 0x4d3f78,
		'a': 0xa8e6ff, 'i': 0x5aa6ec, 'I': 0x3a5aa8,
		't': 0x45d0bb, 'T': 0x22808a, 's': 0xb4bed6, 'S': 0x747ea6,
		'f': 0xbde65e, 'e': 0x74c84c, 'E': 0x35894a,
		'l': 0xe0ae6c, 'n': 0xa9713f, 'N': 0x74462f,
	}
	for i, c := range digits {
		palette[rune('1'+i)] = c
	}
	rows := p[name]
	out := Blank(len(rows[0]), len(rows))
	for y, row := range rows {
		for x, letter := range row {
			if c, ok := palette[letter]; ok {
				out.Dot(x, y, c)
			}
		}
	}
	return out
}
