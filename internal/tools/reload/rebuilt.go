package reload

// Rebuilt is [Reloader.Loaded] for a world that has been emptied, and then given a scene under its root.
func (r *Reloader) Rebuilt(name string) {
	r.emptyScenes = nil
	r.Loaded(r.world.Root(), name)
}
