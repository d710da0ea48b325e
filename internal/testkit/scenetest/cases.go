package scenetest

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

// Case is a project, and the text that is expected of it.
type Case struct {
	Name  string
	Files fstest.MapFS
	Want  string

	source string // all that comes before Want
}

const wantMark = "-- faults --\n"

// Cases reads a file in which "== name" starts a case, "-- name --" one of its files, and "-- faults --" what is expected.
func Cases(t testing.TB, path string) (preamble string, cases []Case) {
	t.Helper()
	text, err := os.ReadFile(path) //nolint:gosec // A test names its own data.
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n== ")
	header := regexp.MustCompile(`(?m)^-- (.+) --\n`)
	for _, section := range sections[1:] {
		c := Case{Files: fstest.MapFS{}}
		c.source, c.Want, _ = strings.Cut(section, wantMark)
		c.Name, _, _ = strings.Cut(section, "\n")
		bodies := header.Split(c.source, -1)[1:]
		for i, name := range header.FindAllStringSubmatch(c.source, -1) {
			c.Files[name[1]] = &fstest.MapFile{Data: []byte(strings.TrimSuffix(bodies[i], "\n"))}
		}
		cases = append(cases, c)
	}
	return sections[0], cases
}

// RunCases holds what run returns for each case against what is expected. With TRELLIS_UPDATE set, it rewrites the file instead.
func RunCases(t *testing.T, path string, run func(t *testing.T, files fstest.MapFS) string) {
	t.Helper()
	text, cases := Cases(t, path)
	update := os.Getenv("TRELLIS_UPDATE") != ""
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got := strings.TrimSpace(run(t, c.Files))
			text += "\n== " + c.source + wantMark + got + "\n"
			if want := strings.TrimSpace(c.Want); got != want && !update {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
	if update {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
