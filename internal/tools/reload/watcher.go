package reload

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/trellis/trellis/internal/engine"
)

const (
	// debounce is how long files must rest before they are read, so that a save in several writes, or of several files, comes whole.
	debounce = 100 * time.Millisecond
	// grace is how long a file may be empty or missing, as it is while some editors save, before that is a fault.
	grace = 600 * time.Millisecond
	// maxDelay is the longest that one restless file holds up the others.
	maxDelay = 700 * time.Millisecond
	// sweep is how often sizes and times are compared, for what sends no events: network folders, links, a folder put back.
	sweep = 400 * time.Millisecond
)

// Watcher applies the changes that are saved to the files which a world has read. Files are read and applied only in [Watcher.Poll].
type Watcher struct {
	reloader *Reloader
	dir      string
	events   *fsnotify.Watcher // nil where the system refuses one
	queue    eventQueue
	files    map[string]*watched
	refused  map[string][]byte // versions on disk that do not load
	refusal  error
	fault    string

	firstTouch, lastTouch, lastSweep time.Time
}

// watched is a file as it was last seen on disk.
type watched struct {
	data         []byte
	info         fs.FileInfo // nil if it was missing
	touched      bool
	missingSince time.Time // since when it has been empty or missing, if it has
	why          error
}

// Watch starts to watch the project of a world, which is the folder dir. Call it before any file is read, and Close it.
func Watch(w *engine.World, dir string) *Watcher {
	x := &Watcher{reloader: Of(w), dir: dir, files: map[string]*watched{}, refused: map[string][]byte{}}
	x.events, _ = fsnotify.NewWatcher() // the sweep does without
	if x.events != nil {
		go x.queue.drain(x.events.Events, x.events.Errors)
	}
	x.reloader.sources.opened, x.reloader.sources.saved = x.add, x.saved
	return x
}

// Close stops watching.
func (x *Watcher) Close() {
	if x.events != nil {
		_ = x.events.Close()
	}
}

// Fault returns why some file on disk is not the one in use, or nothing.
func (x *Watcher) Fault() string { return x.fault }

func (x *Watcher) path(name string) string { return filepath.Join(x.dir, filepath.FromSlash(name)) }

// add watches the file's folder, since an editor that saves by renaming puts another file in its place.
func (x *Watcher) add(name string, data []byte, info fs.FileInfo) {
	if x.files[name] != nil {
		return
	}
	x.files[name] = &watched{data: data, info: info}
	if x.events != nil {
		_ = x.events.Add(filepath.Dir(x.path(name)))
	}
}

func (x *Watcher) saved(name string, data []byte) {
	x.add(name, data, nil)                       // A new file was never read from disk.
	if _, refused := x.refused[name]; !refused { // The fault of a refused one ends as it is read.
		x.files[name].data = data
	}
}

// Poll applies the changes that have come to rest by now. Call it often, between ticks.
func (x *Watcher) Poll(now time.Time) {
	x.listen(now)
	if now.Sub(x.lastSweep) >= sweep {
		x.lastSweep = now
		x.sweep(now)
		x.report(now)
	}
	if !x.firstTouch.IsZero() && (now.Sub(x.lastTouch) >= debounce || now.Sub(x.firstTouch) >= maxDelay) {
		x.firstTouch = time.Time{}
		if x.read(now) {
			x.apply()
		}
		x.report(now)
	}
}

func (x *Watcher) touch(f *watched, now time.Time) {
	f.touched, x.lastTouch = true, now
	if x.firstTouch.IsZero() {
		x.firstTouch = now
	}
}

func (x *Watcher) listen(now time.Time) {
	paths, lost := x.queue.take()
	if len(paths) == 0 && !lost {
		return
	}
	for name, f := range x.files {
		if lost || paths[x.path(name)] {
			x.touch(f, now)
		}
	}
}

func (x *Watcher) sweep(now time.Time) {
	for name, f := range x.files {
		info, _ := os.Stat(x.path(name))
		if (info == nil) != (f.info == nil) || info != nil && (info.Size() != f.info.Size() || !info.ModTime().Equal(f.info.ModTime())) {
			f.info = info
			x.touch(f, now)
		}
	}
}

