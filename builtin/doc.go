// Package builtin holds the components that every game has. Each is an ordinary component, written with the API
// that a game uses, and its system has the live values under the component's names.
//
//   - Place: [Transform], [RotateTowards], [Camera].
//   - Draw: [Shape], [Sprite], [Animator], [Text], [Particles]; for your own drawing, [Drawer] and [Motion].
//   - Play: [Sound].
//   - Read the player: [Input], [InputAction]; for raw events, [EventHandler].
//   - Collide: [Collider], [Body], [Tilemap], and the [Space] service.
//   - Find the way: [Navigator].
//   - Script: [Timer], [Lifetime], [Spawner], [Tween], [StateMachine], [Sequence].
//   - Steps of a sequence: [Wait], [Cue], [Enable], [Together]; for your own, [Step].
//   - Share a game: [Players], [Owner], [Mine].
//   - Arrange screens: [LayerStack], [Layer], and the [Stage] service.
//   - Debug panels: [GUIDrawer].
//
// The world calls the hooks of these systems, such as OnUpdate, and a game does not.
package builtin
