package ui

import (
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Definitions returns the UI's components with their defaults. Package app defines them for every game.
func Definitions() []ect.Definition {
	const gap, themed = 8, -1
	return append([]ect.Definition{
		ect.Define(WindowStack{}),
		ect.Hook[windowHooks](ect.Define(Window{CloseOnEscape: true, CloseOnBackdrop: true})),
		ect.Define(defaultTheme()),
		ect.Define(Anchor{}),
		ect.Define(Size{}),
		ect.Define(Row{Gap: gap, Padding: themed, Align: AlignCenter, Justify: AlignStart}),
		ect.Define(Column{Gap: gap, Padding: themed, Align: AlignStretch, Justify: AlignStart}),
		ect.Define(Grid{Gap: gap, Padding: themed}),
		ect.Hook[Painter](ect.Define(Panel{Radius: themed, Border: true})),
		ect.Define(Label{Wrap: true}),
		ect.Define(Image{Tint: render.White, Scale: 1}),
		ect.Define(ProgressBar{Max: 1}),
		ect.Define(Button{Align: render.AlignCenter}),
		ect.Define(Slider{Max: 1}),
		ect.Define(ScrollView{Vertical: true}),
		ect.Hook[ControlHandler](ect.Define(CustomControl{})),
		ect.Define(CloseButton{}),
		ect.Define(Binding{}),
	}, extraDefinitions()...)
}
