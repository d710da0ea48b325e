package ui

import (
	"fmt"
	"strings"
)

// spelling is the names of an enum's values in order, separated by spaces.
type spelling string

func (s spelling) name(value uint8) string {
	if names := strings.Fields(string(s)); int(value) < len(names) {
		return names[value]
	}
	return fmt.Sprintf("(%d)", value)
}

func (s spelling) marshal(value uint8) ([]byte, error) {
	if int(value) >= len(strings.Fields(string(s))) {
		return nil, fmt.Errorf("%d is none of: %s", value, s)
	}
	return []byte(s.name(value)), nil
}

// unmarshal matches a name whatever its case, "_" or "-". An error leaves value as it was.
func (s spelling) unmarshal(value *uint8, text []byte, what string) error {
	names := strings.Fields(string(s))
	for i, name := range names {
		if strings.EqualFold(fold(name), fold(string(text))) {
			*value = uint8(i)
			return nil
		}
	}
	last := len(names) - 1
	return fmt.Errorf(`%q is not %s; write "%s" or "%s"`, text, what, strings.Join(names[:last], `", "`), names[last])
}

// fold drops the "_" and "-" that a name may be written with.
func fold(name string) string { return strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", "") }
