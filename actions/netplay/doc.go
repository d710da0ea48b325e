// Package netplay carries commands between a server and its clients. Every game can `serve` and `--join` as it is: a
// client sends its command, the server validates it, runs it and sends it with its tick to everyone, and only then do
// clients run it. Each machine runs the whole simulation.
//
// # By task
//
//   - Hear of joins and leaves, or show the state of the connection: [Session].
//   - Change what a server puts up with: [Limits], in app.Config.Network.
//   - Run many games on one server or on many, and list, make and join them: [Rooms] and [Room].
//   - Say who a player is: [Visitor], for app.Config.Authorize.
//   - Carry the messages over something other than WebSocket: [Transport].
package netplay
