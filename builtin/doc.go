// Package builtin holds the components that every game has. Each is an ordinary component, written with the API
// that a game uses, and its system has the live values under the component's names.
//
//   - Place: [Transform], [RotateTowards], [Camera].
//   - Draw: [Shape], [Sprite], [Animator], [Text], [Particles]; for your own drawing, [Drawer] and [Motion].
//   - Read the player: [Input]; for raw events, [EventHandler].
//   - Arrange screens: [LayerStack], [Layer], and the [Stage] service.
//   - Debug panels: [GUIDrawer].
package builtin
