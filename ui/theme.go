package ui

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
)

// Theme sets the look of the widgets on its entity and below. The nearest one counts, and what it leaves out is as in the
// default theme.
type Theme struct {
	Font          prefab.Asset[render.Font] `help:"a TTF, OTF or BMFont file; by default Go Medium"`
	TextSize      float64                   `min:"1" help:"of body text, in pixels; the other sizes follow it"`
	ControlHeight float64                   `min:"1" help:"of buttons, fields, sliders and checkboxes"`
	Radius        float64                   `min:"0" help:"of the corners of controls; panels' are half as large again"`
	Padding       float64                   `min:"0" help:"inside panels, and from the edge of the screen"`
	Gap           float64                   `min:"0" help:"between widgets that no Row, Column or Grid places"`

	Text       render.Color `help:"of text"`
	Muted      render.Color `help:"of captions and placeholders"`
	Accent     render.Color `help:"of primary buttons, ticks and filled bars"`
	AccentText render.Color `help:"of text on the accent and danger colours"`
	Danger     render.Color `help:"of buttons that destroy something"`
	Focus      render.Color `help:"of the ring around the control that has the keyboard"`
	Control    render.Color `help:"of buttons"`
	Field      render.Color `help:"of text fields, checkboxes and the tracks of bars"`
	Panel      render.Color `help:"of panels and popups"`
	Border     render.Color `help:"of their edges"`
	Background render.Color `help:"behind fullscreen and overlay windows"`
	Backdrop   render.Color `help:"dims what is under the top popup"`

	PanelSkin  Skin `help:"a picture for panels and popups, in place of their colour"`
	ButtonSkin Skin `help:"a picture for buttons, in place of their colour"`

	// FallbackFonts is a pointer so that a Theme stays comparable.
	FallbackFonts *[]prefab.Asset[render.Font] `ect:"-" help:"each character that font lacks comes from the first of these that has it"`
}

func defaultTheme() Theme {
	return Theme{
		TextSize: 16, ControlHeight: 36, Radius: 8, Padding: 16, Gap: 10,
		Text: 0xeceff7ff, Muted: 0x98a2bbff, Accent: 0x4a6cf0ff, AccentText: render.White, Danger: 0xcf3f53ff,
		Focus: 0xb7c8ffff, Control: 0x343c53ff, Field: 0x141824ff, Panel: 0x202636ff, Border: 0x3b445dff,
		Background: 0x121622ff, Backdrop: 0x05070ca8,
	}
}

// Validate refuses a region that a skin's image does not have.
func (t Theme) Validate() error {
	return cmp.Or(t.PanelSkin.check("panel_skin"), t.ButtonSkin.check("button_skin"))
}

// System returns the state in which a Theme starts.
func (t Theme) System() ThemeSystem {
	s := ThemeSystem{Theme: t}
	if t.FallbackFonts != nil {
		s.FallbackFonts = slices.Clone(*t.FallbackFonts)
	}
	return s
}

// ThemeSystem holds a [Theme]'s live values.
type ThemeSystem struct {
	ect.System[Theme]
	Theme
	// FallbackFonts stands in for the Theme's, which is a pointer and so no state.
	FallbackFonts []prefab.Asset[render.Font]
}

// live returns the theme with the system's own list of fonts.
func (s *ThemeSystem) live() *Theme {
	s.Theme.FallbackFonts = &s.FallbackFonts
	return &s.Theme
}

// TextStyle returns the style of body text: the font with its fallbacks, and the size.
func (t Theme) TextStyle() render.TextStyle { return t.textStyle() }

func (t *Theme) textStyle() render.TextStyle {
	font := t.Font.Get()
	if t.FallbackFonts != nil {
		for _, fallback := range *t.FallbackFonts {
			font = font.WithFallbacks(fallback.Get())
		}
	}
	return render.TextStyle{Font: font, Size: t.TextSize}
}

// inset is the space between the side of a control and its text.
func (t *Theme) inset() float64 { return t.ControlHeight / 3 }

// Skin is a nine-slice picture: its corners keep their size, its edges stretch one way, and its middle both.
type Skin struct {
	Image  prefab.Asset[render.Image] `help:"the picture"`
	Region string                     `help:"the name of a region of the atlas, or of a slice"`
	Border float64                    `min:"0" help:"width of the corners in the picture's pixels; 0 is the region's border, or else a third of its shorter side"`
	Scale  float64                    `min:"0" help:"screen pixels for each of the corners' pixels; 0 is 1"`
}

// check refuses a region that the image does not have. key is the skin's own.
func (s Skin) check(key string) error {
	if err := checkRegion(s.Image, s.Region); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// paint reports whether there is a picture.
func (s Skin) paint(c *render.Canvas, r pixel.Rect, tint render.Color) bool {
	image := s.Image.Get()
	if image == nil {
		return false
	}
	region, width := image.Region(s.Region), s.Border
	if width <= 0 && region.Border == [4]float64{} {
		width = float64(int(min(region.Frame.W(), region.Frame.H()) / 3))
	}
	if width > 0 {
		region.Border = [4]float64{width, width, width, width}
	}
	c.Sliced(image, region.Frame, r, render.Slices{Border: region.Border, Scale: s.Scale}, tint)
	return true
}
