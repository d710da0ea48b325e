package inspect_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/faiface/pixel"
	"github.com/google/uuid"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/audio"
	"github.com/trellis/trellis/builtin/loop"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/scene"
	"github.com/trellis/trellis/internal/scene/syntax"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/internal/tools/inspect"
	"github.com/trellis/trellis/scenerefs"
)

type Item struct {
	Price   int
	Icon    prefab.Asset[render.Image]
	Hatches prefab.Ref
}

type Guard struct {
	Speed   float64
	Home    scenerefs.Address `ect:"late"`
	Carries prefab.Data[Item]
	Young   prefab.Ref
}

func (Guard) System() GuardSystem { return GuardSystem{} }

type GuardSystem struct {
	ect.System[Guard]
	Ward    scenerefs.Ref[*GuardSystem]  `ect:"late"`
	Friends scenerefs.List[*GuardSystem] `ect:"late"`
	Alarmed actions.Action[int]
	Heard   int
}

func (s *GuardSystem) Wake()                    { s.Heard++ }
func (s *GuardSystem) Count(n int)              { s.Heard += n }
func (s *GuardSystem) Follow(scenerefs.Address) { s.Heard++ }
func (s *GuardSystem) Loudness() int            { return s.Heard }
func (s *GuardSystem) OnUpdate(float64)         {}

// farm is an editor on a project in a folder of the test's own.
type farm struct {
	*inspect.Editor
	game  *inspect.Game
	empty *engine.Image
	t     testing.TB
	log   []string
}

// newFarm copies the project, with each TOML file's text passed through the conversions.
func newFarm(t testing.TB, conversions ...func(string) string) *farm {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/farm")))
	for name, text := range onDisk(t, dir) {
		for _, convert := range conversions {
			if strings.HasSuffix(name, ".toml") {
				text = convert(text)
				write(t, dir, name, text)
			}
		}
	}
	return openFarm(t, dir, "main.toml")
}

func openFarm(t testing.TB, dir, name string) *farm {
	t.Helper()
	catalog, err := host.Config{Components: []ect.Definition{ect.Define(Guard{}), prefab.DefineData(Item{})}}.Catalog()
	must(t, err)
	f := &farm{t: t}
	w := engine.NewWorld(engine.Options{Catalog: catalog, Log: func(line string) { f.log = append(f.log, line) }})
	t.Cleanup(w.Close)
	w.AddService(builtin.NewStage((*ect.World)(w), pixel.V(640, 360)))
	w.AddService(builtin.NewSpace((*ect.World)(w)))
	project := scene.Attach(w, os.DirFS(dir))
	f.empty = w.Capture()
	_, err = project.Load(w.Root(), name)
	must(t, err)
	w.Settle()
	f.Editor = &inspect.Editor{World: w, Files: os.DirFS(dir), Scene: name, Dir: dir}
	f.game = &inspect.Game{World: w, Control: &loop.Control{}, Editor: f.Editor}
	return f
}

// editing does what --edit does. Without it a farm is the inspector of a running game.
func (f *farm) editing() *farm {
	f.game.BeginEditing(&inspect.Workshop{Empty: f.empty, Mixer: audio.NewMixer(func() {}), Main: f.Scene})
	return f
}

// frame lets the world catch up with an edit, as a map does by spawning its objects anew.
func (f *farm) frame() {
	if f.game.Editing {
		f.game.ShowEdits()
	} else {
		f.World.Step()
	}
}

func (f *farm) save() {
	f.t.Helper()
	_, err := f.Save()
	must(f.t, err)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, want %q in it", err, want)
	}
}

