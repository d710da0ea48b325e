// Package ui is the window stack and the widgets, as ordinary components. Every game has them defined.
//
// # By task
//
//   - Show menus, dialogs and HUDs: [WindowStack], [Window], [CloseButton].
//   - Give a window typed input and a result: [Controller]. Run only while it has focus: [WhileFocused].
//   - Fetch a window's data on a goroutine: [LoadModel].
//   - Show things: [Panel], [Label], [Image], [ProgressBar]; draw your own with [Painter].
//   - Take input: [Button], [Checkbox], [Slider], [TextField], [ScrollView], [DragArea].
//   - Write a control of your own: [CustomControl], [ControlHandler].
//   - Place things: [Anchor], [Size], [Row], [Column], [Grid].
//   - Show and hide groups: [VisibilityButton], [Tab].
//   - Follow an actions.Value: [Binding], [Bind].
//   - Change the look: [Theme].
//
// # Widgets
//
// All the widgets and layout components of one entity share one box. An entity with none is a plain group, whose children
// count as its parent's. Boxes are in the screen's logical pixels, whatever the camera, and above the rest of their layer.
//
// Each system holds the live values under its component's names: write label.Text, and the next frame shows it.
// The layout is worked out from those values when it is needed, so a game runs the same whether or not frames are drawn.
package ui
