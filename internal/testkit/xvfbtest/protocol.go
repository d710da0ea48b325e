package xvfbtest

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xfixes"
	"github.com/jezek/xgb/xproto"
)

// This file asks the X server what xdotool cannot.

func (w *Window) id() xproto.Window {
	w.t.Helper()
	id, err := strconv.ParseUint(w.ID, 10, 32)
	w.check(err)
	return xproto.Window(id)
}

// Close asks the window to close, as a window manager does when its close button is clicked.
func (w *Window) Close() {
	w.t.Helper()
	message := xproto.ClientMessageEvent{
		Format: 32, Window: w.id(), Type: w.atom("WM_PROTOCOLS"),
		Data: xproto.ClientMessageDataUnionData32New([]uint32{uint32(w.atom("WM_DELETE_WINDOW")), 0, 0, 0, 0}),
	}
	w.check(xproto.SendEventChecked(w.conn, false, message.Window, xproto.EventMaskNoEvent, string(message.Bytes())).Check())
}

// Bounds returns where the window's inside is on the monitor.
func (w *Window) Bounds() image.Rectangle {
	w.t.Helper()
	size, err := xproto.GetGeometry(w.conn, xproto.Drawable(w.id())).Reply()
	w.check(err)
	at, err := xproto.TranslateCoordinates(w.conn, w.id(), w.root, 0, 0).Reply()
	w.check(err)
	return image.Rect(0, 0, int(size.Width), int(size.Height)).Add(image.Pt(int(at.DstX), int(at.DstY)))
}

// Picture returns what the monitor shows where the window is.
func (w *Window) Picture() *image.RGBA {
	w.t.Helper()
	area := w.Bounds().Intersect(image.Rect(0, 0, Width, Height))
	reply, err := xproto.GetImage(w.conn, xproto.ImageFormatZPixmap, xproto.Drawable(w.root),
		int16(area.Min.X), int16(area.Min.Y), uint16(area.Dx()), uint16(area.Dy()), math.MaxUint32).Reply()
	w.check(err)
	picture := image.NewRGBA(image.Rectangle{Max: area.Size()})
	for i := 0; i < len(picture.Pix); i += 4 {
		copy(picture.Pix[i:], []byte{reply.Data[i+2], reply.Data[i+1], reply.Data[i], 0xff})
	}
	return picture
}

// Title returns the window's title.
func (w *Window) Title() string { return string(w.property(w.id(), "_NET_WM_NAME")) }

// Icon returns the window's icon, which is empty if it has none.
func (w *Window) Icon() *image.NRGBA {
	var words []uint32
	for data := w.property(w.id(), "_NET_WM_ICON"); len(data) >= 4; data = data[4:] {
		words = append(words, xgb.Get32(data))
	}
	if len(words) < 2 {
		return &image.NRGBA{}
	}
	return fromARGB(int(words[0]), int(words[1]), words[2:])
}

// Cursor returns the picture of the mouse's cursor, premultiplied, and its hotspot.
func (w *Window) Cursor() (*image.NRGBA, image.Point) {
	w.t.Helper()
	w.check(initFixes(w.conn))
	c, err := xfixes.GetCursorImage(w.conn).Reply()
	w.check(err)
	return fromARGB(int(c.Width), int(c.Height), c.CursorImage), image.Pt(int(c.Xhot), int(c.Yhot))
}

func initFixes(conn *xgb.Conn) error {
	if err := xfixes.Init(conn); err != nil {
		return err
	}
	_, err := xfixes.QueryVersion(conn, 4, 0).Reply()
	return err
}

func fromARGB(width, height int, pixels []uint32) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, p := range pixels[:width*height] {
		picture.SetNRGBA(i%width, i/width, color.NRGBA{R: uint8(p >> 16), G: uint8(p >> 8), B: uint8(p), A: uint8(p >> 24)})
	}
	return picture
}
