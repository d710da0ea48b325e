package webgl

import (
	"image"
	"syscall/js"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/gfx/gl"
)

// WebGL2's constants.
const (
	triangles        = 0x0004
	blend            = 0x0be2
	maxTextureSize   = 0x0d33
	unsignedByte     = 0x1401
	unsignedInt      = 0x1405
	rgba             = 0x1908
	colorBufferBit   = 0x4000
	rgba8            = 0x8058
	texture0         = 0x84c0
	streamDraw       = 0x88e0
	compileStatus    = 0x8b81
	linkStatus       = 0x8b82
	colorAttachment0 = 0x8ce0
)

// Device draws on the canvas of a WebGL2 context, which should be made with no antialiasing and no depth buffer.
// While the context is lost it draws nothing, and once that is restored it makes all that it needs again. For the browser to restore
// it, the canvas's owner must call preventDefault on the event webglcontextlost.
type Device struct {
	context js.Value
	device  *gl.Device // nil until the context is next drawn on
}

// New returns the device of a context, for as long as the page lives.
func New(context js.Value) *Device {
	d := &Device{context: context}
	context.Get("canvas").Call("addEventListener", "webglcontextrestored", js.FuncOf(func(js.Value, []js.Value) any {
		d.device = nil
		return nil
	}))
	return d
}

// Draw implements [gfx.Device].
func (d *Device) Draw(f *gfx.Frame) {
	if !d.context.Call("isContextLost").Bool() {
		d.current().Draw(f)
	}
}

// Read implements [gfx.Device]. Call it before the browser has shown the picture, which clears the canvas's buffer.
func (d *Device) Read() *image.RGBA { return d.current().Read() }

func (d *Device) current() *gl.Device {
	if d.device == nil {
		d.device = gl.New(&api{gl: d.context, objects: map[uint32]js.Value{0: js.Null()}, locationsOf: map[uint32][]uint32{}})
	}
	return d.device
}

// api implements [gl.API]. WebGL2's objects and locations are values, which it numbers.
type api struct {
	gl          js.Value
	objects     map[uint32]js.Value
	locationsOf map[uint32][]uint32 // by program
	last        uint32
	staging     js.Value // a Uint8Array, through which bytes reach the context
	room        int
}

func (a *api) keep(object js.Value) uint32 {
	a.last++
	a.objects[a.last] = object
	return a.last
}

// stage returns an array that starts with data, and is good until the next call.
func (a *api) stage(data []byte) js.Value {
	const maxKept = 16 << 20
	array := a.staging
	if len(data) > a.room {
		array = js.Global().Get("Uint8Array").New(min(2*len(data), max(len(data), maxKept)))
		if len(data) <= maxKept {
			a.staging, a.room = array, array.Length()
		}
	}
	js.CopyBytesToJS(array, data)
	return array
}

func (*api) ShaderHeader() string { return gl.WebHeader }

func (a *api) MaxTextureSize() int {
	if size := a.gl.Call("getParameter", maxTextureSize); size.Truthy() {
		return size.Int()
	}
	return 2048 // The context is lost, and this is the least that any has.
}

var objectNames = map[gl.Object]string{
	gl.Texture: "Texture", gl.VertexBuffer: "Buffer", gl.IndexBuffer: "Buffer", gl.Framebuffer: "Framebuffer",
	gl.VertexArray: "VertexArray", gl.Shader: "Shader", gl.Program: "Program",
}

func (a *api) Create(kind gl.Object) uint32 { return a.keep(a.gl.Call("create" + objectNames[kind])) }

func (a *api) Bind(kind gl.Object, id uint32) {
	switch object := a.objects[id]; kind {
	case gl.Program:
		a.gl.Call("useProgram", object)
	case gl.VertexArray:
		a.gl.Call("bindVertexArray", object)
	case gl.Texture:
		a.gl.Call("bindTexture", uint32(kind), object)
	case gl.Framebuffer:
		a.gl.Call("bindFramebuffer", uint32(kind), object)
	default:
		a.gl.Call("bindBuffer", uint32(kind), object)
	}
}

func (a *api) Delete(kind gl.Object, id uint32) {
	if id == 0 {
		return
	}
	a.gl.Call("delete"+objectNames[kind], a.objects[id])
	for _, location := range a.locationsOf[id] {
		delete(a.objects, location)
	}
	delete(a.locationsOf, id)
	delete(a.objects, id)
}

