package codec_test

import (
	"errors"
	"image/color"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/toml/tomldoc"
	"github.com/trellis/trellis/scenerefs"
)

type gait uint8

func gaits() []string { return []string{"walk", "slow_run"} }

func (g gait) MarshalText() ([]byte, error) {
	if int(g) >= len(gaits()) {
		return []byte("unknown"), nil
	}
	return []byte(gaits()[g]), nil
}

func (g *gait) UnmarshalText(text []byte) error {
	i := slices.Index(gaits(), string(text))
	if i < 0 {
		return errors.New("there is no such gait")
	}
	*g = gait(i)
	return nil
}

type stats struct {
	MaxHP int     `min:"1" ect:"was=life"`
	Speed float64 `toml:"pace" max:"9"`
	Note  string  `toml:"-"`
}

type hero struct {
	stats
	Items  []string
	Skills map[string]stats
	Pet    *stats
}

// read decodes a value, as a file in the folder "levels" spells it, over start. It returns the faults as lines.
func read[T any](t *testing.T, text string, start T) (T, string) {
	t.Helper()
	n, err := tomldoc.ParseValue(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	var faults tomldoc.Faults
	d := codec.Decoder{Faults: &faults, Dir: "levels"}
	if ok := d.Decode(n, reflect.ValueOf(&start).Elem(), "it"); ok != (len(faults) == 0) {
		t.Errorf("%s: Decode returned %t with the faults %v", text, ok, faults)
	}
	var lines []string
	for _, f := range faults {
		lines = append(lines, f.Message)
	}
	return start, strings.Join(lines, "\n")
}

func wantRead[T any](t *testing.T, text string, want T) {
	t.Helper()
	if got, faults := read(t, text, *new(T)); !reflect.DeepEqual(got, want) || faults != "" {
		t.Errorf("%s reads as %#v, want %#v; the faults are %q", text, got, want, faults)
	}
}

func wantFault[T any](t *testing.T, text, want string) {
	t.Helper()
	if _, got := read(t, text, *new(T)); got != want {
		t.Errorf("%s as a %T:\ngot  %s\nwant %s", text, *new(T), got, want)
	}
}

func TestEverySpellingIsRead(t *testing.T) {
	wantRead(t, `true`, true)
	wantRead(t, `0x7f`, int8(127))
	wantRead(t, `1e3`, 1000)
	wantRead(t, `"18446744073709551615"`, uint64(math.MaxUint64))
	wantRead(t, `3`, 3.0)
	wantRead(t, `-inf`, math.Inf(-1))
	wantRead(t, `1.000_000_059_604_644_78`, float32(1.0000001)) // rounding to a float64 first would give 1
	wantRead(t, `"1m30s"`, 90*time.Second)
	wantRead(t, `0.25`, 250*time.Millisecond)
	wantRead(t, `[1, 2.5]`, pixel.V(1, 2.5))
	wantRead(t, `{ y = 2 }`, pixel.V(0, 2))
	wantRead(t, `"#f80"`, color.NRGBA{R: 255, G: 136, A: 255})
	wantRead(t, `"#ff000080"`, color.RGBA{R: 128, A: 128})
	wantRead(t, `"Red"`, pixel.RGB(1, 0, 0))
	wantRead(t, `["slow_run", "SlowRun", "slow-run", "WALK"]`, []gait{1, 1, 1, 0})
	wantRead(t, `{ walk = 1 }`, map[gait]int{0: 1})
	wantRead(t, `1979-05-27T07:32:00Z`, time.Date(1979, 5, 27, 7, 32, 0, 0, time.UTC))
	wantRead(t, `["bat.toml", "../bat.toml", "/a/bat.toml", 'a\bat.toml', ""]`,
		[]prefab.Ref{prefab.NewRef("levels/bat.toml"), prefab.NewRef("bat.toml"), prefab.NewRef("a/bat.toml"), prefab.NewRef("levels/a/bat.toml"), {}})
	wantRead(t, `{ MaxHP = 2, pet = { life = 3 } }`, hero{stats: stats{MaxHP: 2}, Pet: &stats{MaxHP: 3}})
}

func TestAFaultNamesThePlaceAndTheCause(t *testing.T) {
	wantFault[bool](t, `"yes"`, `it must be true or false, not the string "yes"`)
	wantFault[int](t, `2.5`, `it must be a whole number, not 2.5`)
	wantFault[int8](t, `128`, `it cannot hold 128; write a number from -128 to 127`)
	wantFault[uint16](t, `-1`, `it cannot hold -1; write a number from 0 to 65535`)
	wantFault[int](t, `1e19`, `it cannot hold 1e19; write a number from -9223372036854775808 to 9223372036854775807`)
	wantFault[float32](t, `1e39`, `it cannot hold 1e39; write a number within ±3.4e38`)
	wantFault[float64](t, `nan`, `it must be a number, not nan`)
	wantFault[string](t, `5`, `it must be a string in quotes, not 5`)
	wantFault[time.Duration](t, `"soon"`, `it must be a duration such as "250ms", or seconds as a number, not the string "soon"`)
	wantFault[pixel.Vec](t, `[1, 2, 3]`, `it must be a vector such as [1, 2], not an array of 3`)
	wantFault[[2]bool](t, `[true]`, `it must be an array of 2, not of 1`)
	wantFault[color.RGBA](t, `"tomatto"`, `it: "tomatto" is not a colour; did you mean "tomato"?`)
	wantFault[color.RGBA](t, `"#12345"`, `it: "#12345" is not a colour; write "#rrggbb", "#rrggbbaa" or a CSS name`)
	wantFault[gait](t, `"wolk"`, `it: there is no such gait; did you mean "walk"?`)
	wantFault[map[gait]int](t, `{ walk = 1, Walk = 2 }`, `"walk" and "Walk" are two spellings of one key; keep one`)
	wantFault[prefab.Ref](t, `"../../x.toml"`, `it: the path "../../x.toml" leaves the project's root; move the file into the project`)
	wantFault[scenerefs.Address](t, `1`, `it must be a reference such as "../Hero" or "@player", not 1`)
	wantFault[ect.Entity](t, `"Hero"`, `it: a file cannot give an ect.Entity; use a scenerefs.Address`)
	wantFault[func()](t, `1`, `it is a func(), which a file cannot hold`)
	wantFault[hero](t, `{ max_hpp = 1, note = "" }`, `it has no field "max_hpp"; did you mean "max_hp"?`+"\n"+
		`it has no field "note"; its fields are max_hp, pace, items, skills, pet`)
	wantFault[hero](t, `{ max_hp = 1, life = 2 }`, `"max_hp" and "life" are two spellings of one key; keep one`)
	wantFault[hero](t, `{ items = ["a", 1], skills.dash = { max_hp = 0, pace = 10 } }`, "it.items[1] must be a string in quotes, not 1\n"+
		"it.skills.dash.max_hp must be at least 1, not 0\nit.skills.dash.pace must be at most 9, not 10")
}

func TestATableChangesOnlyItsKeysAndAnArrayReplacesTheList(t *testing.T) {
	pet := &stats{MaxHP: 4, Speed: 5}
	start := hero{stats{1, 2, "kept"}, []string{"a", "b"}, map[string]stats{"dash": {MaxHP: 6, Speed: 7}, "hop": {MaxHP: 8}}, pet}
	got, faults := read(t, `{ pace = 3, items = ["c"], skills.dash.pace = 1, pet.pace = 0 }`, start)
	want := hero{stats{1, 3, "kept"}, []string{"c"}, map[string]stats{"dash": {MaxHP: 6, Speed: 1}, "hop": {MaxHP: 8}}, &stats{MaxHP: 4}}
	if !reflect.DeepEqual(got, want) || faults != "" || pet.Speed != 5 {
		t.Errorf("got %+v with the faults %q, want %+v; the old pet is %+v", got, faults, want, pet)
	}
}

func TestBareTextIsReadAsTOMLWhereNoStringIsWanted(t *testing.T) {
	var got struct {
		At   pixel.Vec
		Name string
	}
	d := codec.Decoder{Faults: new(tomldoc.Faults), Bare: true}
	d.Decode(tomldoc.NewString("[1, 2]"), reflect.ValueOf(&got.At).Elem(), "at")
	d.Decode(tomldoc.NewString("[1, 2]"), reflect.ValueOf(&got.Name).Elem(), "name")
	if got.At != pixel.V(1, 2) || got.Name != "[1, 2]" || len(*d.Faults) > 0 {
		t.Errorf("got %+v with the faults %v", got, *d.Faults)
	}
}
