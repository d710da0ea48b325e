package engine

// Follower is embedded, under a private name, by a service that heeds rollbacks. That gives the service its world, and adds nothing
// to its public API.
type Follower struct{ world *World }

func (f *Follower) follow(w *World) { f.world = w }

// Follow ties a service that embeds a [Follower] to a world.
func Follow(service interface{ follow(*World) }, w *World) { service.follow(w) }

// Followed returns the world that f has been tied to, or nil.
func Followed(f *Follower) *World { return f.world }
