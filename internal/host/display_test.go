package host

import (
	"bytes"
	"embed"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/internal/testkit/asetest"
)

func startWith(t *testing.T, options display.Options) *Session {
	t.Helper()
	files := fstest.MapFS{"text.png": {Data: []byte("this is not a picture")}, "red.ase": {Data: asetest.Dots("rg", 100).Bytes()}}
	for name, side := range map[string]int{"small.png": 16, "large.png": 200} {
		var file bytes.Buffer
		if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: file.Bytes()}
	}
	s, err := Start(t.Context(), NewSettings(Config{Files: files, Size: pixel.V(100, 50), TickRate: 50, Display: options}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Dispose() })
	return s
}

func TestBadOptionsAreNamedAndChangeNothing(t *testing.T) {
	s := startWith(t, display.Options{Title: "Before"})
	for want, options := range map[string]display.Options{
		"Size is 0x5; give whole numbers from 1 to 8192":                        {Size: pixel.V(0, 5)},
		"Monitor is -1; give 0 for the primary one, or more":                    {Monitor: -1},
		"MaxFPS is 9; give 10 or more, or 0 for the default":                    {MaxFPS: 9},
		"Cursor is 3; give display.CursorShown, CursorHidden or CursorCaptured": {Cursor: 3},
		"Icon: open none.png: file does not exist":                              {Icon: "none.png"},
		"Icon: text.png: png: invalid format: not a PNG file":                   {Icon: "text.png"},
		"CursorImage: large.png is 200x200 pixels; give at most 128 on a side":  {CursorImage: "large.png"},
		"CursorHotspot is 16,0, outside the 16x16 pixels of small.png":          {CursorImage: "small.png", CursorHotspot: pixel.V(16, 0)},
	} {
		err := s.Display.SetOptions(options)
		if err == nil || err.Error() != "display.Options."+want || s.Display.Options() != (display.Options{Title: "Before"}) {
			t.Errorf("got %v and %+v, want %s", err, s.Display.Options(), want)
		}
	}
}

func TestTheHotspotOfTheConfigsCursorIsCheckedWithNoWindowToo(t *testing.T) {
	options := display.Options{CursorImage: "small.png"}
	s := startWith(t, options)
	options.CursorHotspot = pixel.V(16, 0)
	if err := s.Display.SetOptions(options); err == nil {
		t.Error("a hotspot outside the picture was taken")
	}
	options.CursorHotspot = pixel.V(15, 0)
	if err := s.Display.SetOptions(options); err != nil || s.Display.WindowOptions().CursorPicture == nil {
		t.Errorf("with a good hotspot there is no cursor: %v", err)
	}
}

func TestMaxFPSCapsTheFramesAndLeavesTheTicks(t *testing.T) {
	for limit, frames := range map[int]int{0: 250, 20: 20, 100: 100} {
		synctest.Test(t, func(t *testing.T) {
			s, began := startWith(t, display.Options{MaxFPS: limit}), time.Now()
			s.RunIn(&scriptedWindow{gaps: make([]time.Duration, frames)})
			if took := time.Since(began); took < time.Second || took > time.Second+time.Second/time.Duration(frames) || s.World.Tick() < 47 || s.World.Tick() > 50 {
				t.Errorf("with MaxFPS %d, %d frames took %v and ran %d ticks, want a second and 50", limit, frames, took, s.World.Tick())
			}
		})
	}
}

func TestAHeldFullscreenKeySwitchesOnceAndNeverReachesTheGame(t *testing.T) {
	s := startWith(t, display.Options{FullscreenKeys: true})
	for _, e := range []input.Event{
		{Kind: input.Press, Key: input.KeyEnter, Mods: input.Alt},
		{Kind: input.Repeat, Key: input.KeyEnter, Mods: input.Alt},
		{Kind: input.Repeat, Key: input.KeyEnter},
		{Kind: input.Release, Key: input.KeyEnter},
		{Kind: input.Press, Key: input.KeyEnter},
	} {
		s.Feed.sendFromWindow(e)
	}
	if got := s.Feed.take(); len(got) != 1 || !got[0].Pressed(input.KeyEnter) || !s.Display.Status().Fullscreen {
		t.Errorf("the game got %v, and the status is %+v; want the last press, and fullscreen", got, s.Display.Status())
	}
}

func TestAnIconThatIsNotEmbeddedSaysSo(t *testing.T) {
	if _, err := readPicture(embed.FS{}, "Icon", "icon.png", maxIconSide); err == nil || !strings.Contains(err.Error(), "//go:embed") {
		t.Errorf("the error is %v", err)
	}
}

func TestAnIconMayBeAnAsepriteFile(t *testing.T) {
	if err := startWith(t, display.Options{}).Display.SetOptions(display.Options{CursorImage: "red.ase"}); err != nil {
		t.Error(err)
	}
	config := Config{Files: fstest.MapFS{"red.ase": {Data: asetest.Dots("rg", 100).Bytes()}}, Display: display.Options{Icon: "red.ase"}}
	icon, err := png.Decode(bytes.NewReader(config.IconPNG()))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := icon.At(0, 0).RGBA(); icon.Bounds().Dx() != 1 || r != 0xffff || g != 0 {
		t.Errorf("the icon is %v", icon)
	}
}
