//go:build !trellis_nosettings

package prefs

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// salvageBudget bounds the bytes that are parsed in the search for the ends of values. What lies beyond is lost.
const salvageBudget = 4 << 20

// salvage returns a file that is not TOML without the statements that cannot be read. It tries each by itself.
// The keys below a broken header go too, as they would land in the wrong table. Of two that are the same, the first stays.
func salvage(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It never fails.
	s := salvager{lines: slices.Collect(strings.Lines(string(text))), budget: salvageBudget}
	var kept []byte
	for lost := false; len(s.lines) > 0 && s.budget > 0; {
		line, n := strings.TrimSpace(s.lines[0]), s.statement()
		if strings.HasPrefix(line, "[") && !strings.HasSuffix(line, ",") {
			lost = n == 0
		} else if n == 0 && opensText(line) { // The text's lines could pass for keys.
			lost = true
		}
		if !lost {
			kept = append(kept, strings.Join(s.lines[:n], "")...)
		}
		s.lines = s.lines[max(n, 1):]
	}
	doc, err := tomldoc.Parse("", kept)
	if err == nil || doc == nil {
		return kept
	}
	kept = nil
	for n := range doc.Root.All() {
		kept = append(kept, tomldoc.Key(n.Key)+" = "+n.String()+"\n"...)
	}
	return kept
}

type salvager struct {
	lines  []string // that are left
	budget int
}

// statement returns how many lines the next statement has, or 0 if it is broken.
func (s *salvager) statement() int {
	if s.parses(1) {
		return 1
	}
	if _, value, _ := strings.Cut(s.lines[0], "="); !strings.ContainsAny(value, "[{") && !opensText(value) {
		return 0
	}
	for n := 2; n <= len(s.lines) && s.budget > 0; n++ {
		s.budget--
		if line := s.lines[n-1]; (strings.ContainsAny(line, "]}") || opensText(line)) && s.parses(n) {
			return n
		}
	}
	return 0
}

func (s *salvager) parses(lines int) bool {
	text := strings.Join(s.lines[:lines], "")
	s.budget -= max(len(text), 32)
	_, err := tomldoc.Parse("", []byte(text))
	return err == nil
}

// opensText reports whether a line has the quotes of a string of several lines.
func opensText(line string) bool {
	return strings.Contains(line, `"""`) || strings.Contains(line, "'''")
}
