package reload_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/testkit/worldtest"
	"github.com/trellis/trellis/internal/tools/reload"
)

var seeds = flag.Uint64("seeds", 20, "how many sequences of random edits to try")

// project is a folder whose files a test saves, and a world that watches it by the test's own clock.
type project struct {
	t       *testing.T
	dir     string
	now     time.Time
	world   *engine.World
	watcher *reload.Watcher
}

func watchedProject(t *testing.T, files map[string]string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir(), now: time.Now()}
	for name, text := range files {
		p.write(name, text)
	}
	p.world = p.newWorld()
	p.watcher = reload.Watch(p.world, p.dir)
	t.Cleanup(p.watcher.Close)
	must(t, load(p.world, "main.toml"))
	reload.Of(p.world).Loaded(p.world.Root(), "main.toml")
	return p
}

func (p *project) newWorld() *engine.World {
	catalog, err := worldtest.Catalog(ect.Define(Walk{}), ect.Define(Mark{}))
	must(p.t, err)
	w := engine.NewWorld(engine.Options{Catalog: catalog})
	scene.Attach(w, os.DirFS(p.dir))
	return w
}

func load(w *engine.World, name string) error {
	_, err := scene.Spawn(w.Root(), codec.File{Name: name}, nil, nil)
	w.Settle()
	return err
}

func (p *project) write(name, text string) {
	p.now = p.now.Add(time.Second)
	must(p.t, os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o666))
	must(p.t, os.Chtimes(filepath.Join(p.dir, name), p.now, p.now))
}

// save writes a file, and waits until the watcher has dealt with it.
func (p *project) save(name, text string) {
	p.write(name, text)
	for range 2 {
		p.now = p.now.Add(time.Second)
		p.watcher.Poll(p.now)
	}
}

// structure spells all that files decide: the tree, flags, components, data, where references lead, and connections.
func structure(w *engine.World) string {
	var b strings.Builder
	for e := range w.Root().Subtree() {
		fmt.Fprintln(&b, e.Path(), e.Enabled(), e.Local(), e.LocalRoot(), e.Alias(), slices.Sorted(slices.Values(e.Groups())))
		for s := range e.Systems() {
			status, _ := s.Status()
			fmt.Fprintf(&b, "  %s %v %v %v", s.Key(), s.Enabled(), status, s.Data())
			for i, links := 0, s.Links(); i < len(links); i++ {
				for _, target := range links[i].Targets() {
					fmt.Fprintf(&b, " ->%s", target.Entity.Path())
				}
			}
			for action := range s.Kind().Actions {
				for _, sub := range s.Subscribers(action) {
					fmt.Fprintf(&b, " =>%s:%s(%v)", sub.Connection.To.Entity().Path(), sub.Connection.To.Key(), sub.Connection.Wiring.Arg)
				}
			}
			b.WriteString("\n")
		}
	}
	return b.String()
}

// draft is a file as someone types it, with no regard for whether it loads.
type draft struct {
	root     *table // nil in a scene
	tables   []table
	connects []string
	garbled  bool
}

// table is a [root], [[entity]] or [[override]]. Each line is a key and its value.
type table struct {
	header, path string
	lines        []string
}

func (d draft) String() string {
	text := "# edited\n"
	if d.root != nil {
		text += "[root]\n" + strings.Join(d.root.lines, "\n") + "\n"
	}
	for _, t := range d.tables {
		text += fmt.Sprintf("[[%s]]\npath = '%s'\n%s\n", t.header, t.path, strings.Join(t.lines, "\n"))
	}
	if d.garbled {
		text += "[[ent"
	}
	return text + strings.Join(d.connects, "")
}

// typist makes random edits. It has few names, ids and aliases, so that they clash and change places.
type typist struct {
	*rand.Rand
	global bool // references may be by alias or id
}

func (r typist) one(of ...string) string { return of[r.IntN(len(of))] }
func (r typist) name() string            { return r.one("A", "B", "C") }

func (r typist) id() string {
	return r.one("1", "2") + "0000000-0000-4000-8000-000000000000"
}

func (r typist) path(d *draft) string {
	if i := r.IntN(len(d.tables) + 1); i < len(d.tables) {
		return d.tables[i].path
	}
	return ""
}

