package names_test

import (
	"testing"

	"github.com/trellis/trellis/internal/names"
)

func TestSnakeCase(t *testing.T) {
	for name, want := range map[string]string{
		"": "", "X": "x", "Speed": "speed", "maxSpeed": "max_speed", "MaxHP": "max_hp", "HPBar": "hp_bar", "IDs": "ids",
		"TileIDsSeen": "tile_ids_seen", "UIState": "ui_state", "Level2Boss": "level2_boss", "Max_HP": "max_hp", "GrößeÄnderung": "größe_änderung",
	} {
		if got := names.SnakeCase(name); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestSpellingsOfOneNameAreEqual(t *testing.T) {
	for _, spelling := range []string{"größe_x", "GrößeX", "größe-x", "_GRÖßE__X-"} {
		if got := names.Fold(spelling); got != "größex" || !names.Equal(spelling, "größe_x") {
			t.Errorf("%q folds to %q", spelling, got)
		}
	}
	for _, other := range []string{"größe x", "größe.x", "größe", ""} {
		if names.Equal(other, "größe_x") {
			t.Errorf("%q is taken for größe_x", other)
		}
	}
}

func TestDistance(t *testing.T) {
	for _, test := range []struct {
		a, b string
		want int
	}{
		{"", "", 0}, {"", "bat", 3}, {"bat", "bat", 0}, {"bat", "Bat", 1}, {"bat", "bait", 1}, {"hero", "heor", 1},
		{"badc", "abcd", 2}, {"ca", "abc", 3}, {"kitten", "sitting", 3}, {"勇者", "者勇", 1},
	} {
		if there, back := names.Distance(test.a, test.b), names.Distance(test.b, test.a); there != test.want || back != test.want {
			t.Errorf("%q and %q are %d and %d apart, want %d", test.a, test.b, there, back, test.want)
		}
	}
}

func TestSuggest(t *testing.T) {
	known := []string{"max", "min", "max_speed", "Transform", "jump", "jumps"}
	for name, want := range map[string]string{
		"mx": "max", "MAX": "max", "MaxSped": "max_speed", "jumsp": "jump",
		"mix":      "max",   // the first of two that are as near
		"jumpss":   "jumps", // the nearer, though it comes later
		"jmpu":     "",      // two mistakes in 4 letters
		"jmupz":    "jump",  // two in 5
		"Tronsfr":  "",      // three in 7
		"Tronsfxr": "Transform", "Tronzfxr": "", "": "", "health": "",
	} {
		if got, ok := names.Suggest(name, known); got != want || ok != (want != "") {
			t.Errorf("%q gives %q and %t, want %q", name, got, ok, want)
		}
	}
}

func TestDidYouMeanEndsAMessage(t *testing.T) {
	if got, want := names.DidYouMean("mx", []string{"max"}), `; did you mean "max"?`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := names.DidYouMean("health", []string{"max"}) + names.DidYouMean("mx", nil); got != "" {
		t.Errorf("with nothing near, got %q", got)
	}
}

func TestWithArticle(t *testing.T) {
	for name, want := range map[string]string{"Transform": "a Transform", "Input": "an Input", "entity": "an entity", "": "a "} {
		if got := names.WithArticle(name); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
