// Package stamp describes what a game's results depend on, so that a replay or a handshake can name what differs.
package stamp

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/shape"
)

// Stamp is one build of a game, with its scene.
type Stamp struct {
	Go   string `json:"go"`
	Arch string `json:"arch"` // with its level: "amd64/v1"
	// Arithmetic is a fingerprint of how the build computes. The first release wrote none.
	Arithmetic string `json:"arithmetic,omitempty"`
	// Definitions holds a digest of the fields of each "component Name" and "command Name".
	Definitions map[string]string `json:"definitions,omitempty"`
	// Files holds a digest of each file that the scene depends on: the scene's fingerprint.
	Files map[string]string `json:"files,omitempty"`
	// Lean says that the build has left out built-ins that the game never names.
	Lean bool `json:"lean,omitempty"`

	builtins []string // among the Definitions; known only of this program
}

// New returns the stamp of this program. commands describes each command's fields, by its name.
func New(catalog *engine.Catalog, commands map[string]string) Stamp {
	s := Stamp{Go: runtime.Version(), Arch: arch(), Arithmetic: arithmetic(), Definitions: map[string]string{}, Lean: lean}
	for _, k := range catalog.Kinds() {
		s.Definitions["component "+k.Name] = Digest(describe(k))
		if k.Qualified != "" {
			s.builtins = append(s.builtins, "component "+k.Name)
		}
	}
	for name, fields := range commands {
		s.Definitions["command "+name] = Digest(fields)
	}
	return s
}

// WithFiles returns s with the fingerprint of those of the files that can be read.
func (s Stamp) WithFiles(files fs.FS, names []string) Stamp {
	s.Files = map[string]string{}
	for _, name := range names {
		if data, err := fs.ReadFile(files, name); err == nil {
			s.Files[name] = Digest(strings.ReplaceAll(string(data), "\r\n", "\n"))
		}
	}
	return s
}

func arch() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "GO"+strings.ToUpper(runtime.GOARCH) {
				return runtime.GOARCH + "/" + setting.Value
			}
		}
	}
	return runtime.GOARCH
}

// Digest returns the short hash by which a stamp knows a definition or a file.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

// describe spells a component's keys, and its system's state and references. Defaults are left out: those of a local
// component may well differ between machines.
func describe(k *engine.Kind) string {
	lines := []string{"data " + shape.Describe(k.Data.Saved.List, shape.AsData), "state " + shape.Describe(k.State, shape.AsState), fmt.Sprint("was ", k.Was)}
	for _, l := range k.Links {
		lines = append(lines, fmt.Sprint("link ", l.Key, " ", l.Wants, " ", l.Was))
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// OtherDefinitions lists how the definitions of other differ from those of s. here and there name the two, as in
// "on the server".
func (s Stamp) OtherDefinitions(other Stamp, here, there string) []string {
	own := maps.Clone(s.Definitions)
	for _, name := range s.builtins {
		if other.Lean && other.Definitions[name] == "" {
			delete(own, name)
		}
	}
	return compare(own, other.Definitions, "", here, there)
}

// OtherConditions lists what else could make the results of other differ: Go, the arithmetic and the scene's files.
func (s Stamp) OtherConditions(other Stamp, here, there string) []string {
	var found []string
	if s.Go != other.Go {
		found = append(found, fmt.Sprintf("the Go version is %s %s and %s %s", plain(s.Go), here, plain(other.Go), there))
	}
	if difference := s.otherArithmetic(other, here, there); difference != "" {
		found = append(found, difference)
	}
	if len(s.Files) > 0 && len(other.Files) > 0 {
		found = append(found, s.OtherFiles(other, here, there)...)
	}
	return found
}

// OtherFiles lists how the files of other differ from those of s.
func (s Stamp) OtherFiles(other Stamp, here, there string) []string {
	return compare(s.Files, other.Files, "file ", here, there)
}

// mostListed keeps a message short when two games have nothing in common.
const mostListed = 5

func compare(own, other map[string]string, kind, here, there string) []string {
	all := maps.Collect(maps.All(own))
	maps.Copy(all, other)
	var found []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		a, inOwn := own[name]
		b, inOther := other[name]
		switch subject := "the " + kind + plain(name); {
		case !inOther:
			found = append(found, subject+" is only "+here)
		case !inOwn:
			found = append(found, subject+" is only "+there)
		case a != b:
			found = append(found, subject+" differs")
		}
	}
	if len(found) > mostListed {
		return append(found[:mostListed], fmt.Sprintf("%d more differ", len(found)-mostListed))
	}
	return found
}

// plain makes text from elsewhere fit for one line of a log.
func plain(text string) string {
	quoted := fmt.Sprintf("%.100q", text)
	return quoted[1 : len(quoted)-1]
}
