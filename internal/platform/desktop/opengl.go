//go:build cgo && !nowindow

package desktop

import (
	"unsafe"

	ogl "github.com/go-gl/gl/v3.3-core/gl"

	"github.com/trellis/trellis/internal/gfx/gl"
)

// newDevice returns the device of the OpenGL 3.3 context that is current on this thread, where it must also be used.
func newDevice() (*gl.Device, error) {
	if err := ogl.Init(); err != nil {
		return nil, err
	}
	return gl.New(openGL{}), nil
}

// openGL implements [gl.API].
type openGL struct{}

func (openGL) ShaderHeader() string { return "#version 330 core\n" }

func (openGL) MaxTextureSize() int {
	var size int32
	ogl.GetIntegerv(ogl.MAX_TEXTURE_SIZE, &size)
	return int(size)
}

func (openGL) Create(kind gl.Object) (id uint32) {
	switch kind {
	case gl.Texture:
		ogl.GenTextures(1, &id)
	case gl.Framebuffer:
		ogl.GenFramebuffers(1, &id)
	case gl.VertexArray:
		ogl.GenVertexArrays(1, &id)
	default:
		ogl.GenBuffers(1, &id)
	}
	return id
}

func (openGL) Bind(kind gl.Object, id uint32) {
	switch kind {
	case gl.Texture:
		ogl.BindTexture(uint32(kind), id)
	case gl.Framebuffer:
		ogl.BindFramebuffer(uint32(kind), id)
	case gl.VertexArray:
		ogl.BindVertexArray(id)
	case gl.Program:
		ogl.UseProgram(id)
	default:
		ogl.BindBuffer(uint32(kind), id)
	}
}

// Delete is called only for these three kinds.
func (openGL) Delete(kind gl.Object, id uint32) {
	switch kind {
	case gl.Texture:
		ogl.DeleteTextures(1, &id)
	case gl.Shader:
		ogl.DeleteShader(id)
	case gl.Program:
		ogl.DeleteProgram(id)
	}
}

func (openGL) CompileShader(stage uint32, source string) (uint32, string) {
	shader, length := ogl.CreateShader(stage), int32(len(source))
	text, free := ogl.Strs(source)
	defer free()
	ogl.ShaderSource(shader, 1, text, &length)
	ogl.CompileShader(shader)
	return checked(shader, ogl.COMPILE_STATUS, ogl.GetShaderiv, ogl.GetShaderInfoLog, ogl.DeleteShader)
}

func (openGL) LinkProgram(vertex, fragment uint32) (uint32, string) {
	program := ogl.CreateProgram()
	ogl.AttachShader(program, vertex)
	ogl.AttachShader(program, fragment)
	ogl.LinkProgram(program)
	return checked(program, ogl.LINK_STATUS, ogl.GetProgramiv, ogl.GetProgramInfoLog, ogl.DeleteProgram)
}

// checked returns a shader or a program whose status is good, and otherwise deletes it and returns its log.
func checked(id, status uint32, get func(id, name uint32, value *int32), getLog func(id uint32, size int32, length *int32, log *uint8),
	remove func(id uint32),
) (uint32, string) {
	var good, length int32
	get(id, status, &good)
	if good != 0 {
		return id, ""
	}
	log := make([]byte, 4096)
	getLog(id, int32(len(log)), &length, &log[0])
	remove(id)
	return 0, string(log[:length])
}

func (openGL) UniformLocation(program uint32, name string) int32 {
	text, free := ogl.Strs(name + "\x00")
	defer free()
	return ogl.GetUniformLocation(program, *text)
}

func (openGL) UniformFloats(location int32, n int, v [4]float32) {
	switch n {
	case 1:
		ogl.Uniform1f(location, v[0])
	case 2:
		ogl.Uniform2f(location, v[0], v[1])
	case 3:
		ogl.Uniform3f(location, v[0], v[1], v[2])
	default:
		ogl.Uniform4f(location, v[0], v[1], v[2], v[3])
	}
}

func (openGL) UniformInt(location, value int32) { ogl.Uniform1i(location, value) }

func (openGL) ActiveTexture(unit int) { ogl.ActiveTexture(ogl.TEXTURE0 + uint32(unit)) }

func (openGL) TexImage2D(width, height int, pix []byte) {
	if len(pix) == 0 { // OpenGL would leave whatever the memory held.
		pix = make([]byte, 4*width*height)
	}
	ogl.TexImage2D(ogl.TEXTURE_2D, 0, ogl.RGBA8, int32(width), int32(height), 0, ogl.RGBA, ogl.UNSIGNED_BYTE, unsafe.Pointer(&pix[0]))
}

func (openGL) TexParameter(name, value uint32) { ogl.TexParameteri(ogl.TEXTURE_2D, name, int32(value)) }

func (openGL) FramebufferTexture(texture uint32) {
	ogl.FramebufferTexture2D(ogl.FRAMEBUFFER, ogl.COLOR_ATTACHMENT0, ogl.TEXTURE_2D, texture, 0)
}

func (openGL) BufferData(kind gl.Object, data []byte) {
	ogl.BufferData(uint32(kind), len(data), unsafe.Pointer(&data[0]), ogl.STREAM_DRAW)
}

func (openGL) VertexAttribPointer(index, kind uint32, normalized bool, stride, offset int) {
	ogl.EnableVertexAttribArray(index)
	ogl.VertexAttribPointerWithOffset(index, 4, kind, normalized, int32(stride), uintptr(offset))
}

func (openGL) Viewport(width, height int) { ogl.Viewport(0, 0, int32(width), int32(height)) }

func (openGL) Clear(c [4]float32) {
	ogl.ClearColor(c[0], c[1], c[2], c[3])
	ogl.Clear(ogl.COLOR_BUFFER_BIT)
}

func (openGL) BlendFuncSeparate(sourceRGB, targetRGB, sourceAlpha, targetAlpha uint32) {
	ogl.Enable(ogl.BLEND)
	ogl.BlendFuncSeparate(sourceRGB, targetRGB, sourceAlpha, targetAlpha)
}

func (openGL) DrawElements(first, count int) {
	ogl.DrawElementsWithOffset(ogl.TRIANGLES, int32(count), ogl.UNSIGNED_INT, uintptr(4*first))
}

func (openGL) ReadPixels(width, height int, pix []byte) {
	ogl.ReadPixels(0, 0, int32(width), int32(height), ogl.RGBA, ogl.UNSIGNED_BYTE, unsafe.Pointer(&pix[0]))
}
