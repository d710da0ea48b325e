// Package gfx is what a renderer needs of a graphics card: a [Device] that draws a [Frame] of triangles.
//
// A frame is plain data, and names its textures and shaders by pointer. A device makes its own copy of each when it is first drawn,
// and frees the copy once it has gone unused. So nothing is opened or closed, and a device that has lost everything just starts again.
// The packages below implement Device: gl for OpenGL and WebGL2, and software in memory.
//
// Everywhere y points up, rows run from the bottom, and colours are premultiplied unless a comment says otherwise.
package gfx

import (
	"image"
	"image/color"

	"github.com/faiface/pixel"
)

// Device draws on a screen: a window, a canvas or a picture.
type Device interface {
	// Draw runs the passes of a frame in order. It keeps none of the frame's slices.
	Draw(f *Frame)
	// Read returns the pixels of the screen, at the size of the last frame.
	Read() *image.RGBA
}

// Frame is some drawing. One picture on the screen may take several.
type Frame struct {
	Size     image.Point // of the screen, in pixels
	Vertices []Vertex
	Indices  []uint32 // into Vertices, three for each triangle
	Passes   []Pass
	// Report, unless it is nil, is told of a shader that the device cannot run, or knows that a browser cannot, once or in every frame.
	Report func(*Shader, error)
	// Faults is where the device adds, unless it is there, the error of each shader in the frame that did not compile.
	Faults []error
}

// Pass draws on one target.
type Pass struct {
	// Target is a [Texture.Drawn], or nil for the screen. No call may sample it.
	Target *Texture
	// Area is the part of the vertices' plane that fills the target.
	Area pixel.Rect
	// Clear first sets every pixel to Background. Clearing the screen begins a new picture, which is how a device counts time.
	Clear      bool
	Background pixel.RGBA
	// Lights, unless it is nil, covers LightArea and multiplies the colour of all that is not [Vertex.Unlit]. See [FullLight].
	Lights    *Texture
	LightArea pixel.Rect
	// Time is a shader's TIME, and Scale the pixels in a unit of its SIZE where that is not a texel.
	Time, Scale float32
	Calls       []Call
}

// IsLit reports whether the pass's Lights count in a call. They do not in one that multiplies, as what lies below that is lit already.
func (p *Pass) IsLit(c *Call) bool { return p.Lights != nil && c.Blend != BlendMultiply }

// FullLight is the value in [Pass.Lights] that leaves a colour as it is. Light can so brighten it up to twice.
const FullLight = 128.0 / 255

// Call draws triangles that share a texture, a blend and a material.
type Call struct {
	First, Count int // of the frame's indices
	Texture      *Texture
	Smooth       bool // sampling is bilinear, and not of the nearest texel
	Blend        Blend
	Shader       *Shader // nil for none
	Values       []Value // one for each of the shader's uniforms
	Slices       Slices  // only with a Shader
}

// Blend is how a colour meets what lies below it. For adding, see [Vertex.Additive].
type Blend uint8

// The blends. Multiply and Screen leave the target's alpha as it is.
const (
	BlendOver Blend = iota
	BlendMultiply
	BlendScreen
	// BlendLight adds the colour where the target's alpha is 0, and then replaces that alpha. So opaque black keeps the next light
	// out, and that light wipes the shadow away again. It is for vertices of the kinds [Plain] and [Light] alone.
	BlendLight
)

// Texture is a picture that calls sample. Outside its edges it is transparent.
type Texture struct {
	Width, Height int
	Pix           []color.RGBA
	// Version must change whenever the fields above do.
	Version int
	// Drawn says that the pixels come from a pass, and that Pix is the device's to use or to leave empty.
	Drawn bool
}

// Bounds returns the texture's size as a rectangle.
func (t *Texture) Bounds() pixel.Rect { return pixel.R(0, 0, float64(t.Width), float64(t.Height)) }

// Resize sets the size of a texture that is drawn.
func (t *Texture) Resize(width, height int) {
	if width != t.Width || height != t.Height {
		*t = Texture{Width: width, Height: height, Version: t.Version + 1, Drawn: true}
	}
}
