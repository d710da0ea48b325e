package host

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"path"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/internal/platform"
)

const (
	// minFPS is the fewest frames in a second with which the ticks keep up with the clock: see maxCatchUp.
	minFPS = 10
	// maxIconSide is the largest icon that any desktop shows, and maxCursorSide the largest cursor that browsers do.
	maxIconSide, maxCursorSide = 1024, 128
)

// Display is a session's [display.Control]. It keeps what the game asks for, and the loop passes that on to the window
// once in a frame.
type Display struct {
	display.Control // nil; it is here for the method that seals the interface

	session *Session
	window  platform.Window  // nil in a headless game
	wanted  platform.Options // by the game
	applied platform.Options // to the window
	status  display.Status   // of the window, as last read
	// switchKey is the key that last switched fullscreen, while it is down.
	switchKey input.Key
	labels    map[input.Key]string // of the layout, as of labelled
	labelled  uint64               // a tick
	// Clipboard is what the game copied last. It is what a script or a test pastes.
	Clipboard string
}

// open takes the options of the Config. A picture that cannot be read is no reason not to play, so it is only logged.
func (d *Display) open(s *Session) {
	d.session, d.wanted.Options = s, s.Config.Display
	if !s.Windowed {
		return
	}
	var err error
	d.wanted, err = withPictures(s.Files, platform.Options{}, s.Config.Display)
	if err != nil {
		s.Logf("%v", prefixed("Config.Display.", err))
	}
}

// Options implements [display.Control].
func (d *Display) Options() display.Options { return d.wanted.Options }

// SetOptions implements [display.Control].
func (d *Display) SetOptions(o display.Options) error {
	wanted, err := withPictures(d.session.Files, d.wanted, o)
	if err := errors.Join(checkDisplay(o), err); err != nil {
		return prefixed("display.Options.", err)
	}
	d.wanted = wanted
	return nil
}

// SetFullscreen implements [display.Control].
func (d *Display) SetFullscreen(on bool) { d.wanted.Fullscreen = on }

// SetTitle implements [display.Control].
func (d *Display) SetTitle(title string) { d.wanted.Title = title }

// SetCursor implements [display.Control].
func (d *Display) SetCursor(mode display.CursorMode) {
	if err := checkDisplay(display.Options{Cursor: mode}); err != nil {
		panic(err)
	}
	d.wanted.Cursor = mode
}

// Status implements [display.Control].
func (d *Display) Status() display.Status {
	if d.window != nil {
		return d.status
	}
	o := d.WindowOptions()
	if o.Fullscreen {
		o.Size = pretendMonitor().Size
	}
	return display.Status{Fullscreen: o.Fullscreen, Captured: o.Cursor == display.CursorCaptured, Size: o.Size, PixelRatio: 1}
}

// Monitors implements [display.Control].
func (d *Display) Monitors() []display.Monitor {
	if d.window != nil {
		return d.window.Monitors()
	}
	return []display.Monitor{pretendMonitor()}
}

func pretendMonitor() display.Monitor {
	return display.Monitor{Name: "headless", Size: pixel.V(1920, 1080), RefreshRate: 60}
}

// Copy implements [display.Control]. A replay leaves the clipboard of the one who watches it alone.
func (d *Display) Copy(text string) {
	d.Clipboard = text
	if d.window != nil && !d.session.Replays() {
		d.window.Copy(text)
	}
}

// KeyLabel implements [display.Control]. The player may switch layouts, so it asks the window again each second.
func (d *Display) KeyLabel(key input.Key) string {
	w := d.session.World
	if window, ok := d.window.(platform.Labeler); ok && (d.labels == nil || float64(w.Tick()-d.labelled)*w.TickLength() >= 1) {
		d.labels, d.labelled = window.Labels(), w.Tick()
	}
	// The row of digits keeps those, though a French layout prints them as its second signs.
	if label := d.labels[key]; label != "" && input.KeyApostrophe <= key && key <= input.KeyWorld2 && (key < input.Key0 || key > input.Key9) {
		return strings.ToUpper(label)
	}
	return key.Label()
}

// WindowOptions returns what the window should be like now.
func (d *Display) WindowOptions() platform.Options {
	s, o := d.session, d.wanted
	o.Title, o.Size = cmp.Or(o.Title, s.Title, s.Name), cmp.Or(o.Size, s.Size)
	if s.Replays() {
		o.AskBeforeClosing = false
	}
	if s.Replays() || s.ToolHasMouse {
		o.Cursor = display.CursorShown
	}
	return o
}

// attach takes a window that was opened with WindowOptions.
func (d *Display) attach(w platform.Window) {
	d.window, d.applied, d.status = w, d.WindowOptions(), w.Status()
}

// read takes the window's status. What has changed in it becomes the option too, so that the game's next change is
// measured from what is true.
func (d *Display) read() {
	was, now := d.status, d.window.Status()
	d.status = now
	if now.Fullscreen != was.Fullscreen {
		d.wanted.Fullscreen, d.applied.Fullscreen = now.Fullscreen, now.Fullscreen
	}
	if now.Hidden {
		return
	}
	if now.Size != was.Size && !now.Fullscreen && FitsScreen(now.Size) {
		d.wanted.Size, d.applied.Size = now.Size, now.Size
	}
	if now.Monitor != was.Monitor {
		d.wanted.Monitor, d.applied.Monitor = now.Monitor, now.Monitor
	}
}

