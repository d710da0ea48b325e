package reload

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// Reloader is the service that holds the version of each file that a world runs on.
type Reloader struct {
	world       *engine.World
	project     *scene.Project
	sources     *sources
	emptyScenes []*instance // of scenes that have no entities, by which alone the others are found
}

// Of returns the Reloader of a world. From the first call on, the world keeps what it reads of its files, so that only
// Apply changes them.
func Of(w *engine.World) *Reloader {
	r, ok := engine.ServiceOf[*Reloader](w)
	if !ok {
		r = &Reloader{world: w, project: scene.Of(w)}
		r.sources = &sources{disk: r.project.FS, held: map[string][]byte{}}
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
	if r.sources.saved != nil {
		r.sources.saved(name, data)
	}
}

// Apply makes data the content of a file, named from the project's root, in every instance and for later spawns. Call it
// between ticks. If anything that depends on the file no longer loads, it returns the faults and nothing has changed.
func (r *Reloader) Apply(name string, data []byte) error {
	return r.ApplyAll(map[string][]byte{name: bytes.Clone(data)})
}

// ApplyAll is Apply for files that must change together. It keeps their bytes.
func (r *Reloader) ApplyAll(files map[string][]byte) error {
	if r.world.Busy() {
		return errors.New("files can be reloaded only between ticks")
	}
	names := slices.Sorted(maps.Keys(files))
	cached, before := r.project.Cached(), maps.Clone(r.sources.held)
	maps.Copy(r.sources.held, files)
	r.project.Forget(names...)

	instances := append(instancesIn(r.world), r.emptyScenes...)
	versions, sceneErr := r.compile(cached, instances)
	assets, assetErr := loadAssets(r.world, r.project)
	if sceneErr != nil || assetErr != nil {
		for _, name := range names {
			if data, ok := before[name]; ok {
				r.sources.held[name] = data
			} else {
				delete(r.sources.held, name)
			}
		}
		r.project.Forget(names...)
		for _, s := range cached { // or the next change would not be held against them
			_, _ = r.project.Scene(s.Name)
		}
		if sceneErr != nil {
			return sceneErr // it names the asset too, with the line that uses it
		}
		return assetErr
	}

	r.emptyScenes = nil
	for _, in := range instances {
		if c := versions[in.scene]; c != nil {
			c.apply(in)
			in.scene = c.new
		}
		if len(in.scene.Plan.Entities) == 0 && in.top.Alive() {
			r.emptyScenes = append(r.emptyScenes, &instance{scene: in.scene, top: in.top})
		}
	}
	assets.replaceIn(r.world)
	r.world.Settle()
	return nil
}

// compile reads again what was cached or is live, and works out the change for each live scene that has a new version.
func (r *Reloader) compile(cached []*scene.Scene, instances []*instance) (map[*scene.Scene]*change, error) {
	var faults tomldoc.Faults
	note := func(err error) {
		if found, ok := errors.AsType[tomldoc.Faults](err); ok {
			faults = append(faults, found...)
		} else if err != nil {
			faults = append(faults, tomldoc.Fault{Message: err.Error()})
		}
	}
	for _, s := range cached {
		if s.Plan != nil {
			_, err := r.project.Scene(s.Name)
			note(err)
		}
	}
	versions := map[*scene.Scene]*change{}
	for _, in := range instances {
		if _, done := versions[in.scene]; done || in.scene.Project != r.project || len(faults) > 0 {
			continue
		}
		now, err := r.project.Again(in.scene)
		note(err)
		versions[in.scene] = nil
		if err == nil && now != in.scene {
			versions[in.scene] = compare(in.scene, now)
		}
	}
	return versions, faults.Err()
}
