package repotest_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/testkit/scenetest"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// resavings are ways in which people and their editors save the same file.
func resavings() map[string]func(text string) []byte {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	replace := func(text, pattern, with string) string {
		return regexp.MustCompile(pattern).ReplaceAllString(text, with)
	}
	return map[string]func(string) []byte{
		"Notepad":           func(text string) []byte { return tomldoc.UTF8WithMark.Encode(crlf(strings.TrimRight(text, "\n"))) },
		"PowerShell":        func(text string) []byte { return tomldoc.UTF16LittleEndian.Encode(crlf(text)) },
		"big-endian UTF-16": func(text string) []byte { return tomldoc.UTF16BigEndian.Encode(text) },
		"untidy": func(text string) []byte {
			return []byte("\n\n# größe 大小\r\n" + replace(text, `(?m)^([\w.]+) = ([^\n']*[\d"}\]])$`, "\t$1=$2  # note \r") + "\n\n \t")
		},
		"respelled": func(text string) []byte {
			text = replace(text, `(?m)^prefab = "([\w.]+)/([\w./]+)"`, `PREFAB = '$1\$2'`)
			return []byte(replace(replace(text, `(?m)^path =`, `"path" =`), `(?m)^\[\[entity\]\]`, "[[ entity ]]"))
		},
	}
}

// tomlFiles returns the texts of an example's scenes and prefabs by their names.
func tomlFiles(t *testing.T, dir string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".toml") || strings.Contains(name, "testdata/") {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		if text := strings.ReplaceAll(string(data), "\r\n", "\n"); !strings.Contains(text, "[[event]]") {
			texts[name] = text
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

func output(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &log, append(os.Environ(), "CGO_ENABLED=0")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", filepath.Base(program), args, err, &log)
	}
	return string(out)
}

func TestTheExamplesFiles(t *testing.T) {
	scenes, err := filepath.Glob(root + "/examples/*/main.toml")
	if err != nil || len(scenes) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	bin := t.TempDir()
	build := []string{"build", "-buildvcs=false", "-ldflags=-s", "-o", bin}
	for _, scene := range scenes {
		build = append(build, filepath.Dir(scene))
	}
	output(t, ".", "go", build...)
	for _, scene := range scenes {
		name := filepath.Base(filepath.Dir(scene))
		t.Run(name, func(t *testing.T) {
			dir, game := t.TempDir(), filepath.Join(bin, name)
			if err := os.CopyFS(dir, os.DirFS(filepath.Dir(scene))); err != nil {
				t.Fatal(err)
			}
			texts, validate := tomlFiles(t, dir), scenetest.Validator(t, output(t, dir, game, "schema"))
			for file, text := range texts {
				if err := validate([]byte(text)); err != nil && filepath.Dir(file) != "lang" { // Those have go-i18n's format.
					t.Errorf("%s: %v", file, err)
				}
			}
			result := func() string {
				return output(t, dir, game, "check", ".") + output(t, dir, game, "main.toml", "--headless", "--ticks", "2", "--dump", "-")
			}
			want := result()
			for way, resave := range resavings() {
				for file, text := range texts {
					if err := os.WriteFile(filepath.Join(dir, file), resave(text), 0o600); err != nil {
						t.Fatal(err)
					}
				}
				if result() != want {
					t.Errorf("%s: the files load differently", way)
				}
			}
		})
	}
}
