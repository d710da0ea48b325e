package repotest_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	sourceComment = regexp.MustCompile(`^<!-- source: (\S+) -->$`)
	link          = regexp.MustCompile(`\]\(([^)#:\s]+)(#[^)]*)?\)`)
)

func trimmedLines(text []byte) []string {
	lines := strings.Split(string(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

// checkPage holds each Go block of a page, and any other block that names a source, to that file,
// and finds links that lead nowhere.
func checkPage(repo fs.FS, page string) (faults []string) {
	fault := func(line int, format string, args ...any) {
		faults = append(faults, fmt.Sprintf("%s:%d: ", page, line+1)+fmt.Sprintf(format, args...))
	}
	text, err := fs.ReadFile(repo, page)
	if err != nil {
		return []string{err.Error()}
	}
	lines := trimmedLines(text)
	for i := 0; i < len(lines); i++ {
		language, fenced := strings.CutPrefix(lines[i], "```")
		if !fenced {
			for _, m := range link.FindAllStringSubmatch(withoutCode(lines[i]), -1) {
				if _, err := fs.Stat(repo, path.Join(path.Dir(page), m[1])); err != nil {
					fault(i, "the link to %s leads nowhere", m[1])
				}
			}
			continue
		}
		length := slices.Index(lines[i+1:], "```")
		if length < 0 {
			fault(i, "the block never ends")
			break
		}
		if m := sourceComment.FindStringSubmatch(lines[max(i-1, 0)]); m != nil {
			source, err := fs.ReadFile(repo, m[1])
			block := "\n" + strings.Join(lines[i+1:][:length], "\n") + "\n"
			if err != nil {
				fault(i, "there is no file %s", m[1])
			} else if !strings.Contains("\n"+strings.Join(trimmedLines(source), "\n")+"\n", block) {
				fault(i, "the block is not in %s", m[1])
			}
		} else if language == "go" {
			fault(i, "a Go block needs <!-- source: path/from/the/root --> on the line before it")
		}
		i += length + 1
	}
	return faults
}

func withoutCode(line string) string {
	return regexp.MustCompile("`[^`]*`").ReplaceAllString(line, "")
}

func TestDocsMatchTheirSources(t *testing.T) {
	for _, page := range files(t, ".md") {
		for _, fault := range checkPage(os.DirFS(root), page) {
			t.Error(fault)
		}
	}
}

func TestAStalePageIsCaught(t *testing.T) {
	page := strings.Join([]string{
		"[fine](../a.go) `f[T](x)` [gone](b.md#top)",
		"<!-- source: a.go -->", "```go", "one", "  two", "```",
		"<!-- source: a.go -->", "```go", "one", "three", "```",
		"<!-- source: b.go -->", "```toml", "one", "```",
		"```go", "one", "```",
	}, "\n")
	got := checkPage(fstest.MapFS{"docs/a.md": {Data: []byte(page)}, "a.go": {Data: []byte("\tone\r\n\ttwo\nthree")}}, "docs/a.md")
	want := []string{
		"docs/a.md:1: the link to b.md leads nowhere",
		"docs/a.md:8: the block is not in a.go",
		"docs/a.md:13: there is no file b.go",
		"docs/a.md:16: a Go block needs <!-- source: path/from/the/root --> on the line before it",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}
