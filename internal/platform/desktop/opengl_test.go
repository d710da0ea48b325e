//go:build cgo && !nowindow

package desktop

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"
	"github.com/faiface/pixel/imdraw"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/gfx/software"
	"github.com/trellis/trellis/internal/platform"
	"github.com/trellis/trellis/internal/testkit/picturetest"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
)

const side = 128 // of the window

func TestMain(m *testing.M) {
	switch proctest.Role() {
	case "":
		os.Exit(m.Run())
	case "crash":
		crashBesideTheMainThread()
	}
	play := map[string]func(platform.Window) error{"pictures": comparePictures, "shaders": tryShaders}[proctest.Role()]
	if err := Run(platform.Options{Options: display.Options{Title: "Test", Size: pixel.V(side, side), NoVSync: true}}, play); err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func TestOpenGLDrawsWhatSoftwareDraws(t *testing.T) {
	t.Parallel()
	t.Log(xvfbtest.Run(t, proctest.Self(t, "pictures")))
}

func TestOpenGLRunsAUsersShaderAndKeepsTheLastGoodOne(t *testing.T) {
	t.Parallel()
	out := xvfbtest.Run(t, proctest.Self(t, "shaders"))
	if !regexp.MustCompile(`^\{0 255 0 255\}\ntint.glsl:3: .*missing.*\n\{0 255 0 255\}\n\{255 0 0 255\}\n$`).MatchString(out) {
		t.Errorf("want green, one fault on line 3, green again and then red; got:\n%s", out)
	}
}

func TestAnOldOpenGLIsExplained(t *testing.T) {
	t.Parallel()
	cmd := proctest.Self(t, "pictures")
	cmd.Env = append(cmd.Env, "MESA_GL_VERSION_OVERRIDE=2.1")
	p := xvfbtest.Start(t, cmd)
	if status := p.Wait(); status != 1 || !strings.HasSuffix(p.Output(), "it needs OpenGL 3.3, or run with --headless\n") {
		t.Errorf("status %d:\n%s", status, p.Output())
	}
}

func comparePictures(w platform.Window) (err error) {
	target, _ := w.Target()
	all, ground := drawings(), pixel.RGB(0.2, 0.3, 0.4)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		draw := func(s *gfx.Screen) *image.RGBA {
			s.Clear(ground)
			all[name](s)
			return s.Read()
		}
		got, want := draw(target.(*gfx.Screen)), draw(software.NewScreen(side, side))
		drawn, wrong := picturetest.Differing(want, image.NewUniform(ground)), picturetest.Differing(want, got)
		fmt.Printf("%s: of %d pixels drawn, %d differ\n", name, drawn, wrong)
		if drawn < 1000 || wrong > drawn/200 {
			err = errors.Join(err, fmt.Errorf("%s is wrong", name))
		}
		w.Present()
	}
	return err
}

func tryShaders(w platform.Window) error {
	target, _ := w.Target()
	screen := target.(*gfx.Screen)
	for _, body := range []string{"tint", "missing", "tint.grba"} {
		shader, err := gfx.ParseShader("tint.glsl", "uniform vec4 tint = vec4(0, 1, 0, 1);\nvec4 shade(vec2 uv) {\n\treturn "+body+";\n}\n")
		if err != nil {
			return err
		}
		f := &gfx.Frame{Report: func(_ *gfx.Shader, err error) { fmt.Println(err) }}
		call := shaded(quad(f, screen.Area(), pixel.Rect{}, gfx.Vertex{}), shader)
		f.Passes = []gfx.Pass{{Area: screen.Area(), Scale: 1, Clear: true, Calls: []gfx.Call{call, call}}}
		screen.Draw(f)
		fmt.Println(screen.Read().At(side/2, side/2))
	}
	return nil
}

