// Package prefab builds entities from TOML files, and writes them back.
//
//   - To spawn from a system, give its component a [Ref] field and call [Ref.Spawn], with [With] for what differs.
//     A [RefTo] field, or the function [Spawn], also returns one of the new entity's systems.
//   - To keep weapons or items in files of their own, call [DefineData], and give a component a [Data] field.
//   - To change level, call [Ref.Replace].
//   - To load a file from any fs.FS, call [Load].
//   - To name an image, a sound or a file of your own in a component, give it an [Asset] field.
//   - To read a prefab's data without spawning it, call [Component].
//   - To save and load a player's game, call [SaveGame] and [LoadGame].
//   - To write a live subtree as a prefab, call [Save]. To edit a file and keep its comments, [Open] a [Document].
//
// An error about a file lists all of its faults, one a line, each as "file:line:column: what is wrong; how to fix it".
// After an error, nothing in the world has changed.
//
// # Checks of your own
//
// A component's Validate method sees only that component. Three more optional methods see further.
//
// A component can refuse the data of its entity's other components when the file loads:
//
//	func (Door) ValidateSiblings(siblings []any) error
//
// siblings holds a pointer to each of them, such as a *builtin.Sprite, through which nothing may be changed.
//
// A component can refuse a [[connect]] to its system when the file loads:
//
//	func (Door) ValidateConnection(method string, value reflect.Type, siblings []ect.AnySystem) error
//
// value is the type that the method would be given, or nil. siblings holds a zero system for each other component of the
// entity, which is good for type assertions only.
//
// A system can report what it finds wrong in the tree to the command check:
//
//	func (s *DoorSystem) OnCheck() error
//
// It is called when the system is bound, in a world in which no other hook runs and which is then thrown away. What it spawns is
// checked too. Each line of the error becomes a fault at the component.
package prefab
