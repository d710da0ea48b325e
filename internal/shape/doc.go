// Package shape describes Go types, once. The engine, the codec, saved games, hashes, stamps, the schema, hot reload and
// the inspector all read that description, so they agree on what a file can set and on what state is.
//
// A type is seen in one of two ways:
//
//   - As a component's data. Files set its [Type.Keys], and it owns its slices, maps and exported pointers, but for those
//     tagged `toml:"-"`. See [Clone], [Same] and [Type.CheckLimits].
//   - As a system's state. A [Type.Plain] type is state, all of it but the fields tagged `ect:"-"`. Whether a field is
//     exported, or tagged `toml:"-"`, makes no difference. See [Type.CopyState], [Type.SameState] and [Plan].
package shape