// drawings returns one drawing for each thing that a device does.
func drawings() map[string]func(*gfx.Screen) {
	whole, middle, white := pixel.R(0, 0, side, side), pixel.R(16, 16, 112, 112), gfx.Color(pixel.Alpha(1))
	small := checks(24, 24)
	sprite := func(f *gfx.Frame, kind gfx.Kind, t *gfx.Texture, to pixel.Rect) gfx.Call {
		frame := [4]uint16{2: uint16(t.Width), 3: uint16(t.Height)}
		c := quad(f, to, t.Bounds(), gfx.Vertex{Kind: kind, Color: white, Intensity: 255, Params: frame})
		c.Texture = t
		return c
	}
	all := map[string]func(*gfx.Screen){"Pixel's own": drawWithPixel}
	add := func(name string, passes func(f *gfx.Frame) []gfx.Pass) {
		all[name] = func(s *gfx.Screen) {
			f := &gfx.Frame{}
			f.Passes = passes(f)
			s.Draw(f)
		}
	}
	on := func(target *gfx.Texture, calls ...gfx.Call) gfx.Pass {
		return gfx.Pass{Target: target, Clear: target != nil, Area: whole, Scale: 1, Calls: calls}
	}
	for name, v := range map[string]gfx.Vertex{
		"ring":  {Kind: gfx.Box, Params: [4]uint16{gfx.Param(40), gfx.Param(30), gfx.Param(20), gfx.Param(9)}},
		"glow":  {Kind: gfx.Glow, Params: [4]uint16{gfx.Param(48), gfx.Param(48)}, Additive: true},
		"flash": {Flash: [4]uint8{0, 255, 0, 128}},
	} {
		v.Color = gfx.Color(pixel.RGB(1, 0.5, 0).Scaled(0.8))
		add(name, func(f *gfx.Frame) []gfx.Pass {
			return []gfx.Pass{on(nil, quad(f, middle, pixel.R(-48, -48, 48, 48), v))}
		})
	}
	for _, blend := range []gfx.Blend{gfx.BlendOver, gfx.BlendMultiply, gfx.BlendScreen} {
		add(fmt.Sprint("smooth, in blend ", blend), func(f *gfx.Frame) []gfx.Pass {
			c := sprite(f, gfx.Picture, small, middle)
			c.Blend, c.Smooth = blend, true
			return []gfx.Pass{on(nil, c)}
		})
	}
	for effect := gfx.Outline; effect <= gfx.Blur; effect++ {
		add(effect.String(), func(f *gfx.Frame) []gfx.Pass {
			layer, glow := &gfx.Texture{}, &gfx.Texture{}
			glow.Resize(small.Width, small.Height)
			layer.Resize(side, side)
			c := shaded(sprite(f, gfx.Layer, layer, whole), effect.Shader())
			for i, u := range c.Shader.Uniforms {
				switch u.Name {
				case "texel":
					c.Values[i].Numbers = [4]float32{3.0 / side}
				case "glow":
					c.Values[i].Texture = glow
				}
			}
			return []gfx.Pass{on(glow, sprite(f, gfx.Picture, small, whole)), on(layer, sprite(f, gfx.Picture, small, middle)), on(nil, c)}
		})
	}
	add("an image that is sharp as the picture and smooth as a uniform", func(f *gfx.Frame) []gfx.Pass {
		v := gfx.Vertex{Kind: gfx.Picture, Color: white, Intensity: 255, Params: [4]uint16{2: 24, 3: 24}}
		c := shaded(quad(f, whole, pixel.R(4, 4, 20, 20), v), gfx.Bloom.Shader())
		c.Texture, c.Values[3].Texture = small, small
		return []gfx.Pass{on(nil, c)}
	})
	add("lights", func(f *gfx.Frame) []gfx.Pass {
		lights, unit := &gfx.Texture{}, pixel.R(-1, -1, 1, 1)
		lights.Resize(side/2, side/2)
		calls := []gfx.Call{
			quad(f, pixel.R(40, 40, 60, 90), unit, gfx.Vertex{Color: [4]uint16{3: 65535}}), // a shadow
			quad(f, whole, unit, gfx.Vertex{Kind: gfx.Light, Color: white, Params: [4]uint16{gfx.Param(2)}}),
			quad(f, whole, unit, gfx.Vertex{Kind: gfx.Light, Color: white, Params: [4]uint16{gfx.Param(1), 40000, 60000}}),
		}
		for i := range calls {
			calls[i].Blend = gfx.BlendLight
		}
		stain := sprite(f, gfx.Picture, small, pixel.R(0, 0, side, 40))
		stain.Blend = gfx.BlendMultiply
		lit := on(nil, sprite(f, gfx.Picture, small, middle), stain)
		lit.Lights, lit.LightArea = lights, whole
		return []gfx.Pass{on(lights, calls...), lit}
	})
	wide := checks(1<<16+100, 4) // wider than any card's textures
	for _, smooth := range []bool{false, true} {
		add(fmt.Sprint("the seams of pages, smooth: ", smooth), func(f *gfx.Frame) []gfx.Pass {
			var calls []gfx.Call
			for i := range 8 {
				seam, y := float64((i+1)*8192), float64(16*i)
				c := quad(f, pixel.R(0, y, side, y+16), pixel.R(seam-24, 0, seam+8, 4), gfx.Vertex{Kind: gfx.Picture, Color: white, Intensity: 255})
				c.Texture, c.Smooth = wide, smooth
				calls = append(calls, c)
			}
			return []gfx.Pass{on(nil, calls...)}
		})
	}
	return all
}

func drawWithPixel(s *gfx.Screen) {
	shapes := imdraw.New(nil)
	shapes.Color = pixel.RGB(1, 0, 0)
	shapes.Push(pixel.V(4, 4), pixel.V(120, 10))
	shapes.Color = pixel.RGB(0, 0, 1).Scaled(0.5)
	shapes.Push(pixel.V(30, 120))
	shapes.Polygon(0)
	shapes.Draw(s)
	picture := &pixel.PictureData{Pix: checks(24, 24).Pix, Stride: 24, Rect: pixel.R(10, 10, 34, 34)}
	pixel.NewSprite(picture, picture.Rect).Draw(s, pixel.IM.Scaled(pixel.ZV, 2).Moved(pixel.V(90, 90)))
}

// checks returns a texture with opaque, translucent and clear texels.
func checks(width, height int) *gfx.Texture {
	t := &gfx.Texture{Width: width, Height: height}
	colors := []color.RGBA{{255, 240, 200, 255}, {}, {0, 100, 120, 128}, {200, 0, 0, 255}, {20, 220, 40, 255}}
	for i := range width * height {
		t.Pix = append(t.Pix, colors[(i%width+i/width*2)%len(colors)])
	}
	return t
}

// quad adds a rectangle to a frame, and returns the call that draws it.
func quad(f *gfx.Frame, to, uv pixel.Rect, v gfx.Vertex) gfx.Call {
	first := uint32(len(f.Vertices))
	for i, at := range to.Vertices() {
		v.X, v.Y, v.U, v.V = float32(at.X), float32(at.Y), float32(uv.Vertices()[i].X), float32(uv.Vertices()[i].Y)
		f.Vertices = append(f.Vertices, v)
	}
	f.Indices = append(f.Indices, first, first+1, first+2, first, first+2, first+3)
	return gfx.Call{First: len(f.Indices) - 6, Count: 6}
}

// shaded gives a call a shader, with its defaults.
func shaded(c gfx.Call, shader *gfx.Shader) gfx.Call {
	c.Shader = shader
	for _, u := range shader.Uniforms {
		c.Values = append(c.Values, gfx.Value{Numbers: u.Default})
	}
	return c
}
