package ui

import (
	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ui/internal/layout"
)

// Anchor pins its entity's box to a place in the box above it, or on the screen, and takes it out of any row or column.
type Anchor struct {
	At      Place     `help:"center, top_left, top, top_right, left, right, bottom_left, bottom, bottom_right or fill"`
	Stretch bool      `help:"at a side, run along the whole of it"`
	Margin  float64   `help:"pixels kept free towards the sides"`
	Offset  pixel.Vec `help:"moves it from there; y is up"`
}

// System returns the state in which an Anchor starts.
func (a Anchor) System() AnchorSystem { return AnchorSystem{Anchor: a} }

// AnchorSystem holds an [Anchor]'s live values.
type AnchorSystem struct {
	widget[Anchor]
	Anchor
}

func (s *AnchorSystem) configure(n *node) {
	at := layout.Pair{0.5, 0.5}
	switch s.At {
	case PlaceTopLeft, PlaceLeft, PlaceBottomLeft:
		at[layout.X] = 0
	case PlaceTopRight, PlaceRight, PlaceBottomRight:
		at[layout.X] = 1
	default:
	}
	switch s.At {
	case PlaceTopLeft, PlaceTop, PlaceTopRight:
		at[layout.Y] = 0
	case PlaceBottomLeft, PlaceBottom, PlaceBottomRight:
		at[layout.Y] = 1
	default:
	}
	stretch := s.Stretch || s.At == PlaceFill
	n.Anchor = layout.Anchor{
		Set: true, At: at, Margin: s.Margin, Offset: layout.Pair{s.Offset.X, -s.Offset.Y},
		Stretch: [2]bool{stretch && at[layout.X] == 0.5, stretch && at[layout.Y] == 0.5},
	}
}

// Place is where in a box an [Anchor] pins another.
type Place uint8

// The places. PlaceFill is the whole box.
const (
	PlaceCenter Place = iota
	PlaceTopLeft
	PlaceTop
	PlaceTopRight
	PlaceLeft
	PlaceRight
	PlaceBottomLeft
	PlaceBottom
	PlaceBottomRight
	PlaceFill
)

const placeNames enumNames = "center top_left top top_right left right bottom_left bottom bottom_right fill"

// String returns the name that files use.
func (p Place) String() string { return placeNames.name(uint8(p)) }

// MarshalText returns the name that files use.
func (p Place) MarshalText() ([]byte, error) { return placeNames.marshal(uint8(p)) }

// UnmarshalText reads a name, whatever its case.
func (p *Place) UnmarshalText(text []byte) error {
	return placeNames.unmarshal((*uint8)(p), text, "a place")
}
