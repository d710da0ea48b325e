package inspect_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/inspect"
)

var seeds = flag.Uint64("seeds", 12, "how many runs of random gestures to make")

// designer makes random gestures, and knows what the files were before each.
type designer struct {
	*farm
	random    *rand.Rand
	history   []map[string]string // the files before each step that can be undone
	future    []map[string]string
	clipboard string
	names     int
	did       []string
}

// A gesture reports whether it must leave the world meaning the same.
type gesture func(d *designer, e engine.Entity, at inspect.Place) (keeps bool, err error)

func pick[T any](d *designer, from []T) T { return from[d.random.IntN(len(from))] }

func (d *designer) name() string {
	d.names++
	return fmt.Sprint(pick(d, []string{"a", "b c", "é#", "x=[1]"}), d.names)
}

// word returns a text that no file could be named, and that TOML must escape.
func (d *designer) word() string { return pick(d, []string{"", `"`, `it's\`, "犬.", "\t"}) + d.name() }

// fileName returns a new path, or now and then one that a file has had.
func (d *designer) fileName() string {
	for _, files := range d.history {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if strings.HasSuffix(name, ".toml") && !slices.Contains(d.List(), name) && d.random.IntN(4) == 0 {
				return name
			}
		}
	}
	return pick(d, []string{"", "prefabs/", "new/deep/"}) + d.name()
}

// entities lists those that the open scene holds.
func (d *designer) entities() (all []engine.Entity) {
	for e := range d.World.Root().Subtree() {
		if origin := scene.OriginOf(e.Origin()); origin != nil && origin.Scene.Name == d.Scene {
			all = append(all, e)
		}
	}
	return all
}

func (d *designer) other() engine.Entity { return pick(d, d.entities()) }

// selection returns e, and now and then one of its siblings.
func (d *designer) selection(e engine.Entity, at inspect.Place) ([]uuid.UUID, func(engine.Entity) inspect.Place) {
	ids := []uuid.UUID{e.ID()}
	if other := d.other(); other != e && other.Parent() == e.Parent() {
		ids = append(ids, other.ID())
	}
	return ids, func(e engine.Entity) inspect.Place {
		places := d.Places(e)
		return places[max(slices.IndexFunc(places, func(p inspect.Place) bool { return p.File == at.File }), 0)]
	}
}

func (d *designer) all(ids []uuid.UUID) (entities []engine.Entity) {
	for _, id := range ids {
		e, _ := d.World.ByID(id)
		entities = append(entities, e)
	}
	return entities
}

func (d *designer) image() string {
	names := d.List()
	return names[slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, ".png") })]
}

func guardOf(e engine.Entity) inspect.Key { return inspect.Key{Entity: e.ID(), Component: "Guard"} }

func gestures() map[string]gesture {
	return map[string]gesture{
		"set": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.Set(guardOf(e).Field("speed"), at, d.Parse(fmt.Sprint(d.random.IntN(99))))
		},
		"set a path": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.Set(guardOf(e).Field("young"), at, d.Parse(pick(d, d.Prefabs())))
		},
		"aim": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.Aim(guardOf(e).Field(pick(d, []string{"ward", "friends"})), at, 0, d.other())
		},
		"add a component": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			kind, _ := d.World.Catalog().Named("Guard")
			return false, d.AddComponent(inspect.Key{Entity: e.ID()}, at, kind)
		},
		"remove a component": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.RemoveComponent(guardOf(e), at)
		},
		"create": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			_, err := d.Create(e.ID(), at, pick(d, append(d.Prefabs(), "", d.image())), new(pixel.V(3, 4)))
			return false, err
		},
		"rename": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.keepsTies(func() error { return d.Rename(e.ID(), at, d.word()) })
		},
		"move": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			ids, placeOf := d.selection(e, at)
			parent, before := d.other(), engine.Entity{}
			if d.random.IntN(2) == 0 {
				parent, before = parent.Parent(), parent
			}
			return false, d.keepsTies(func() error { return d.MoveAll(d.all(ids), placeOf, parent, before) })
		},
		"set an alias": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.SetAlias(e.ID(), at, pick(d, []string{"", d.word()}))
		},
		"set groups": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.SetGroups(e.ID(), at, []string{d.word(), "pets"}[d.random.IntN(3):])
		},
		"enable": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.Enable(inspect.Key{Entity: e.ID()}, at, !e.Enabled())
		},
		"revert a value": func(d *designer, e engine.Entity, _ inspect.Place) (bool, error) {
			return false, d.Revert(guardOf(e).Field(pick(d, []string{"speed", "ward"})))
		},
		"write a value": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.Write(guardOf(e).Field(pick(d, []string{"speed", "ward"})), at)
		},
		"drag": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			ids, placeOf := d.selection(e, at)
			var changes []inspect.Repose
			for _, e := range d.all(ids) {
				if t, ok := engine.Lookup[*builtin.TransformSystem](e); ok {
					from := inspect.PoseOf(t)
					to := from.Under(pixel.IM.Scaled(pixel.ZV, pick(d, []float64{1, 2})).Rotated(pixel.ZV, pick(d, []float64{0, 1})).Moved(pixel.V(8, -3)))
					to.Show(t)
					changes = append(changes, inspect.Repose{Entity: e.ID(), At: placeOf(e), From: from, To: to})
				}
			}
			return false, pick(d, []func(string, []inspect.Repose) error{d.Drag, d.Nudge})("Move", changes)
		},
		"set many": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			ids, placeOf := d.selection(e, at)
			return false, d.Together("Set many", func() (err error) {
				for _, e := range d.all(ids) {
					if s := d.System(guardOf(e)); s != nil {
						err = errors.Join(err, d.Set(guardOf(e).Field("speed"), placeOf(e), d.Parse("1.5")), d.Enable(guardOf(e), placeOf(e), !s.Enabled()))
					}
				}
				return err
			})
		},
		"delete": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			ids, placeOf := d.selection(e, at)
			return false, d.DeleteAll(d.all(ids), placeOf)
		},
		"duplicate": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.keepsTies(func() error {
				_, err := d.DuplicateAll(d.selection(e, at))
				return err
			})
		},
		"cut": func(d *designer, e engine.Entity, at inspect.Place) (keeps bool, err error) {
			d.clipboard, err = d.Cut(d.selection(e, at))
			return false, err
		},
		"paste": func(d *designer, e engine.Entity, at inspect.Place) (keeps bool, err error) {
			if other := d.other(); d.clipboard == "" || d.random.IntN(2) == 0 {
				d.clipboard, err = d.Copy(d.selection(other, pick(d, d.Places(other))))
			}
			if err == nil {
				_, _, err = d.Paste(d.clipboard, e.ID(), at)
			}
			return false, err
		},
		"save as a prefab": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			ids, placeOf := d.selection(e, at)
			_, err := d.SaveAsPrefab(ids, placeOf, d.fileName())
			return len(ids) == 1, err
		},
		"make a variant": func(d *designer, _ engine.Entity, _ inspect.Place) (bool, error) {
			_, err := d.MakeVariant(pick(d, d.Prefabs()), d.fileName())
			return true, err
		},
		"apply": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			own := func() string { return describe(e) }
			before := own()
			err := d.ApplyOverrides([]uuid.UUID{e.ID()}, func(engine.Entity) inspect.Place { return at })
			if err == nil && !strings.Contains(before, "/"+e.Name()+"/") { // Below it there may be another instance of the prefab.
				same(d.t, "the instance after its overrides were applied", own(), before)
			}
			return false, err
		},
		"revert": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return false, d.RevertOverrides(d.selection(e, at))
		},
		"unpack": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			return true, d.Unpack(d.selection(e, at))
		},
		"connect": func(d *designer, e engine.Entity, at inspect.Place) (bool, error) {
			action := inspect.Action{System: guardOf(e), Name: "Alarmed"}
			methods := slices.DeleteFunc(d.Methods(action, d.other()), func(m inspect.Method) bool { return m.System.Component != "Guard" })
			if len(methods) == 0 {
				return true, nil
			}
			return false, d.Connect(action, at, pick(d, methods), "true")
		},
		"disconnect": func(d *designer, e engine.Entity, _ inspect.Place) (bool, error) {
			if s := d.System(guardOf(e)); s != nil && len(s.Subscribers(0)) > 0 {
				must(d.t, d.Disconnect(pick(d, s.Subscribers(0)).Connection))
			}
			return false, nil
		},
		"rename a file": func(d *designer, _ engine.Entity, _ inspect.Place) (bool, error) {
			d.clipboard = "" // It may name the file, and so would paste one that takes that name later.
			from := pick(d, d.List())
			if dir, _, ok := strings.Cut(from, "/"); ok && d.random.IntN(4) == 0 {
				from = dir
			}
			_, _, err := d.RenameFile(from, d.fileName())
			if err != nil && !strings.Contains(err.Error(), "choose another name") && !strings.Contains(err.Error(), "save first") {
				d.t.Fatal(err)
			}
			return false, err
		},
	}
}

// visits are the gestures that only --edit has. The world after each is what the open file loads to.
func visits() map[string]func(d *designer) error {
	return map[string]func(d *designer) error{
		"open": func(d *designer) error {
			_ = d.game.Open(pick(d, d.Openable())) // An edit of a prefab may have broken a file that was not open.
			return nil
		},
		"back": func(d *designer) error {
			if len(d.game.Workshop.Trail()) == 1 {
				return nil
			}
			return d.game.Back()
		},
		"new": func(d *designer) error { return d.game.New(d.name(), d.random.IntN(2) == 0) },
		"play": func(d *designer) error {
			must(d.t, pick(d, []func() error{d.game.Play, d.game.PlayMain})())
			d.World.Step()
			return d.game.Stop()
		},
	}
}

func (d *designer) visit() {
	name, files := pick(d, slices.Sorted(maps.Keys(visits()))), d.files()
	d.did = append(d.did, name)
	must(d.t, visits()[name](d))
	d.did[len(d.did)-1] += fmt.Sprint(": ", d.game.Workshop.Trail())
	if !maps.Equal(d.files(), files) {
		d.history, d.future = append(d.history, files), nil
	}
	if !slices.Contains(d.List(), d.Scene) {
		d.t.Fatalf("the open file is %s, which does not exist", d.Scene)
	}
}

// files returns the project as edited.
func (d *designer) files() map[string]string {
	files := map[string]string{}
	for _, name := range d.List() {
		files[name] = d.text(name)
	}
	return files
}

func (d *designer) gesture() {
	all := gestures()
	if len(d.entities()) == 0 {
		return
	}
	name, e := pick(d, slices.Sorted(maps.Keys(all))), d.other()
	at := pick(d, d.Places(e))
	d.did = append(d.did, fmt.Sprint(name, " ", e.Path(), " ", at))
	files, shown := d.files(), d.shows()
	keeps, err := all[name](d, e, at)
	d.frame()
	d.did[len(d.did)-1] += fmt.Sprint(": ", d.Latest(), " ", err)
	if err != nil {
		sameFiles(d.t, "after a refusal", d.files(), files)
	} else if !maps.Equal(d.files(), files) {
		d.history, d.future = append(d.history, files), nil
	}
	if d.Next() == "" { // An edit of the running game alone ends that too.
		d.future = nil
	}
	if err != nil || keeps {
		same(d.t, "the world", d.shows(), shown)
	}
}

// travel undoes or redoes until the files change, since a step may have changed only the running game.
func (d *designer) travel(what string, step func() error, from, to *[]map[string]string) {
	if len(*from) == 0 {
		return
	}
	d.did = append(d.did, what)
	now := d.files()
	for maps.Equal(d.files(), now) {
		if err := step(); err != nil && !strings.Contains(err.Error(), "no longer in the game") { // Such a step is dropped.
			d.t.Fatal(err)
		}
	}
	d.frame()
	sameFiles(d.t, "after "+what, d.files(), (*from)[len(*from)-1])
	*from, *to = (*from)[:len(*from)-1], append(*to, now)
}

func (d *designer) save() {
	d.did = append(d.did, "save")
	d.farm.save()
	sameFiles(d.t, "the disk after a save", onDisk(d.t, d.Dir), d.files())
	same(d.t, "the saved files load to", openFarm(d.t, d.Dir, d.Scene).shows(), d.shows())
}

// crash starts another editor on what is on disk, maybe in the middle of a save. It must get every edit back.
func (d *designer) crash() {
	files, shown, cut := d.files(), d.shows(), d.random.IntN(2*len(d.Unsaved())+1)-len(d.Unsaved())
	d.did = append(d.did, fmt.Sprint("crash after saving ", cut))
	var saved []string
	if cut >= 0 {
		saved = d.BeginSave()[:cut]
	}
	left, dir := onDisk(d.t, d.Dir), d.t.TempDir()
	_ = os.Remove(filepath.Join(d.Dir, ".unsaved/saving")) // This editor goes on as if nothing had happened.
	for _, name := range saved {
		if _, ok := files[name]; ok {
			left[name] = files[name]
		} else {
			delete(left, name)
		}
	}
	left[".start.toml"] = ""
	for name, text := range left {
		write(d.t, dir, name, text)
	}
	_, err := inspect.FinishSave(dir)
	must(d.t, err)
	again := &designer{farm: openFarm(d.t, dir, ".start.toml").editing(), random: d.random}
	if left := again.Leftovers(); len(left) > 0 {
		must(d.t, again.Restore(left))
	}
	must(d.t, again.game.Open(d.Scene))
	sameFiles(d.t, "restored after a crash", again.files(), files)
	same(d.t, "the world restored after a crash", again.shows(), shown)
}

// interfere has another program change a file that has edits. Neither version may be lost.
func (d *designer) interfere() {
	if len(d.Unsaved()) == 0 {
		return
	}
	name := pick(d, d.Unsaved())
	d.did = append(d.did, "another program writes "+name)
	old, missing := os.ReadFile(filepath.Join(d.Dir, name))
	write(d.t, d.Dir, name, string(old)+"\n")
	edits := d.files()
	_, err := d.Save()
	refused(d.t, err, "cannot save "+name+": it has changed on disk")
	disk := onDisk(d.t, d.Dir)
	same(d.t, "the other program's "+name, disk[name], string(old)+"\n")
	for name, text := range edits {
		if !slices.Contains(slices.Collect(maps.Values(disk)), text) {
			d.t.Fatalf("the edits to %s are nowhere on disk", name)
		}
	}
	if missing != nil {
		must(d.t, os.Remove(filepath.Join(d.Dir, name)))
	} else {
		write(d.t, d.Dir, name, string(old))
	}
	d.save()
}

func TestRandomGesturesLoseNothing(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			spelling := []func(string) string{strings.Clone, strings.NewReplacer("\n", "\r\n").Replace,
				func(text string) string { return "\uFEFF" + strings.TrimSuffix(text, "\n") },
				func(text string) string { return string(tomldoc.UTF16LittleEndian.Encode(text)) }}[seed/2%4]
			d := &designer{farm: newFarm(t, spelling), random: rand.New(rand.NewPCG(seed, 20))}
			if seed%2 == 1 {
				d.editing()
			}
			first := onDisk(t, d.Dir)
			defer func() {
				if t.Failed() {
					t.Logf("after\n%s\nwith\n%s", strings.Join(d.did, "\n"), d.files()[d.Scene])
				}
			}()
			for range 40 {
				switch n := d.random.IntN(30); {
				case n < 2:
					d.travel("an undo", d.Undo, &d.history, &d.future)
				case n == 2:
					d.travel("a redo", d.Redo, &d.future, &d.history)
				case n == 3:
					d.crash()
				case n == 4:
					d.interfere()
				case n == 5:
					d.save()
				case n < 10 && d.game.Editing:
					d.visit()
				default:
					d.gesture()
				}
			}
			d.save()
			for len(d.history) > 0 {
				d.travel("an undo", d.Undo, &d.history, &d.future)
			}
			d.save()
			sameFiles(t, "after undoing all", onDisk(t, d.Dir), first)
		})
	}
}
