package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

const extension = ".save"

// Slots is the service that tells where a game keeps its saves.
type Slots struct {
	Dir  string // if empty, a folder named after Game in the user's config folder
	Game string // if empty, the program's name
}

// Folder returns the folder of the saves, which may not exist yet.
func (s *Slots) Folder() (string, error) {
	if s.Dir != "" {
		return s.Dir, nil
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for saved games: %w; set SaveDir in app.Config", err)
	}
	game := cmp.Or(s.Game, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	return filepath.Join(config, escape(game), "saves"), nil
}

// Path returns the file of a slot, whose name may be any text that is not empty.
func (s *Slots) Path(slot string) (string, error) {
	if slot == "" {
		return "", errors.New(`a saved game needs a name, such as "quick"`)
	}
	dir, err := s.Folder()
	return filepath.Join(dir, escape(slot)+extension), err
}

// SlotOf returns the slot that a file in the folder holds.
func SlotOf(file string) (slot string, ok bool) {
	stem, ok := strings.CutSuffix(file, extension)
	slot, err := url.PathUnescape(stem)
	return slot, ok && err == nil && slot != "" && escape(slot) == stem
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
