package input

import (
	"slices"
	"strings"
)

// Label returns what a player reads for k on a US keyboard or a gamepad, such as "Left Shift", "/" or "D-pad ←".
// display.Control's KeyLabel knows the player's own layout.
func (k Key) Label() string {
	const signs = `Apostrophe ' Comma , Minus - Period . Slash / Semicolon ; Equal = LeftBracket [ Backslash \ RightBracket ] GraveAccent ` + "`" + `
		Left ← Right → Up ↑ Down ↓ Escape Esc ButtonLeftBumper LB ButtonRightBumper RB AxisLeftTrigger LT AxisRightTrigger RT
		ButtonLeftThumb LS ButtonRightThumb RS`
	name := k.String()
	for pair := range slices.Chunk(strings.Fields(signs), 2) {
		if pair[0] == name {
			return pair[1]
		}
	}
	if k.IsGamepad() {
		return strings.NewReplacer("Button", "", "DpadLeft", "D-pad ←", "DpadRight", "D-pad →", "DpadUp", "D-pad ↑", "DpadDown", "D-pad ↓",
			"AxisLeft", "LS ", "AxisRight", "RS ", "X-", "←", "X+", "→", "Y+", "↑", "Y-", "↓").Replace(name)
	}
	name = strings.Replace(strings.Replace(name, "MouseButton", "Mouse", 1), "KP", "Num", 1)
	var label strings.Builder
	for i, r := range name {
		if i > 0 && r <= 'Z' && name[i-1] >= 'a' {
			label.WriteByte(' ')
		}
		label.WriteRune(r)
	}
	return label.String()
}