// set writes or removes one key of a table. prefabs is the files that it may build on.
func (r typist) set(t *table, prefabs []string) {
	line := r.one(
		"enabled = false", "local = true", "local = "+r.one("true", "false"), "alias = '"+r.one("x", "y", "")+"'", "groups = '"+r.one("g", "h")+"'",
		"id = '"+r.id()+"'", "id = '"+r.id()+"'", "was = '"+r.one("", "/")+r.name()+"'", "remove = 'Walk'",
		"Mark = {}", "'Mark#2' = {}", "Walk.Mark = {}", "Walk.enabled = false", "Walk.speed = "+r.one("1", "2"),
		"Walk.friend = '"+r.one("..", "../"+r.name(), r.name(), "/", "/"+r.name())+"'",
	)
	if r.global && r.IntN(10) == 0 {
		line = "Walk.friend = '" + r.one("@x", r.id()) + "'"
	}
	if len(prefabs) > 0 && r.IntN(5) == 0 {
		line = "prefab = '" + r.one(prefabs...) + "'"
	}
	key, _, _ := strings.Cut(line, "=")
	t.lines = slices.DeleteFunc(slices.Clone(t.lines), func(old string) bool { return strings.HasPrefix(old, key) || r.IntN(8) == 0 })
	t.lines = slices.Insert(t.lines, r.IntN(len(t.lines)+1), line)
}

// repath gives the subtree at from the path to, and with swap the other way round too.
func repath(d *draft, from, to string, swap bool) {
	for i := range d.tables {
		t := &d.tables[i]
		if rest, ok := strings.CutPrefix(t.path+"/", from+"/"); ok {
			t.path = path.Join(to, rest)
		} else if rest, ok := strings.CutPrefix(t.path+"/", to+"/"); ok && swap {
			t.path = path.Join(from, rest)
		}
	}
	slices.SortStableFunc(d.tables, func(a, b table) int { return strings.Count(a.path, "/") - strings.Count(b.path, "/") })
}

func (r typist) edit(d draft, prefabs []string) draft {
	d.tables, d.connects, d.garbled = slices.Clone(d.tables), slices.Clone(d.connects), r.IntN(30) == 0
	for range 1 + r.IntN(3) {
		i, kind := r.IntN(max(len(d.tables), 1)), r.IntN(20)
		switch {
		case kind == 0 && d.root == nil:
			d.root = &table{lines: []string{"Walk.speed = 1"}}
		case kind == 0:
			d.root = nil
		case kind <= 3 && d.root != nil:
			d.root = new(*d.root)
			r.set(d.root, prefabs)
		case kind <= 6 || len(d.tables) == 0:
			d.tables = append(d.tables, table{r.one("entity", "entity", "entity", "override"), path.Join(r.path(&d), r.name()), []string{"Walk.speed = 1"}})
		case kind == 7:
			d.tables = slices.Delete(d.tables, i, i+1)
		case kind == 8:
			j := r.IntN(len(d.tables))
			d.tables[i], d.tables[j] = d.tables[j], d.tables[i]
		case kind <= 11:
			from := d.tables[i].path
			repath(&d, from, path.Join(r.path(&d), r.name()), r.IntN(2) == 0)
			i = slices.IndexFunc(d.tables, func(t table) bool { return len(t.lines) == 1 })
			if i >= 0 && r.IntN(2) == 0 {
				d.tables[i].lines = append(slices.Clip(d.tables[i].lines), "was = '/"+from+"'")
			}
		case kind <= 13:
			connect := fmt.Sprintf("[[connect]]\nfrom = '%s:Walk.Called'\nto = '%s:Walk.Hear'\n%s",
				cmp.Or(r.path(&d), "."), cmp.Or(r.path(&d), "."), r.one("", "arg = 1\n"))
			d.connects = slices.Insert(d.connects, r.IntN(len(d.connects)+1), connect)
		case kind == 14 && len(d.connects) > 0:
			d.connects = d.connects[1:]
		case kind == 15:
			d.tables[i] = table{"override", path.Join(d.tables[i].path, r.name()), []string{"delete = true"}}
		default:
			r.set(&d.tables[i], prefabs)
		}
	}
	return d
}

