package snapshot

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/trellis/trellis/internal/files/storage"
)

// A slot's file is named after it. Windows and macOS take names that differ only in case for one, so a slot whose name is taken
// in that way is spelled out in escapes instead. That is done on every system, since players copy their saves between them.

const extension = ".save"

// Path returns the file of a slot, whose name may be any text that is not empty. Two ways of writing one accented letter
// name the same slot, as they do on macOS.
func (s *Slots) Path(slot string) (string, error) {
	if slot == "" {
		return "", errors.New(`a saved game needs a name, such as "quick"`)
	}
	dir, err := s.Folder()
	if err != nil {
		return "", err
	}
	files, _ := storage.List(dir) // Using the path tells of any fault.
	plain, composed := escape(slot)+extension, norm.NFC.String(slot)
	name, found := plain, false
	for _, file := range files {
		switch held, ok := SlotOf(file.Name); {
		case file.Name == plain:
			return filepath.Join(dir, plain), nil
		case ok && norm.NFC.String(held) == composed:
			name, found = file.Name, true
		case !found && strings.EqualFold(norm.NFC.String(file.Name), norm.NFC.String(plain)):
			name = spellOut(composed) + extension
		}
	}
	return filepath.Join(dir, name), nil
}

// SlotOf returns the slot that a file in the folder holds.
func SlotOf(file string) (slot string, ok bool) {
	stem, ok := strings.CutSuffix(file, extension)
	slot, err := url.PathUnescape(stem)
	return slot, ok && err == nil && slot != "" && (escape(slot) == stem || spellOut(slot) == stem)
}

// spellOut is escape for a name that is taken: it leaves no letter whose case could be ignored.
func spellOut(text string) string {
	var b strings.Builder
	for _, c := range []byte(text) {
		fmt.Fprintf(&b, "%%%02X", c)
	}
	return b.String()
}

// escape makes text fit to name a file on every system. url.PathUnescape undoes it.
func escape(text string) string {
	stem, _, _ := strings.Cut(strings.ToUpper(text), ".")
	device := slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "COM", "LPT"}, strings.TrimRight(stem, "0123456789 "))
	var b strings.Builder
	for i, r := range text {
		atEdge := (r == '.' || r == ' ') && (i == 0 || i == len(text)-1)
		if atEdge || i == 0 && device || r <= unicode.MaxASCII && unicode.IsControl(r) || strings.ContainsRune(`/\:*?"<>|%`, r) {
			fmt.Fprintf(&b, "%%%02X", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
