package js

import (
	"errors"
	"image"
	"math"
	"strconv"
	"syscall/js"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/gfx/webgl"
)

// maxSide keeps the canvas within what every graphics card can draw on. A larger one is stretched.
const maxSide = 8192

// canvas is the page's canvas as a device. The browser shows whatever is on it whenever the game waits, as it does for a
// saved game. So a picture is neither sized nor cleared until the first thing is drawn in it.
type canvas struct {
	element js.Value
	device  *webgl.Device
	screen  *gfx.Screen
	box     pixel.Rect  // its place in the page's view, in CSS pixels with y down
	size    image.Point // in the display's pixels
	density float64     // the pixel ratio, of which size is rounded
	begun   bool        // the picture has been cleared
}

func openCanvas() (*canvas, error) {
	e := document().Call("getElementById", "trellis")
	if !e.Truthy() {
		e = element("canvas", "position:fixed;left:0;top:0;width:100%;height:100%")
		e.Set("id", "trellis")
	}
	context := try(e, "getContext", "webgl2", map[string]any{"alpha": false, "antialias": false, "depth": false})
	if !context.Truthy() {
		return nil, errors.New("this game needs WebGL2, which this browser lacks or has turned off; update the browser, or turn on its hardware acceleration")
	}
	e.Set("tabIndex", 0)
	for property, value := range map[string]string{"outline": "none", "touch-action": "none", "user-select": "none", "-webkit-user-select": "none"} {
		e.Get("style").Call("setProperty", property, value)
	}
	c := &canvas{element: e, device: webgl.New(context)}
	c.screen = gfx.NewScreen(c)
	c.measure()
	return c, nil
}

// measure follows the canvas's place on the page and the display's pixel ratio.
func (c *canvas) measure() {
	c.box = c.place()
	c.density = min(js.Global().Get("devicePixelRatio").Float(), maxSide/max(c.box.W(), c.box.H()))
	c.size = image.Pt(max(int(math.Round(c.box.W()*c.density)), 1), max(int(math.Round(c.box.H()*c.density)), 1))
	c.screen.Resize(c.size.X, c.size.Y)
}

func (c *canvas) place() pixel.Rect {
	r := c.element.Call("getBoundingClientRect")
	at := pixel.V(r.Get("left").Float(), r.Get("top").Float())
	return pixel.Rect{Min: at, Max: at.Add(pixel.V(max(r.Get("width").Float(), 1), max(r.Get("height").Float(), 1)))}
}

// ratio returns the canvas's pixels in a CSS pixel.
func (c *canvas) ratio() pixel.Vec {
	return pixel.V(float64(c.size.X)/c.box.W(), float64(c.size.Y)/c.box.H())
}

// pointOf returns where a mouse event or a touch is, in the canvas's pixels from its bottom left.
func (c *canvas) pointOf(e js.Value) pixel.Vec {
	return pixel.V(e.Get("clientX").Float()-c.box.Min.X, c.box.Max.Y-e.Get("clientY").Float()).ScaledXY(c.ratio())
}

// begin sizes and clears the picture, once.
func (c *canvas) begin() {
	if c.begun {
		return
	}
	c.begun = true
	if c.element.Get("width").Int() != c.size.X || c.element.Get("height").Int() != c.size.Y {
		before := c.place().Size()
		c.element.Set("width", c.size.X)
		c.element.Set("height", c.size.Y)
		if c.place().Size() != before { // The page has not given it a size, so it would grow with its pixels for ever.
			c.element.Get("style").Set("width", cssPixels(before.X))
			c.element.Get("style").Set("height", cssPixels(before.Y))
		}
	}
	c.device.Draw(&gfx.Frame{Size: c.size, Passes: []gfx.Pass{{Area: c.screen.Area(), Scale: 1, Clear: true, Background: pixel.RGB(0, 0, 0)}}})
}

// Draw implements [gfx.Device].
func (c *canvas) Draw(f *gfx.Frame) {
	c.begin()
	c.device.Draw(f)
}

// Read implements [gfx.Device].
func (c *canvas) Read() *image.RGBA {
	c.begin()
	return c.device.Read()
}

func cssPixels(n float64) string { return strconv.FormatFloat(n, 'f', 2, 64) + "px" }
