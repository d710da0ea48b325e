package gl

// API is the part of OpenGL 3.3 and WebGL2 that the device uses. Methods are named after the functions that they call, with
// their constant arguments left out. An object is a number, and 0 is none. All are called on the thread that has the context.
type API interface {
	// ShaderHeader returns what a shader starts with: its version, and any precisions.
	ShaderHeader() string
	MaxTextureSize() int

	// Create makes a texture, a buffer, a framebuffer or a vertex array.
	Create(kind Object) uint32
	// Bind binds any object but a shader; for a program, that is to use it.
	Bind(kind Object, id uint32)
	Delete(kind Object, id uint32)

	// CompileShader returns 0 and the compiler's log if it fails, and so does LinkProgram.
	CompileShader(stage uint32, source string) (shader uint32, log string)
	LinkProgram(vertex, fragment uint32) (program uint32, log string)
	// UniformLocation returns a negative number for a uniform that the program does not use.
	UniformLocation(program uint32, name string) int32
	// UniformFloats sets a float or a vector to the first n numbers.
	UniformFloats(location int32, n int, numbers [4]float32)
	UniformInt(location, value int32)

	ActiveTexture(unit int)
	// TexImage2D gives the bound texture RGBA bytes, or zeros for nil.
	TexImage2D(width, height int, pix []byte)
	TexParameter(name, value uint32)
	// FramebufferTexture makes a texture the bound framebuffer's colour.
	FramebufferTexture(texture uint32)

	// BufferData fills the bound buffer, for drawing once.
	BufferData(kind Object, data []byte)
	// VertexAttribPointer also enables the attribute, which has four numbers.
	VertexAttribPointer(index, kind uint32, normalized bool, stride, offset int)

	Viewport(width, height int)
	Clear(color [4]float32)
	// BlendFuncSeparate also enables blending.
	BlendFuncSeparate(sourceRGB, targetRGB, sourceAlpha, targetAlpha uint32)
	// DrawElements draws triangles from indices of 32 bits.
	DrawElements(first, count int)
	ReadPixels(width, height int, pix []byte)
}

// Object is a kind of object. The value is OpenGL's binding point for it, where it has one.
type Object uint32

// The kinds of object.
const (
	Texture      Object = 0x0de1
	VertexBuffer Object = 0x8892
	IndexBuffer  Object = 0x8893
	Framebuffer  Object = 0x8d40
	VertexArray  Object = 1
	Shader       Object = 2
	Program      Object = 3
)

// OpenGL's constants, which WebGL2 shares.
const (
	glZero, glOne                          = 0, 1
	glOneMinusSrcColor                     = 0x0301
	glOneMinusSrcAlpha                     = 0x0303
	glOneMinusDstAlpha                     = 0x0305
	glDstColor                             = 0x0306
	glUnsignedByte, glUnsignedShort        = 0x1401, 0x1403
	glFloat                                = 0x1406
	glNearest, glLinear                    = 0x2600, 0x2601
	glTextureMagFilter, glTextureMinFilter = 0x2800, 0x2801
	glTextureWrapS, glTextureWrapT         = 0x2802, 0x2803
	glRepeat, glClampToEdge                = 0x2901, 0x812f
	glFragmentShader, glVertexShader       = 0x8b30, 0x8b31
)
