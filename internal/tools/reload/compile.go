package reload

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// requirements is what must still load if a set of files is to be applied: those files themselves, and the live scenes with all
// that they name. Any other file has no say, and neither has a fault that was there before.
type requirements struct {
	changed []string
	scenes  []string
	assets  []scene.AssetKey
	excused map[tomldoc.Fault]bool
	renamed map[string]string
}

// required works out the requirements, before the files change.
func (r *Reloader) required(files map[string][]byte, instances []*instance) *requirements {
	changed := slices.Sorted(maps.Keys(files))
	present := slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return files[name] == nil })
	q := &requirements{changed: changed, assets: r.project.AssetsFrom(present), excused: map[tomldoc.Fault]bool{}}
	q.renamed = Renames(r.sources.held, files)
	for _, s := range r.project.Cached() {
		r.requested[s.Name] = r.requested[s.Name] || s.Requested()
	}
	live, included := map[*scene.Scene]bool{}, map[string]bool{}
	for _, in := range instances {
		if s := in.scene; !live[s] && s.Project == r.project {
			live[s], q.scenes = true, append(q.scenes, s.Name)
			for _, name := range s.Files {
				included[name] = true
			}
		}
	}
	for _, name := range present {
		// A prefab that is only ever included need not be valid by itself: an override may mend it.
		if requested, read := r.requested[name]; requested || read && !included[name] {
			q.scenes = append(q.scenes, name)
		}
	}
	for i, name := range q.scenes {
		q.scenes[i] = cmp.Or(q.renamed[name], name)
	}
	slices.Sort(q.scenes)
	q.scenes = slices.Compact(q.scenes)
	for _, fault := range r.faultsOf(q.scenes) {
		q.excused[fault] = !slices.ContainsFunc(changed, func(name string) bool { return r.project.Spell(name) == fault.File })
	}
	return q
}

func (r *Reloader) faultsOf(scenes []string) (all tomldoc.Faults) {
	for _, name := range scenes {
		_, faults := r.project.Examine(name)
		all = append(all, faults...)
	}
	r.project.ForgetFailures()
	return all
}

// compile checks the requirements, and works out the change for each live scene that has a new version.
func (r *Reloader) compile(q *requirements, instances []*instance) (map[*scene.Scene]*change, error) {
	faults := slices.DeleteFunc(r.faultsOf(q.scenes), func(f tomldoc.Fault) bool { return q.excused[f] })
	if err := faults.Err(); err != nil {
		return nil, err
	}
	changes := map[*scene.Scene]*change{}
	var errs []error
	for _, in := range instances {
		old := in.scene
		if _, done := changes[old]; done || old.Project != r.project {
			continue
		}
		changes[old] = nil
		renamed := *old
		renamed.Name = cmp.Or(q.renamed[old.Name], old.Name)
		switch now, err := r.project.Again(&renamed); {
		case err == nil && now != old:
			changes[old] = compare(old, now)
		case err != nil && slices.ContainsFunc(q.changed, func(name string) bool { return slices.Contains(old.Files, name) }):
			errs = append(errs, err)
		}
	}
	return changes, errors.Join(errs...)
}
