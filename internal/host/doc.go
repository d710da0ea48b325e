// Package host is the loop that runs a game. A [Session] is one run, made from [Settings]. The host knows no flag, opens
// no window and handles no signal, and sessions share nothing, so a program may run any number side by side:
//
//	session, err := host.Start(ctx, host.NewSettings(config))
//	...
//	session.Run() // or RunIn with a window, or Frame for each turn of the caller's own loop
//	err = session.End()
//
// # Phases
//
// A session goes through these, and a [Tool] can take part in each:
//
//	Open    the world is made, empty and with its services
//	Start   it is loaded from a scene, a saved game, a replay or a server, and its systems start
//	Input   an event is sent to the [Feed], where it waits for a tick
//	Frame   one turn of the loop decides how many ticks to run
//	Tick    the commands run, then each waiting event, then the systems
//	Draw    the game is drawn on a window or into a picture
//	End     results are taken while the systems still run; then all is disposed
//
// # Owners
//
// Each fact is kept in one place. The [Settings] say where the world comes from and what is recorded, and do not change
// once the session is open. The world says whether the game is online. The session's one driver (a server, a client or
// a replay) keeps the time, and without one the caller's clock does. The [Feed] knows which keys are down.
package host
