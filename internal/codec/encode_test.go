package codec_test

import (
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// wantWritten checks how a file in the folder "levels" spells a value, and that this reads back.
func wantWritten[T any](t *testing.T, value T, want string) {
	t.Helper()
	if got := (&codec.Encoder{Dir: "levels"}).Node(reflect.ValueOf(value)).String(); got != want {
		t.Errorf("%#v is written as %s, want %s", value, got, want)
	}
	wantRead(t, want, value)
}

func TestWhatAFileHoldsReadsBack(t *testing.T) {
	wantWritten(t, "a \"b\"\n", `"a \"b\"\n"`)
	wantWritten(t, float32(0.1), `0.1`)
	wantWritten(t, uint64(math.MaxUint64), `"18446744073709551615"`)
	wantWritten(t, 1500*time.Millisecond, `"1.5s"`)
	wantWritten(t, pixel.V(1, 2.5), `[1, 2.5]`)
	wantWritten(t, color.RGBA{R: 128, A: 128}, `"#ff000080"`)
	wantWritten(t, color.RGBA{R: 200, A: 100}, `{ r = 200, g = 0, b = 0, a = 100 }`) // brighter than any premultiplied colour
	wantWritten(t, map[gait]int{1: 2, 0: 3}, `{ slow_run = 2, walk = 3 }`)
	wantWritten(t, prefab.NewRef("prefabs/bat.toml"), `"../prefabs/bat.toml"`)
	wantWritten(t, hero{stats: stats{MaxHP: 1}, Items: []string{"a"}, Skills: map[string]stats{}}, `{ max_hp = 1, pace = 0, items = ["a"], skills = {} }`)
}

// wantSaved checks how a saved game spells a value, and what comes back from that.
func wantSaved[T any](t *testing.T, value T, data bool, want string, back T) {
	t.Helper()
	got := (&codec.Encoder{State: true, Exact: true, Data: data}).JSON(reflect.ValueOf(value))
	if string(got) != want {
		t.Errorf("%#v is saved as %s, want %s", value, got, want)
	}
	n, err := codec.ParseJSON(got)
	if err != nil {
		t.Fatal(err)
	}
	var loaded T
	d := codec.Decoder{Faults: new(tomldoc.Faults), State: true, Exact: true, Data: data}
	if !d.Decode(n, reflect.ValueOf(&loaded).Elem(), "it") || !shape.Same(reflect.ValueOf(loaded), reflect.ValueOf(back)) {
		t.Errorf("%s loads as %#v, want %#v; the faults are %v", got, loaded, back, *d.Faults)
	}
}

func wantKept[T any](t *testing.T, value T, want string) {
	t.Helper()
	wantSaved(t, value, false, want, value)
}

func TestStateKeepsWhatAFileCouldNot(t *testing.T) {
	wantKept(t, []float64{math.Inf(1), math.NaN(), math.Copysign(0, -1)}, `["inf","nan",-0.0]`)
	wantKept(t, "\xff", `{"#bytes":[255]}`)
	wantKept(t, []gait{1, 7}, `["slow_run",7]`)
	wantKept(t, [][]int{nil, {}}, `[null,[]]`)
	wantKept(t, map[int]bool{10: true, 9: false}, `{"10":true,"9":false}`)
	wantKept(t, map[[2]int]bool{{1, 2}: true}, `[[[1,2],true]]`)
	wantKept(t, stats{MaxHP: -5, Note: "n"}, `{"max_hp":-5,"pace":0,"note":"n"}`)
	wantKept(t, struct{ HP, Hp, hp int }{1, 2, 3}, `{"hp":1,"hp_":2,"hp__":3}`)
}

func TestTheSkipTagHoldsForStateAndNotForAComponentsKeys(t *testing.T) {
	type route struct {
		Goal int
		Cost *int `ect:"-"`
	}
	type scout struct {
		Shown  route
		hidden route
	}
	value := scout{route{1, new(2)}, route{3, new(4)}}
	wantSaved(t, value, false, `{"shown":{"goal":1},"hidden":{"goal":3}}`, scout{route{Goal: 1}, route{Goal: 3}})
	wantSaved(t, value, true, `{"shown":{"goal":1,"cost":2},"hidden":{"goal":3}}`, scout{value.Shown, route{Goal: 3}})
}

func TestDamagedJSONIsRefused(t *testing.T) {
	for _, text := range []string{``, `{"a":`, `[1,]`, `1 2`, `1e999`, strings.Repeat("[", 300) + strings.Repeat("]", 300)} {
		if n, err := codec.ParseJSON([]byte(text)); err == nil {
			t.Errorf("%.20s is read as %s", text, n)
		}
	}
}

func TestAPathWrittenFromAnyFolderLeadsBack(t *testing.T) {
	for _, dir := range []string{".", "a", "a/b", "ab"} {
		for _, name := range []string{"x.toml", "a/x.toml", "a/b/x.toml", "ab/x.toml"} {
			written := codec.RelativePath(dir, name)
			if got, err := codec.JoinPath(dir, written); got != name || err != nil {
				t.Errorf("from %s, %s is written as %s, which leads to %q (%v)", dir, name, written, got, err)
			}
		}
	}
	for written, want := range map[string]string{"C:/x.toml": "names a drive", "a\tb": "control character", ".": "names no file"} {
		if _, err := codec.JoinPath(".", written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", written, err, want)
		}
	}
}