func write(t testing.TB, dir, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// onDisk returns every file in a folder, hidden ones too.
func onDisk(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func (f *farm) find(p string) engine.Entity {
	f.t.Helper()
	e, ok := f.World.Root().Find(p)
	if !ok {
		f.t.Fatalf("there is no %s in\n%s", p, f.shows())
	}
	return e
}

func (f *farm) ids(paths ...string) (ids []uuid.UUID) {
	f.t.Helper()
	for _, p := range paths {
		ids = append(ids, f.find(p).ID())
	}
	return ids
}

func (f *farm) text(name string) string {
	f.t.Helper()
	data, err := fs.ReadFile(f.Edited(), name)
	must(f.t, err)
	return string(data)
}

func (f *farm) holds(name, want string) {
	f.t.Helper()
	if got := f.text(name); got != want {
		f.t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
	}
}

// changed holds a file to its first version with some replacements, given in pairs.
func (f *farm) changed(name string, replacements ...string) {
	f.t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata/farm", name))
	must(f.t, err)
	want := string(data)
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(want, pair[0]) {
			f.t.Fatalf("%s has no %q", name, pair[0])
		}
		want = strings.Replace(want, pair[0], pair[1], 1)
	}
	f.holds(name, want)
}

// shows describes the world by what it means: a reference is the path of its target, however it is written.
func (f *farm) shows() string { return describe(f.World.Root()) }

func describe(top engine.Entity) string {
	var b strings.Builder
	for e := range top.Subtree() {
		if isLeftBehind(e) {
			continue
		}
		fmt.Fprintln(&b, e.Path(), e.Enabled(), e.Alias(), slices.Sorted(slices.Values(e.Groups())))
		for s := range e.Systems() {
			data := s.Kind().CloneData(s.Data())
			var joins []string
			codec.Walk(reflect.ValueOf(data).Elem(), func(_ []codec.Step, _ *shape.Field, class shape.Class, v reflect.Value) {
				if class == shape.Address {
					to, _ := codec.AddressOf(v).Resolve(e)
					joins = append(joins, "home "+to.Path())
					v.SetZero()
				}
			})
			for i, links := 0, s.Links(); i < len(links); i++ {
				for _, target := range links[i].Targets() {
					if links[i].Field().Kind.IsReference() && target.Entity.Alive() {
						joins = append(joins, links[i].Field().Key+" "+target.Entity.Path())
					}
				}
			}
			if t, ok := s.Self().(*builtin.TransformSystem); ok && inspect.PoseOf(t) != inspect.Pose(t.Component()) {
				joins = append(joins, fmt.Sprint("is at ", inspect.PoseOf(t)))
			}
			var calls []string
			for i := range s.Kind().Actions {
				for _, sub := range s.Subscribers(i) {
					if c := sub.Connection; c != nil {
						calls = append(calls, "calls "+c.To.String()+"."+c.Wiring.Method.Name+"("+argumentOf(c).Path()+")")
					}
				}
			}
			slices.Sort(calls)
			encoder := codec.Encoder{}
			fields := encoder.Node(reflect.ValueOf(data).Elem())
			fmt.Fprintln(&b, "   ", s.Key(), s.Enabled(), differing(fields, encoder.Node(reflect.ValueOf(s.Kind().NewData()).Elem())), joins, calls)
		}
	}
	return b.String()
}

// isLeftBehind reports whether a map spawned an entity and was then disabled. One that is loaded so spawns nothing.
func isLeftBehind(e engine.Entity) bool {
	for ; e.Parent().Alive(); e = e.Parent() {
		own, parents := scene.OriginOf(e.Origin()), scene.OriginOf(e.Parent().Origin())
		if own != nil && parents != nil && own.Scene != parents.Scene && !e.Parent().Active() {
			return true
		}
	}
	return false
}

// argumentOf returns the entity that a connection's constant names, if it does.
func argumentOf(c *engine.Connection) (e engine.Entity) {
	if arg := c.Wiring.Arg; arg.IsValid() && shape.Of(arg.Type()).Class == shape.Address {
		e, _ = codec.AddressOf(arg).Resolve(c.To.Entity())
	}
	return e
}

// ties returns the entities that each reference and connection leads to, by who holds it.
func (f *farm) ties() map[tie][]engine.Entity {
	ties := map[tie][]engine.Entity{}
	for e := range f.World.Root().Subtree() {
		for s := range e.Systems() {
			add := func(what string, to engine.Entity) {
				if to.Alive() {
					ties[tie{e, what}] = append(ties[tie{e, what}], to)
				}
			}
			// What a prefab writes cannot follow an entity outside it.
			addField := func(key string, to engine.Entity) {
				file := f.Source(s, inspect.KeyOf(s).Field(key)).File
				if to.Alive() && f.holder(to, file) == f.holder(e, file) {
					add(s.Key()+"."+key, to)
				}
			}
			if g, ok := s.Data().(*Guard); ok {
				home, _ := codec.AddressOf(reflect.ValueOf(g).Elem().FieldByName("Home")).Resolve(e)
				addField("home", home)
			}
			for i, links := 0, s.Links(); i < len(links); i++ {
				for _, target := range links[i].Targets() {
					if links[i].Field().Kind.IsReference() {
						addField(links[i].Field().Key, target.Entity)
					}
				}
			}
			for i := range s.Kind().Actions {
				for _, sub := range s.Subscribers(i) {
					if c := sub.Connection; c != nil {
						add("call of "+c.Wiring.Method.Name, c.To.Entity())
						add("argument of "+c.Wiring.Method.Name, argumentOf(c))
					}
				}
			}
		}
	}
	return ties
}

// holder returns the top of the instance of a file that an entity is in, or the zero Entity.
func (f *farm) holder(e engine.Entity, file string) engine.Entity {
	for _, at := range f.Places(e) {
		if at.File == file {
			for range syntax.Depth(at.Path) {
				e = e.Parent()
			}
			return e
		}
	}
	return engine.Entity{}
}

type tie struct {
	holder engine.Entity
	what   string
}

// keepsTies makes an edit after which all that led to an entity must still lead there.
func (f *farm) keepsTies(edit func() error) error {
	f.t.Helper()
	before := f.ties()
	err := edit()
	after := f.ties()
	for tie, targets := range before {
		for _, to := range targets {
			if tie.holder.Alive() && to.Alive() && !slices.Contains(after[tie], to) {
				f.t.Errorf("after %s, the %s of %s no longer leads to %s", f.Latest(), tie.what, tie.holder.Path(), to.Path())
			}
		}
	}
	return err
}

func differing(fields, defaults *tomldoc.Node) (pairs []string) {
	for n := range fields.All() {
		if other := defaults.Get(n.Key); other == nil || other.String() != n.String() {
			pairs = append(pairs, n.Key+"="+n.String())
		}
	}
	return pairs
}

func same(t testing.TB, what, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("%s:\n%s\nwant\n%s", what, got, want)
	}
}

func sameFiles(t testing.TB, what string, got, want map[string]string) {
	t.Helper()
	same(t, what, fmt.Sprint(slices.Sorted(maps.Keys(got))), fmt.Sprint(slices.Sorted(maps.Keys(want))))
	for name := range want {
		same(t, what+", "+name, got[name], want[name])
	}
}

// keeps makes an edit that must not change what the world means, and holds that one undo takes all of it back.
func (f *farm) keeps(edit func() error) {
	f.t.Helper()
	before := f.shows()
	must(f.t, edit())
	same(f.t, "after "+f.Latest(), f.shows(), before)
	must(f.t, f.Undo())
	same(f.t, "unsaved after the undo", fmt.Sprint(f.Unsaved()), "[]")
	must(f.t, f.Redo())
	same(f.t, "after the redo", f.shows(), before)
}
