package check_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/scenetest"
)

func checkDrifter(t *testing.T, scene string) string {
	t.Helper()
	return check(t, app.Config{
		Files: scenetest.Files("main.toml", scene, "clock.toml", "[root]\nClock = {}"), Scene: "main.toml",
		Components: []ect.Definition{ect.Define(Drifter{}), ect.Define(Clock{})},
	})
}

func TestGoCodeThatDriftsIsFoundInSharedSystemsAlone(t *testing.T) {
	source, err := os.ReadFile("sourcegame_test.go")
	if err != nil {
		t.Fatal(err)
	}
	const shared, local = "[[entity]]\npath = 'A'\n", "[[entity]]\npath = 'B'\nlocal = true\n"
	for scene, components := range map[string]string{
		shared + "Drifter = {}\nClock = {}":                         "Drifter Clock",
		shared + "Drifter.spawns = 'clock.toml'":                    "Drifter Clock",
		shared + "Drifter = {}\n" + local + "prefab = 'clock.toml'": "Drifter",
		local + "Drifter.spawns = 'clock.toml'":                     "",
		local + "Drifter = {}\n" + shared + "prefab = 'clock.toml'": "Clock",
		local + "Drifter = {}":                                      "Clock",   // Go code may spawn clock.toml anywhere,
		local + "prefab = 'clock.toml'":                             "Drifter", // and add a component that is in no file.
	} {
		var got, wanted []string
		for i, line := range strings.Split(string(source), "\n") {
			if _, name, _ := strings.Cut(line, "// want "); slices.Contains(strings.Fields(components), strings.TrimSpace(name)) {
				wanted = append(wanted, strconv.Itoa(i+1))
			}
		}
		out := checkDrifter(t, scene)
		for _, match := range regexp.MustCompile(`(?m)^sourcegame_test.go:(\d+):`).FindAllStringSubmatch(out, -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, wanted) || !strings.HasSuffix(out, "status 0") {
			t.Errorf("of\n%s\ncheck says\n%s\nwant the lines %v", scene, out, wanted)
		}
	}
}

func TestAWarningOfDriftSaysWhatToDo(t *testing.T) {
	got := checkDrifter(t, "[[entity]]\npath = 'A'\nDrifter = {}")
	for _, wanted := range []string{
		"in a shared system, math.Exp differs between CPUs; use portable.Exp of package builtin/portable, or add //trellis:allow if it changes no state",
		"dice.Float64 differs from run to run; use the system's Rand()",
		"time.Now differs from run to run; count dt, or use World().Tick()",
	} {
		if !strings.Contains(got, wanted) {
			t.Errorf("want %q in\n%s", wanted, got)
		}
	}
}
