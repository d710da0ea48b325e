package tiled

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/internal/maps/mapfile"
	"github.com/trellis/trellis/builtin/portable"
	"github.com/trellis/trellis/builtin/render"
)

const maxNumber = mapfile.MaxNumber

// fault records what is wrong at an element. Reading goes on, so that one run shows many faults.
func (r *reader) fault(e *element, format string, args ...any) {
	r.Fault(e.where(), format, args...)
}

func parseNumber(text string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return x, err == nil && math.Abs(x) <= maxNumber
}

func (r *reader) number(e *element, name string, otherwise float64) float64 {
	text, ok := e.attribute(name)
	if !ok {
		return otherwise
	}
	x, ok := parseNumber(text)
	if !ok {
		r.fault(e, "%s of %s is %q; it must be a number no larger than %d", name, e.label(), text, maxNumber)
		return otherwise
	}
	return x
}

func (r *reader) vector(e *element, x, y string, otherwise float64) pixel.Vec {
	return pixel.V(r.number(e, x, otherwise), r.number(e, y, otherwise))
}

// whole reads a whole number that is at least least. It is 0 when absent.
func (r *reader) whole(e *element, name string, least int) int {
	x := r.number(e, name, math.NaN())
	switch {
	case math.IsNaN(x):
	case x != math.Floor(x):
		r.fault(e, "%s of %s is %v; it must be a whole number", name, e.label(), x)
	case portable.Int(x) < least:
		r.fault(e, "%s of %s is %v; it must be at least %d", name, e.label(), x, least)
	default:
		return int(x)
	}
	return 0
}

// required reads a whole number above 0.
func (r *reader) required(e *element, name string) int {
	if _, ok := e.attribute(name); !ok {
		r.fault(e, "%s lacks its %s", e.label(), name)
	}
	return max(r.whole(e, name, 1), 1)
}

func (r *reader) flag(e *element, name string, otherwise bool) bool {
	text := e.text(name, strconv.FormatBool(otherwise))
	on, err := strconv.ParseBool(strings.TrimSpace(text))
	if err != nil {
		r.fault(e, "%s of %s is %q; it must be 0 or 1", name, e.label(), text)
	}
	return on
}

// choice reads one of some words, of which the first is the default.
func (r *reader) choice(e *element, name string, words ...string) string {
	word := e.text(name, words[0])
	if !slices.Contains(words, word) {
		r.fault(e, "%s of %s is %q; it must be one of %s", name, e.label(), word, strings.Join(words, ", "))
		return words[0]
	}
	return word
}

// color reads Tiled's spelling, which has the alpha first.
func (r *reader) color(e *element, text string) render.Color {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	argb, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		r.fault(e, "%q is not a colour; write #RRGGBB or #AARRGGBB", text)
	}
	return render.Color(argb<<8 | argb>>24)
}

// open parses the file that an attribute names. It returns nil after a fault.
func (r *reader) open(e *element, attribute, kind string) *element {
	name, ok := r.Resolve(e.where(), kind, e.text(attribute, ""))
	if !ok {
		return nil
	}
	root, err := r.parseFile(name, kind)
	if err != nil {
		r.Report(err)
		return nil
	}
	return root
}
