// Package names spells and compares the names that people write in files, and suggests the one that was meant.
// It is the one "did you mean" of Trellis, and imports only the standard library, so any package may use it.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// SnakeCase turns a Go name into its key: "MaxHP" gives "max_hp".
func SnakeCase(name string) string {
	runes := []rune(name)
	var b strings.Builder
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' && startsWord(runes, i) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}

// startsWord reports whether the capital at i begins a word. The plural of an acronym ("IDs") is one word.
func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	if i+1 == len(runes) || !unicode.IsLower(runes[i+1]) {
		return false
	}
	return runes[i+1] != 's' || i+2 < len(runes) && unicode.IsLower(runes[i+2])
}

// Fold returns the form in which two spellings of a name are equal: lower case, without "_" and "-".
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Equal reports whether a and b are spellings of one name: "in_out", "InOut" and "in-out" are.
func Equal(a, b string) bool { return a == b || Fold(a) == Fold(b) }

// Suggest returns the candidate that name most likely misspells, the first among equals. Both are folded, and may then differ
// by a [Distance] of 1 in a name of up to 4 letters, 2 in one of up to 7, and otherwise 3.
func Suggest(name string, candidates []string) (string, bool) {
	folded := Fold(name)
	length := utf8.RuneCountInString(folded)
	best, least := "", min(max(1, (length+1)/3), 3)+1
	for _, c := range candidates {
		other := Fold(c)
		if gap := utf8.RuneCountInString(other) - length; gap >= least || -gap >= least {
			continue
		}
		if d := Distance(folded, other); d < least {
			best, least = c, d
		}
	}
	return best, best != ""
}

// DidYouMean returns `; did you mean "max"?` for a near miss, and otherwise nothing.
func DidYouMean(name string, candidates []string) string {
	if s, ok := Suggest(name, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", s)
	}
	return ""
}

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn one text into another: the optimal
// string alignment distance. A swap, the commonest typing mistake, costs 1 where Levenshtein's distance makes it 2.
func Distance(from, to string) int {
	a, b := []rune(from), []rune(to)
	// row[j] is the distance from a[:i+1] to b[:j]; last and older are the two rows before it.
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, last[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// WithArticle returns "a Transform" or "an Input". It goes by the first letter, not by its sound.
func WithArticle(name string) string {
	if name != "" && strings.ContainsRune("AEIOUaeiou", rune(name[0])) {
		return "an " + name
	}
	return "a " + name
}

// Choices returns the end of a message about an unknown name: a near miss, or else what there is.
func Choices(name string, known []string, what string) string {
	if hint := DidYouMean(name, known); hint != "" {
		return hint
	}
	switch {
	case len(known) == 0:
		return "; it has no " + what
	case len(known) > 16:
		known = append(known[:16:16], "...")
	}
	return "; its " + what + " are " + strings.Join(known, ", ")
}