// read lists the new content of the touched files as refused, for apply to try, and reports whether there is cause to.
func (x *Watcher) read(now time.Time) (changed bool) {
	for name, f := range x.files {
		if !f.touched {
			continue
		}
		f.touched = false
		f.info, _ = os.Stat(x.path(name))
		data, err := os.ReadFile(x.path(name))
		if err == nil && len(data) == 0 && len(f.data) > 0 {
			err = errors.New("the file is empty; if it is meant to be, write a comment in it")
		}
		f.why = err
		if err != nil {
			if _, refused := x.refused[name]; refused { // That version is no longer on disk, so its fault is over.
				delete(x.refused, name)
				f.data, changed = x.reloader.sources.held[name], true
			}
			if f.missingSince.IsZero() && f.data != nil {
				f.missingSince, changed = now, changed || len(x.refused) > 0
			}
			continue
		}
		f.missingSince = time.Time{}
		if f.data == nil || !bytes.Equal(data, f.data) {
			f.data, x.refused[name], changed = data, data, true
		}
	}
	return changed
}

// apply takes as many of the refused files as load together, so that a broken one holds up only those that need it.
func (x *Watcher) apply() {
	for name, f := range x.files {
		if !f.missingSince.IsZero() && !x.inUse(name) {
			x.reloader.project.Forget(name) // or a deleted file would still have a say in what the others may be
		}
	}
	for len(x.refused) > 0 {
		names := slices.Sorted(maps.Keys(x.refused))
		x.refusal = x.try(names...)
		if x.refusal == nil || !x.applySome(names, x.refusal) {
			return
		}
	}
	x.refusal = nil
}

// maxSearched is the most refused files of which every combination is tried.
const maxSearched = 6

// applySome looks for some of the files that load together, although all of them fail with err, and reports whether it applied any.
func (x *Watcher) applySome(names []string, err error) bool {
	// Usually the faults name the broken files, and the rest load.
	for rest := names; ; {
		faults := err.Error()
		unblamed := slices.DeleteFunc(slices.Clone(rest), func(name string) bool { return strings.Contains(faults, name+":") })
		if len(unblamed) == 0 || len(unblamed) == len(rest) {
			break
		}
		rest, err = unblamed, x.try(unblamed...)
		if err == nil {
			return true
		}
	}
	// But a fault may lie in a sound file, as an override does whose entity another file has dropped.
	for subset := range subsets(names) {
		if x.try(subset...) == nil {
			return true
		}
	}
	return false
}

// subsets yields the proper subsets of a few names. Of many, it yields each name alone and all but each.
func subsets(names []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		if len(names) > maxSearched {
			for i := range names {
				if !yield(names[i:i+1]) || !yield(slices.Concat(names[:i], names[i+1:])) {
					return
				}
			}
			return
		}
		for mask := 1; mask < 1<<len(names)-1; mask++ {
			var subset []string
			for i, name := range names {
				if mask>>i&1 != 0 {
					subset = append(subset, name)
				}
			}
			if !yield(subset) {
				return
			}
		}
	}
}

func (x *Watcher) try(names ...string) error {
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = x.refused[name]
	}
	if err := x.reloader.ApplyAll(files); err != nil {
		return err
	}
	for _, name := range names {
		delete(x.refused, name)
		x.reloader.world.Log("reloaded " + name)
	}
	return nil
}

// report works out the fault, and logs it when it is new.
func (x *Watcher) report(now time.Time) {
	var lines []string
	for name, f := range x.files {
		if f.missingSince.IsZero() || now.Sub(f.missingSince) < grace || !x.inUse(name) {
			continue
		}
		why := f.why
		if errors.Is(why, fs.ErrNotExist) {
			why = errors.New("the file is gone; put it back, or stop using it")
		}
		lines = append(lines, fmt.Sprintf("%s: %v", name, why))
	}
	slices.Sort(lines)
	if x.refusal != nil {
		lines = append(lines, x.refusal.Error())
	}
	fault := strings.Join(lines, "\n")
	if fault != x.fault && fault != "" {
		x.reloader.world.Log(fault + "\nthe game keeps the last good version")
	}
	x.fault = fault
}

// inUse reports whether a live entity comes from a file, or may spawn it.
func (x *Watcher) inUse(name string) bool {
	return slices.ContainsFunc(instancesIn(x.reloader.world), func(in *instance) bool {
		return slices.Contains(in.scene.Files, name) || slices.Contains(in.scene.Named, name)
	})
}
