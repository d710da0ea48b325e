package reload

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
)

// Reloader is the service that holds the version of each file that a world runs on.
type Reloader struct {
	world       *engine.World
	project     *scene.Project
	sources     *sources
	emptyScenes []*instance     // of scenes that have no entities, by which alone the others are found
	requested   map[string]bool // each scene and prefab that the world has read, and whether it was loaded or spawned by itself
}

// Of returns the Reloader of a world. From the first call on, the world keeps what it reads of its files, so that only
// Apply changes them.
func Of(w *engine.World) *Reloader {
	r, ok := engine.ServiceOf[*Reloader](w)
	if !ok {
		r = &Reloader{world: w, project: scene.Of(w), requested: map[string]bool{}}
		r.sources = &sources{disk: r.project.FS, held: map[string][]byte{}, applied: map[string][]byte{}}
		r.project.FS, r.project.Same = r.sources, append(r.project.Same, r.project.FS)
		w.AddService(r)
	}
	return r
}

// Files returns the project as the world has it, with all that was applied.
func (r *Reloader) Files() fs.FS { return r.sources }

// Loaded tells r that a scene was loaded under parent, so that its first entity has a place even if it has none yet.
func (r *Reloader) Loaded(parent engine.Entity, name string) {
	if s, err := r.project.Scene(name); err == nil && len(s.Plan.Entities) == 0 {
		r.emptyScenes = append(r.emptyScenes, &instance{scene: s, top: parent})
	}
}

// Saved tells r that a version which was applied is now on disk too, so that a [Watcher] does not take it for a change.
func (r *Reloader) Saved(name string, data []byte) {
	delete(r.sources.applied, name)
	if r.sources.saved != nil {
		r.sources.saved(name, data)
	}
}

// Apply makes data the content of a file, named from the project's root, in every instance and for later spawns. Call it
// between ticks. If the file, or one in use that depends on it, no longer loads, it returns the faults and nothing has changed.
func (r *Reloader) Apply(name string, data []byte) error {
	return r.ApplyAll(map[string][]byte{name: bytes.Clone(data)})
}

// ApplyAll is Apply for files that must change together. It keeps their bytes. Nil removes a file.
func (r *Reloader) ApplyAll(files map[string][]byte) error {
	if r.world.Busy() {
		return errors.New("files can be reloaded only between ticks")
	}
	instances := append(instancesIn(r.world), r.emptyScenes...)
	required := r.required(files, instances)
	held, rollback := maps.Clone(r.sources.held), r.project.Checkpoint()
	applied := maps.Clone(r.sources.applied)
	for name, data := range files {
		if _, err := fs.Stat(r.sources.disk, name); (err == nil) == (data == nil) {
			r.sources.applied[name] = data
		} else {
			delete(r.sources.applied, name)
		}
	}
	maps.Copy(r.sources.held, files)
	r.project.Forget(required.changed...)

	changes, err := r.compile(required, instances)
	var assets *assets
	if err == nil { // A scene's fault names a broken asset too, with the line that uses it.
		assets, err = loadAssets(r.world, r.project, r.sources, required.assets)
	}
	if err != nil {
		r.sources.restore(held, required.changed)
		r.sources.applied = applied
		rollback()
		return err
	}

	for name, data := range files {
		if data == nil {
			delete(r.requested, name) // The next file of that name need not be a scene.
		}
	}
	stale := staleReferences(r.world)
	r.emptyScenes = nil
	for _, in := range instances {
		if c := changes[in.scene]; c != nil {
			c.apply(in)
		}
		if len(in.scene.Plan.Entities) == 0 && in.top.Alive() {
			r.emptyScenes = append(r.emptyScenes, in)
		}
	}
	refreshReferences(r.world, stale)
	assets.replaceIn(r.world)
	r.world.Settle()
	return nil
}
