package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// notInLabel is what a label cannot hold, since keys and connections are split there.
const notInLabel = "#/:"

// LabelPattern is a regular expression for what [WithLabel] adds to a name.
const LabelPattern = "#[^" + notInLabel + "]+"

// WithLabel returns the key of a component with a label, which may be empty: "Say#bye".
func WithLabel(name, label string) string {
	if label == "" {
		return name
	}
	return name + "#" + label
}

// SameLabel reports whether two labels are spellings of one. The empty label differs from "_", although both fold to nothing.
func SameLabel(a, b string) bool { return a == b || a != "" && b != "" && names.Equal(a, b) }

// ComponentNames lists the names by which a file may call a component, the usual one first.
func ComponentNames(kind *engine.Kind) []string {
	all := append([]string{kind.Name, kind.Qualified}, kind.Was...)
	return slices.Compact(slices.DeleteFunc(all, func(name string) bool { return name == "" }))
}

// Component finds the component that a key names. The error is for one that has a bad label.
func Component(catalog *engine.Catalog, key string) (m Meaning, ok bool, err error) {
	name, label, labelled := strings.Cut(key, "#")
	kind, ok := catalog.Named(name)
	switch {
	case !ok:
		return Meaning{}, false, nil
	case labelled && (label == "" || strings.ContainsAny(label, notInLabel)):
		return Meaning{}, false, fmt.Errorf(`%q has no fit label; write one without "#", "/" or ":", as in "%s#2"`, key, kind.Name)
	}
	former := !names.Equal(name, kind.Name) && !names.Equal(name, kind.Qualified)
	return Meaning{Role: KeyComponent, Kind: kind, Label: label, Name: kind.Name, Former: former}, true, nil
}

// SplitNested returns the keys of a nested component and of those around it, as `remove` and connections write them: "Movement/Jump".
func SplitNested(key string) []string { return strings.Split(key, "/") }

// JoinNested is the reverse of [SplitNested].
func JoinNested(keys ...string) string { return strings.Join(keys, "/") }

// PartKey returns the name of a part that is unique within its entity: "Movement/Say#bye".
func PartKey(parts []engine.Part, i int) string {
	key := WithLabel(parts[i].Kind.Name, parts[i].Label)
	if parts[i].Parent >= 0 {
		return JoinNested(PartKey(parts, parts[i].Parent), key)
	}
	return key
}

// End is the `from` or the `to` of a [[connect]], each piece as written: "World/Hero:Movement/Jump.Landed".
type End struct {
	Entity    string // a path from the top of the file, an alias or an id
	Component string
	Member    string // an action or a method
}

// EndPattern is a regular expression that a good [End] matches.
const EndPattern = `:.+\..+`

// ParseEnd splits an end at its last ":" and its last ".", since an alias may hold the one, and a component's name the other.
func ParseEnd(text string) (End, bool) {
	colon, dot := strings.LastIndexByte(text, ':'), strings.LastIndexByte(text, '.')
	if colon < 0 || dot < colon {
		return End{}, false
	}
	return End{text[:colon], text[colon+1 : dot], text[dot+1:]}, true
}

// String returns the end as a file writes it.
func (e End) String() string { return e.Entity + ":" + e.Component + "." + e.Member }
