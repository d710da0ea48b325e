package browsertest

import (
	"strings"
	"testing"
)

func TestLightsBlendsAndShadersLookAsInSoftware(t *testing.T) {
	b := newTab(t, setup{Game: "probe", Args: []string{"--ticks", "3"}, Before: `go.env.PROBE_SCENE = "looks.toml"`})
	t.Setenv("PROBE_SCENE", "looks.toml")
	want := runNatively(t, "probe", nil, "--ticks", "3")
	b.open("/")
	b.holds("exit !== null")
	b.looksLike("looks", want.picture)
	if log := strings.TrimSpace(b.eval("log")); !strings.Contains(log, "faulty.glsl:2: ") || strings.Contains(log, "\n") {
		t.Errorf("the log should name the faulty shader's line and nothing else, but is:\n%s", log)
	}
}
