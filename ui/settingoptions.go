package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trellis/trellis/internal/prefs"
	"github.com/trellis/trellis/internal/shape"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

// optionValues returns what each of a Dropdown's options stands for in a setting that is a number or a size.
// A whole number is the option's index, unless all the options are numbers.
func optionValues(key prefs.Key, options []string) ([]*tomldoc.Node, error) {
	indexed := key.Type.Class != shape.Float && slices.ContainsFunc(options, func(option string) bool {
		_, err := strconv.ParseFloat(option, 64)
		return err != nil
	})
	values := make([]*tomldoc.Node, len(options))
	for i, option := range options {
		switch numbers := numbersIn(option); {
		case key.Type.Class == shape.Vector && len(numbers) < 2:
			return nil, fmt.Errorf(`the option %q is not a size; write it as in "1280x720"`, option)
		case key.Type.Class == shape.Vector:
			values[i] = &tomldoc.Node{Kind: tomldoc.Array}
			values[i].Append(tomldoc.NewInteger(numbers[0]))
			values[i].Append(tomldoc.NewInteger(numbers[1]))
		case key.IsFrameLimit(): // "60 FPS" is 60, and "Unlimited" is 0.
			values[i] = tomldoc.NewInteger(append(numbers, 0)[0])
		case indexed:
			values[i] = tomldoc.NewInteger(int64(i))
		default:
			x, err := strconv.ParseFloat(option, 64)
			if err != nil {
				return nil, fmt.Errorf(`the option %q is not a number; write it as in "1.5"`, option)
			}
			values[i] = tomldoc.NewFloat(x, 64)
		}
	}
	return values, nil
}

// numbersIn returns the runs of digits in a text.
func numbersIn(text string) (numbers []int64) {
	for digits := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		if n, err := strconv.ParseInt(digits, 10, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// selectedOption returns the index of the option that stands for a setting's number or size, or -1.
func selectedOption(key prefs.Key, options []string) int {
	now := key.Get()
	if len(options) == 0 && now.Kind == tomldoc.Integer { // Go has yet to give them.
		return int(now.Int())
	}
	same := func(a, b *tomldoc.Node) bool { return a.Float() == b.Float() }
	values, _ := optionValues(key, options) // A choice logs it.
	return slices.IndexFunc(values, func(value *tomldoc.Node) bool {
		if value.Kind == tomldoc.Array {
			return slices.EqualFunc(slices.Collect(value.All()), slices.Collect(now.All()), same)
		}
		return same(value, now)
	})
}

// checkOptions refuses an option that a setting's number or size cannot take.
func checkOptions(key prefs.Key, options []string) error {
	if key.Type.Class == shape.String || len(key.Type.Names()) > 0 {
		return nil
	}
	values, err := optionValues(key, options)
	for i, value := range values {
		if err := key.Allows(value); err != nil {
			return fmt.Errorf("the option %q cannot be chosen: %w", options[i], err)
		}
		if first := slices.IndexFunc(values, func(other *tomldoc.Node) bool { return other.String() == value.String() }); first < i {
			return fmt.Errorf("the options %q and %q both stand for %s; give each its own number", options[first], options[i], value)
		}
	}
	return err
}
