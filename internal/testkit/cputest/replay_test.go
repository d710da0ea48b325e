package cputest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/testkit/mathtest"
)

const mend = "build with -gcflags=all=-d=fmahash=qn"

func TestEveryFixturePlaysOnEveryCPU(t *testing.T) {
	for _, m := range exact {
		t.Run(m.name, func(t *testing.T) {
			need(t, m)
			for _, example := range examples(t) {
				t.Run(example, func(t *testing.T) {
					t.Parallel()
					replays, _ := filepath.Glob(filepath.Join(root, "examples", example, "testdata", "*.replay"))
					if len(replays) == 0 {
						t.Fatal("it has no replay")
					}
					for _, replay := range replays {
						wantSameArithmetic(t, m.run(t, example, "--headless", "--replay", replay))
					}
				})
			}
			const tumble = root + "/builtin/testdata"
			wantSameArithmetic(t, m.run(t, "hello", tumble+"/tumble/main.toml", "--root", tumble, "--headless", "--replay", tumble+"/tumble/format1.replay"))
		})
	}
}

func wantSameArithmetic(t *testing.T, log string) {
	t.Helper()
	if strings.Contains(log, mend) {
		t.Errorf("a false warning:\n%s", log)
	}
}

func TestFunctionsGiveTheSameBitsOnEveryCPU(t *testing.T) {
	need(t, amd64)
	want := strings.Split(amd64.run(t, "probe", "digests"), "\n")
	for _, m := range exact[1:] {
		t.Run(m.name, func(t *testing.T) {
			need(t, m)
			got := m.run(t, "probe", "digests")
			for _, line := range want {
				if !strings.Contains(got, line) {
					t.Errorf("amd64 gives %q, which is not among\n%s", line, got)
				}
			}
		})
	}
}

func TestPackagePortableIsExactEvenWithFusing(t *testing.T) {
	need(t, fused)
	got := fused.run(t, "probe", "digests")
	for _, f := range mathtest.Portable() {
		if !strings.Contains(got, "portable "+f.Name+" "+f.Digest) {
			t.Errorf("%s does not give %s:\n%s", f.Name, f.Digest, got)
		}
	}
}

// record plays the probe for five seconds, and returns the replay.
func record(t *testing.T, m machine) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "run.replay")
	m.run(t, "probe", "--headless", "--ticks", "300", "--record", file)
	return file
}

func TestAReplayGoesToAnotherCPUAndBack(t *testing.T) {
	for _, m := range exact[1:] {
		t.Run(m.name, func(t *testing.T) {
			need(t, amd64, m)
			there := record(t, amd64)
			log := m.run(t, "probe", "--headless", "--replay", there) + amd64.run(t, "probe", "--headless", "--replay", record(t, m))
			if log != strings.Repeat("a second has passed\n", 10) {
				t.Errorf("the two logs are\n%s", log)
			}

			// That machine does check hashes.
			text, err := os.ReadFile(there)
			if err != nil {
				t.Fatal(err)
			}
			text = regexp.MustCompile(`"hash":"[^"]*"`).ReplaceAll(text, []byte(`"hash":"`+strings.Repeat("0", 32)+`"`))
			if err := os.WriteFile(there, text, 0o600); err != nil {
				t.Fatal(err)
			}
			if out, err := m.command(t, "probe", "--headless", "--replay", there).CombinedOutput(); err == nil || !strings.Contains(string(out), "differs from the replay") {
				t.Errorf("with wrong hashes: %v\n%s", err, out)
			}
		})
	}
}

func TestABuildThatFusesSaysHowToMendIt(t *testing.T) {
	need(t, amd64, fused)
	out, err := fused.command(t, "probe", "--headless", "--replay", record(t, amd64)).CombinedOutput()
	for _, want := range []string{"differs from the replay", "the build here (arm64/v8.0) fuses multiply-add", mend} {
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%v, want %q in\n%s", err, want, out)
		}
	}
	wantSameArithmetic(t, fused.run(t, "probe", "--headless", "--replay", record(t, fused)))
}
