package ui

// WindowLayer says where a window is drawn, and what showing it does to the others.
type WindowLayer uint8

// The layers, bottom to top.
const (
	// LayerPersistent is behind all, shows at the start, and cannot be closed. Any number have focus together.
	LayerPersistent WindowLayer = iota
	// LayerFullscreen closes all popups, top first, and the previous fullscreen window.
	LayerFullscreen
	// LayerPopup blurs all below it. A dimmed backdrop lies under the top popup, and a click on that closes it.
	LayerPopup
	// LayerOverlay closes the popups and the fullscreen window, and blurs whatever is shown under it.
	LayerOverlay
)

const windowLayerNames enumNames = "persistent fullscreen popup overlay"

// String returns the name that files use.
func (l WindowLayer) String() string { return windowLayerNames.name(uint8(l)) }

// MarshalText returns the name that files use.
func (l WindowLayer) MarshalText() ([]byte, error) { return windowLayerNames.marshal(uint8(l)) }

// UnmarshalText reads a name, whatever its case.
func (l *WindowLayer) UnmarshalText(text []byte) error {
	return windowLayerNames.unmarshal((*uint8)(l), text, "a window layer")
}

// WindowState is how far a window is in its life on the screen.
type WindowState uint8

// The states of a window.
const (
	StateHidden  WindowState = iota
	StateShowing             // from Show until its animation ends
	StateFocused             // shown, and nothing covers it
	StateBlurred             // shown, under another window
	StateHiding              // in its hide animation
)

const windowStateNames enumNames = "hidden showing focused blurred hiding"

// String returns the name that files use.
func (s WindowState) String() string { return windowStateNames.name(uint8(s)) }

// MarshalText returns the name that files use.
func (s WindowState) MarshalText() ([]byte, error) { return windowStateNames.marshal(uint8(s)) }

// UnmarshalText reads a name, whatever its case.
func (s *WindowState) UnmarshalText(text []byte) error {
	return windowStateNames.unmarshal((*uint8)(s), text, "a window state")
}
