package scene

import (
	"hash/maphash"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// ForgetFailures lets a file that has been mended load.
func (p *Project) ForgetFailures() {
	p.renames = nil
	maps.DeleteFunc(p.scenes, func(_ string, s *Scene) bool { return s.broken || len(s.planFaults) > 0 })
	maps.DeleteFunc(p.assets, func(_ AssetKey, a *asset) bool { return a.err != nil })
}

// Forget drops all that was read from those files, so that it is read again when it is needed. Entities keep what they have.
func (p *Project) Forget(names ...string) {
	p.last, p.renames = nil, nil
	p.Revision++
	stale := slices.Clone(names)
	for _, name := range names {
		if present, ok := p.followed[name]; ok { // There may be a file at the former path again.
			stale = append(stale, present)
		}
	}
	maps.DeleteFunc(p.scenes, func(_ string, s *Scene) bool {
		return slices.ContainsFunc(stale, func(name string) bool { return s.reads[name] })
	})
	for _, key := range p.AssetsFrom(names) {
		delete(p.assets, key)
	}
}

// refresh forgets each of a scene's TOML files, and of those that it names, that has changed since it was read.
func (p *Project) refresh(name string) {
	s := p.scenes[name]
	if s == nil {
		return
	}
	for _, file := range slices.Concat(slices.Collect(maps.Keys(s.reads)), slices.Collect(maps.Keys(s.names))) {
		if digest, ok := p.digests[file]; ok {
			if data, err := tomldoc.ReadFile(p.FS, file); err != nil || maphash.Bytes(p.seed, data) != digest {
				p.Forget(file)
			}
		}
	}
}

// Cached returns the files that have been compiled and not forgotten, sorted by name. Those that were only included have no Plan.
func (p *Project) Cached() []*Scene {
	return slices.SortedFunc(maps.Values(p.scenes), func(a, b *Scene) int { return strings.Compare(a.Name, b.Name) })
}

// AssetsFrom lists, by name, the assets that were read from any of those files and have not been forgotten.
func (p *Project) AssetsFrom(names []string) (keys []AssetKey) {
	for key, a := range p.assets {
		if slices.ContainsFunc(a.files, func(name string) bool { return slices.Contains(names, name) }) {
			keys = append(keys, key)
		}
	}
	sort.Slice(keys, func(i, j int) bool { return keys[i].Name < keys[j].Name })
	return keys
}

// Checkpoint returns a function that puts back what p has read by now, and drops all that it reads later.
func (p *Project) Checkpoint() (rollback func()) {
	scenes, assets, digests := maps.Clone(p.scenes), maps.Clone(p.assets), maps.Clone(p.digests)
	return func() { p.scenes, p.assets, p.digests, p.last, p.renames = scenes, assets, digests, nil, nil }
}
