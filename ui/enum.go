package ui

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/internal/names"
)

// enumNames is the names of an enum's values in order, separated by spaces.
type enumNames string

func (s enumNames) name(value uint8) string {
	if known := strings.Fields(string(s)); int(value) < len(known) {
		return known[value]
	}
	return fmt.Sprintf("(%d)", value)
}

func (s enumNames) marshal(value uint8) ([]byte, error) {
	if int(value) >= len(strings.Fields(string(s))) {
		return nil, fmt.Errorf("%d is none of: %s", value, s)
	}
	return []byte(s.name(value)), nil
}

// unmarshal matches a name whatever its case, "_" or "-". An error leaves value as it was.
func (s enumNames) unmarshal(value *uint8, text []byte, what string) error {
	known := strings.Fields(string(s))
	for i, name := range known {
		if names.Equal(name, string(text)) {
			*value = uint8(i)
			return nil
		}
	}
	last := len(known) - 1
	return fmt.Errorf(`%q is not %s; write "%s" or "%s"`, text, what, strings.Join(known[:last], `", "`), known[last])
}
