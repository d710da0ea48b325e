package graphemes_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/trellis/trellis/internal/graphemes"
)

func TestCharactersStayWholeBesideAnyOthers(t *testing.T) {
	characters := []string{
		"a", "e\u0301", "ب\u200d", "\r\n", "🇸🇪", "1\ufe0f\u20e3", "😀", "♥\ufe0f", "👨🏽",
		"👨\u200d👧", "👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "👨\u200d👩\u200d👧\u200d👦",
	}
	var s graphemes.Splitter
	var extend func(parts []string, want []int)
	extend = func(parts []string, want []int) {
		if got := s.Bounds([]rune(strings.Join(parts, ""))); !slices.Equal(got, want) {
			t.Fatalf("%+q has the bounds %v, want %v", parts, got, want)
		}
		if len(parts) == 4 {
			return
		}
		for _, c := range characters {
			extend(append(parts, c), append(want, want[len(want)-1]+utf8.RuneCountInString(c)))
		}
	}
	extend(nil, []int{0})
}
