package stamp

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/portable"
)

func TestArithmeticIsComparedInPlaceOfTheCPU(t *testing.T) {
	t.Parallel()
	const flag = "build with -gcflags=all=-d=fmahash=qn, as `trellis build` does"
	build := func(arch, arithmetic string) Stamp { return Stamp{Arch: arch, Arithmetic: arithmetic} }
	for _, c := range []struct {
		own, other Stamp
		want       string
	}{
		{build("amd64/v1", "a"), build("arm64/v8.0", "a"), ""},
		{build("wasm", "a"), build("amd64/v3", "a"), ""},
		{build("arm64/v8.0", "fused:b"), build("arm64/v8.2", "fused:b"), ""},
		{
			build("arm64/v8.0", "fused:b"), build("wasm", "a"),
			"the build here (arm64/v8.0) fuses multiply-add and the one there (wasm) does not; to turn that off, " + flag,
		},
		{
			build("amd64/v3", "a"), build("amd64/v3", "fused:b"),
			"the build there (amd64/v3) fuses multiply-add and the one here (amd64/v3) does not; to turn that off, " + flag,
		},
		{
			build("amd64/v1", "a"), build("amd64/v1", "c"),
			"the arithmetic here (amd64/v1) is not that there (amd64/v1); on both sides, use one version of Go and " + flag,
		},
		{build("amd64/v3", "fused:b"), build("arm64/v8.0", "fused:b"), "the arithmetic here (amd64/v3) is not that there (arm64/v8.0)"},

		// The first release wrote no fingerprint.
		{build("arm64/v8.0", "a"), build("amd64/v1", ""), ""},
		{build("wasm", "a"), build("amd64/v2", ""), ""},
		{build("arm64/v8.0", "fused:b"), build("arm64/v8.0", ""), ""},
		{build("arm64/v8.0", "fused:b"), build("amd64/v1", ""), "the build here (arm64/v8.0) fuses"},
		{build("amd64/v1", "a"), build("amd64/v3", ""), "the build there (amd64/v3) fuses"},
		{build("arm64/v8.0", "a"), build("arm64/v8.0", ""), "the build there (arm64/v8.0) fuses"},
	} {
		got := strings.Join(c.own.OtherConditions(c.other, "here", "there"), "\n")
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%v and %v: got %q, want %q", c.own, c.other, got, c.want)
		}
	}
}

// Replays hold the fingerprint, so another one would have each of them warn.
func TestTheFingerprintIsFrozen(t *testing.T) {
	t.Parallel()
	const unfused = "a487758d0830"
	if got := arithmetic(); portable.Fused() && (got == fusedPrefix+unfused || !strings.HasPrefix(got, fusedPrefix)) || !portable.Fused() && got != unfused {
		t.Errorf("the fingerprint is %s; without fusing it is %s", got, unfused)
	}
}

func TestALeanBuildMayLackOnlyBuiltIns(t *testing.T) {
	server := Stamp{Definitions: map[string]string{"Tab": "1", "Label": "2", "Hero": "3"}, builtins: []string{"Tab", "Label"}}
	for want, client := range map[string]Stamp{
		"":                      {Lean: true, Definitions: map[string]string{"Label": "2", "Hero": "3"}},
		"the Tab is only here":  {Definitions: map[string]string{"Label": "2", "Hero": "3"}},
		"the Hero is only here": {Lean: true, Definitions: map[string]string{"Label": "2"}},
		"the Label differs":     {Lean: true, Definitions: map[string]string{"Label": "4", "Hero": "3"}},
	} {
		if got := strings.Join(server.OtherDefinitions(client, "here", "there"), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
