package input

// keyNames is indexed by Key.
var keyNames = [AxisRightTrigger + 1]string{
	"",
	"Space", "Apostrophe", "Comma", "Minus", "Period", "Slash", "0", "1", "2", "3", "4", "5", "6", "7",
	"8", "9", "Semicolon", "Equal", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
	"N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "LeftBracket", "Backslash",
	"RightBracket", "GraveAccent", "World1", "World2", "Escape", "Enter", "Tab", "Backspace", "Insert",
	"Delete", "Right", "Left", "Down", "Up", "PageUp", "PageDown", "Home", "End", "CapsLock",
	"ScrollLock", "NumLock", "PrintScreen", "Pause", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8",
	"F9", "F10", "F11", "F12", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22",
	"F23", "F24", "F25", "KP0", "KP1", "KP2", "KP3", "KP4", "KP5", "KP6", "KP7", "KP8", "KP9",
	"KPDecimal", "KPDivide", "KPMultiply", "KPSubtract", "KPAdd", "KPEnter", "KPEqual", "LeftShift",
	"LeftControl", "LeftAlt", "LeftSuper", "RightShift", "RightControl", "RightAlt", "RightSuper",
	"Menu",
	"MouseButtonLeft", "MouseButtonRight", "MouseButtonMiddle", "MouseButton4", "MouseButton5",
	"MouseButton6", "MouseButton7", "MouseButton8",
	"ButtonA", "ButtonB", "ButtonX", "ButtonY", "ButtonLeftBumper", "ButtonRightBumper", "ButtonBack",
	"ButtonStart", "ButtonGuide", "ButtonLeftThumb", "ButtonRightThumb", "ButtonDpadUp",
	"ButtonDpadRight", "ButtonDpadDown", "ButtonDpadLeft",
	"AxisLeftX-", "AxisLeftX+", "AxisLeftY-", "AxisLeftY+", "AxisRightX-", "AxisRightX+", "AxisRightY-",
	"AxisRightY+", "AxisLeftTrigger", "AxisRightTrigger",
}

// otherNames holds Pixel's second names for some keys, folded.
var otherNames = map[string]Key{
	"mousebutton1": MouseButtonLeft, "mousebutton2": MouseButtonRight, "mousebutton3": MouseButtonMiddle,
	"buttoncross": ButtonA, "buttoncircle": ButtonB, "buttonsquare": ButtonX, "buttontriangle": ButtonY,
}

// mistakenNames holds, folded, what people write for a key that is spelled nothing like it.
var mistakenNames = map[string]Key{
	"esc": KeyEscape, "return": KeyEnter, "spacebar": KeySpace, "del": KeyDelete,
	"ctrl": KeyLeftControl, "control": KeyLeftControl, "shift": KeyLeftShift, "alt": KeyLeftAlt,
	"arrowleft": KeyLeft, "arrowright": KeyRight, "arrowup": KeyUp, "arrowdown": KeyDown,
	"leftarrow": KeyLeft, "rightarrow": KeyRight, "uparrow": KeyUp, "downarrow": KeyDown,
	"click": MouseButtonLeft, "mouseleft": MouseButtonLeft, "mouseright": MouseButtonRight,
}