// apply passes the game's changes on to the window.
func (d *Display) apply() {
	if wanted := d.WindowOptions(); wanted != d.applied {
		d.window.Change(d.applied, wanted)
		d.applied = wanted
	}
}

// checkDisplay returns the faults of options, each of which starts with the name of its field.
func checkDisplay(o display.Options) error {
	var errs []error
	if o.Size != pixel.ZV && !FitsScreen(o.Size) {
		errs = append(errs, fmt.Errorf("Size is %vx%v; give whole numbers from 1 to %d", o.Size.X, o.Size.Y, MaxSide))
	}
	if o.Monitor < 0 {
		errs = append(errs, fmt.Errorf("Monitor is %d; give 0 for the primary one, or more", o.Monitor))
	}
	if o.MaxFPS != 0 && o.MaxFPS < minFPS {
		errs = append(errs, fmt.Errorf("MaxFPS is %d; give %d or more, or 0 for the default", o.MaxFPS, minFPS))
	}
	if o.Cursor > display.CursorCaptured {
		errs = append(errs, fmt.Errorf("Cursor is %d; give display.CursorShown, CursorHidden or CursorCaptured", o.Cursor))
	}
	return errors.Join(errs...)
}

// CheckPictures returns the faults of the icon and the cursor that the Config names.
func (c Config) CheckPictures() error {
	_, err := withPictures(c.Files, platform.Options{}, c.Display)
	return prefixed("Config.Display.", err)
}

// withPictures returns options with the pictures that they name. It reads only those that old does not name, and a cursor
// that old lacks if its hotspot moves. A picture with a fault is left out.
func withPictures(files fs.FS, old platform.Options, o display.Options) (platform.Options, error) {
	next := platform.Options{Options: o, IconPicture: old.IconPicture, CursorPicture: old.CursorPicture}
	var iconErr, cursorErr error
	if o.Icon != old.Icon {
		next.IconPicture, iconErr = readPicture(files, "Icon", o.Icon, maxIconSide)
	}
	if o.CursorImage != old.CursorImage || old.CursorPicture == nil && o.CursorHotspot != old.CursorHotspot {
		next.CursorPicture, cursorErr = readPicture(files, "CursorImage", o.CursorImage, maxCursorSide)
	}
	if p, at := next.CursorPicture, o.CursorHotspot; p != nil &&
		!(at.X >= 0 && at.Y >= 0 && at.X < float64(p.Rect.Dx()) && at.Y < float64(p.Rect.Dy())) {
		next.CursorPicture = nil
		cursorErr = fmt.Errorf("CursorHotspot is %v,%v, outside the %dx%d pixels of %s", at.X, at.Y, p.Rect.Dx(), p.Rect.Dy(), o.CursorImage)
	}
	return next, errors.Join(iconErr, cursorErr)
}

// readPicture returns nil for no name.
func readPicture(files fs.FS, field, name string, maxSide int) (*image.NRGBA, error) {
	if name == "" {
		return nil, nil
	}
	tooLarge := func(width, height int) error {
		if max(width, height) <= maxSide {
			return nil
		}
		return fmt.Errorf("%s: %s is %dx%d pixels; give at most %d on a side", field, name, width, height, maxSide)
	}
	data, err := fs.ReadFile(files, name)
	if _, embedded := files.(embed.FS); embedded && err != nil {
		return nil, fmt.Errorf("%s: %w; check the path, and that the game's //go:embed line covers it", field, err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", field, err)
	}
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(size.Width, size.Height) > maxSide {
		return nil, tooLarge(size.Width, size.Height)
	}
	decoded, err := decodePicture(files, name, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", field, name, err)
	}
	if err := tooLarge(decoded.Bounds().Dx(), decoded.Bounds().Dy()); err != nil {
		return nil, err
	}
	picture := image.NewNRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

// decodePicture decodes a PNG file, or the first frame of an Aseprite file.
func decodePicture(files fs.FS, name string, data []byte) (image.Image, error) {
	if ext := strings.ToLower(path.Ext(name)); ext != ".aseprite" && ext != ".ase" {
		return png.Decode(bytes.NewReader(data))
	}
	var picture render.Image
	err := picture.LoadAsset(files, name)
	return picture.Pixels(), err
}

// IconPNG returns the game's icon as a PNG file, or nil if it has none that can be read.
func (c Config) IconPNG() []byte {
	icon, _ := readPicture(c.Files, "Icon", c.Display.Icon, maxIconSide) // CheckPictures reports the error.
	var file bytes.Buffer
	if icon == nil || png.Encode(&file, icon) != nil {
		return nil
	}
	return file.Bytes()
}

// prefixed puts a prefix before each of the errors that err joins.
func prefixed(prefix string, err error) error {
	joined, ok := err.(interface{ Unwrap() []error })
	switch {
	case err == nil:
		return nil
	case !ok:
		return fmt.Errorf("%s%w", prefix, err)
	}
	var errs []error
	for _, err := range joined.Unwrap() {
		errs = append(errs, prefixed(prefix, err))
	}
	return errors.Join(errs...)
}