func (a *api) CompileShader(stage uint32, source string) (uint32, string) {
	shader := a.gl.Call("createShader", stage)
	if !shader.Truthy() {
		return 0, "the context is lost"
	}
	a.gl.Call("shaderSource", shader, source)
	a.gl.Call("compileShader", shader)
	return a.checked(shader, "Shader", compileStatus)
}

func (a *api) LinkProgram(vertex, fragment uint32) (uint32, string) {
	program := a.gl.Call("createProgram")
	if !program.Truthy() {
		return 0, "the context is lost"
	}
	a.gl.Call("attachShader", program, a.objects[vertex])
	a.gl.Call("attachShader", program, a.objects[fragment])
	a.gl.Call("linkProgram", program)
	return a.checked(program, "Program", linkStatus)
}

// checked keeps a shader or a program whose status is good, and otherwise deletes it and returns its log.
func (a *api) checked(object js.Value, kind string, status int) (uint32, string) {
	if a.gl.Call("get"+kind+"Parameter", object, status).Truthy() {
		return a.keep(object), ""
	}
	defer a.gl.Call("delete"+kind, object)
	return 0, a.gl.Call("get"+kind+"InfoLog", object).String()
}

func (a *api) UniformLocation(program uint32, name string) int32 {
	location := a.gl.Call("getUniformLocation", a.objects[program], name)
	if !location.Truthy() {
		return -1
	}
	id := a.keep(location)
	a.locationsOf[program] = append(a.locationsOf[program], id)
	return int32(id)
}

func (a *api) UniformFloats(location int32, n int, v [4]float32) {
	switch at := a.objects[uint32(location)]; n {
	case 1:
		a.gl.Call("uniform1f", at, v[0])
	case 2:
		a.gl.Call("uniform2f", at, v[0], v[1])
	case 3:
		a.gl.Call("uniform3f", at, v[0], v[1], v[2])
	default:
		a.gl.Call("uniform4f", at, v[0], v[1], v[2], v[3])
	}
}

func (a *api) UniformInt(location, value int32) {
	a.gl.Call("uniform1i", a.objects[uint32(location)], value)
}

func (a *api) ActiveTexture(unit int) { a.gl.Call("activeTexture", texture0+unit) }

func (a *api) TexImage2D(width, height int, pix []byte) {
	data := js.Null()
	if len(pix) > 0 {
		data = a.stage(pix)
	}
	a.gl.Call("texImage2D", uint32(gl.Texture), 0, rgba8, width, height, 0, rgba, unsignedByte, data)
}

func (a *api) TexParameter(name, value uint32) {
	a.gl.Call("texParameteri", uint32(gl.Texture), name, value)
}

func (a *api) FramebufferTexture(texture uint32) {
	a.gl.Call("framebufferTexture2D", uint32(gl.Framebuffer), colorAttachment0, uint32(gl.Texture), a.objects[texture], 0)
}

func (a *api) BufferData(kind gl.Object, data []byte) {
	a.gl.Call("bufferData", uint32(kind), a.stage(data), streamDraw, 0, len(data))
}

func (a *api) VertexAttribPointer(index, kind uint32, normalized bool, stride, offset int) {
	a.gl.Call("enableVertexAttribArray", index)
	a.gl.Call("vertexAttribPointer", index, 4, kind, normalized, stride, offset)
}

func (a *api) Viewport(width, height int) { a.gl.Call("viewport", 0, 0, width, height) }

func (a *api) Clear(c [4]float32) {
	a.gl.Call("clearColor", c[0], c[1], c[2], c[3])
	a.gl.Call("clear", colorBufferBit)
}

func (a *api) BlendFuncSeparate(sourceRGB, targetRGB, sourceAlpha, targetAlpha uint32) {
	a.gl.Call("enable", blend)
	a.gl.Call("blendFuncSeparate", sourceRGB, targetRGB, sourceAlpha, targetAlpha)
}

func (a *api) DrawElements(first, count int) {
	a.gl.Call("drawElements", triangles, count, unsignedInt, 4*first)
}

func (a *api) ReadPixels(width, height int, pix []byte) {
	array := js.Global().Get("Uint8Array").New(len(pix))
	a.gl.Call("readPixels", 0, 0, width, height, rgba, unsignedByte, array)
	js.CopyBytesToGo(pix, array)
}