func TestAnySequenceOfSavesGivesWhatAFreshLoadDoes(t *testing.T) {
	names := []string{"main.toml", "outer.toml", "inner.toml"} // each may build on those after it
	ran, compared := 0, 0
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			ran++
			// Half of the games also spawn a prefab from Go. Which of two instances then has an alias or an id depends on the
			// order of events, and not on the files.
			spawns := seed%2 == 1
			r, walks := typist{rand.New(rand.NewPCG(seed, 1)), !spawns}, []string{"Walk.speed = 1"}
			drafts := []draft{
				{tables: []table{{"entity", "A", []string{"prefab = 'outer.toml'"}}, {"entity", "B", walks}}},
				{root: &table{lines: walks}, tables: []table{{"entity", "A", []string{"prefab = 'inner.toml'"}}}},
				{root: &table{lines: walks}, tables: []table{{"entity", "C", walks}}},
			}
			p := watchedProject(t, map[string]string{names[0]: drafts[0].String(), names[1]: drafts[1].String(), names[2]: drafts[2].String()})
			spawn := func(w *engine.World) error {
				if !spawns {
					return nil
				}
				holder := w.Root().NewChild("Spawned")
				_, err := scene.Spawn(holder, codec.File{Name: names[1]}, nil, nil)
				w.Settle()
				return err
			}
			must(t, spawn(p.world))
			good := slices.Clone(drafts)
			for range 40 {
				i := max(r.IntN(4)-1, 0)
				drafts[i] = r.edit(drafts[i], names[i+1:])
				p.save(names[i], drafts[i].String())
				fresh := p.newWorld()
				if load(fresh, names[0]) != nil || spawn(fresh) != nil {
					if r.IntN(8) > 0 { // Mostly a fault is mended by the next save of its file.
						drafts[i] = good[i]
						p.write(names[i], drafts[i].String())
					}
					continue
				}
				if got, want := structure(p.world), structure(fresh); got != want {
					t.Fatalf("%s went from\n%s\nto\n%s\ngot\n%s\nwant\n%s\n%s", names[i], good[i], drafts[i], got, want, p.watcher.Fault())
				}
				good, compared = slices.Clone(drafts), compared+1
			}
		})
	}
	if least := 5 * ran; compared < least && !t.Failed() {
		t.Errorf("only %d worlds were compared, want at least %d", compared, least)
	}
}

func TestABrokenFileHoldsUpOnlyWhatDependsOnIt(t *testing.T) {
	const (
		tree     = "[[entity]]\npath = 'Tree'\nprefab = 'tree.toml'\n[[override]]\npath = 'Tree/Leaf'\nenabled = false\n"
		override = "[[override]]\npath = 'Fast/Wing'\nWalk.speed = 5\n"
	)
	// The first does not parse. The second loads by itself, and breaks main.toml.
	for _, broken := range []string{"[root", "[root]\n"} {
		p := watchedProject(t, map[string]string{"bat.toml": bat, "tree.toml": "[root]\n[[entity]]\npath = 'Leaf'\n", "main.toml": level + tree + override})
		p.save("tree.toml", broken)
		p.save("bat.toml", strings.Replace(bat, "Wing", "Fin", 1))
		p.save("main.toml", level+tree+strings.Replace(override, "Wing", "Fin", 1))
		_, renamed := p.world.Root().Find("Fast/Fin")
		_, kept := p.world.Root().Find("Tree/Leaf")
		want(t, "the rename, the leaf and a fault", fmt.Sprint(renamed, kept, p.watcher.Fault() != ""), "true true true")
	}
}

func TestAFileThatIsNoLongerUsedHoldsUpNothing(t *testing.T) {
	p := watchedProject(t, map[string]string{
		"bat.toml": bat, "main.toml": level, "variant.toml": "[root]\nprefab = 'bat.toml'\n[[override]]\npath = 'Wing'\nWalk.speed = 5\n",
	})
	must(t, load(p.world, "variant.toml"))
	variant, _ := p.world.Root().Find("variant")
	variant.Destroy()

	p.save("variant.toml", "[root")
	must(t, load(p.world, "variant.toml")) // from its last good version
	variant, _ = p.world.Root().Find("variant")
	variant.Destroy()

	p.save("bat.toml", strings.Replace(bat, "Wing", "Fin", 1))
	_, renamed := p.world.Root().Find("Fast/Fin")
	want(t, "the rename", renamed, true)
}
