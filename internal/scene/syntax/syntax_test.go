package syntax_test

import (
	"slices"
	"testing"

	"github.com/trellis/trellis/internal/scene/syntax"
)

func TestFollowUndoesRelative(t *testing.T) {
	paths := []string{syntax.Top, "A", "AB", "A/B", "A/B/C", "A/C", "B/A"}
	for _, holder := range paths {
		for _, target := range paths {
			if way := syntax.Relative(holder, target); syntax.Follow(holder, way) != target {
				t.Errorf("%q from %q leads to %q, want %q", way, holder, syntax.Follow(holder, way), target)
			}
		}
	}
	if p := syntax.Follow("A", "../../B"); !syntax.Leaves(p) {
		t.Errorf("%q does not leave the file", p)
	}
}

func TestAMoveTakesItsSubtreeAlone(t *testing.T) {
	move := syntax.Move{From: "A", To: "B/C"}
	for p, want := range map[string]string{"A": "B/C", "A/X": "B/C/X", "AX": "AX", "X/A": "X/A", syntax.Top: syntax.Top} {
		if got := move.Apply(p); got != want {
			t.Errorf("%q moves to %q, want %q", p, got, want)
		}
	}
}

func TestAFormerPathReadsBackAsItWasSpelled(t *testing.T) {
	for former, want := range map[string]string{"A/Old": "Old", "Old": "/Old", "B/New": "/B/New"} {
		spelled := syntax.SpellFormer("A/New", former)
		if got, _ := syntax.FormerPath("A/New", spelled); spelled != want || got != former {
			t.Errorf("%q is spelled %q and read as %q, want %q", former, spelled, got, want)
		}
	}
}

func TestAnEndIsSplitAtItsLastColonAndDot(t *testing.T) {
	for text, want := range map[string]syntax.End{
		"World/Hero:Movement/Jump.Landed": {Entity: "World/Hero", Component: "Movement/Jump", Member: "Landed"},
		"@a:b:ui.Button#2.Pressed":        {Entity: "@a:b", Component: "ui.Button#2", Member: "Pressed"},
	} {
		if got, ok := syntax.ParseEnd(text); !ok || got != want || got.String() != text {
			t.Errorf("%q gave %+v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "Hero.Landed", "a.b:Timer"} {
		if got, ok := syntax.ParseEnd(text); ok {
			t.Errorf("%q gave %+v", text, got)
		}
	}
}

func TestEverySettingIsFoundByItsKeyAndTakenBySomeTable(t *testing.T) {
	taken := slices.Concat(syntax.Root.Settings(), syntax.Entity.Settings(), syntax.Override.Settings())
	for _, role := range syntax.Settings() {
		if got, ok := syntax.Setting(role.Key()); !ok || got != role || !slices.Contains(taken, role) {
			t.Errorf("the setting %d has the key %q, which gives %d, %v", role, role.Key(), got, ok)
		}
	}
}
