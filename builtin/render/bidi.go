//go:build !trellis_notext

package render

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	classes "golang.org/x/text/unicode/bidi"
)

// direction returns that of a paragraph's first letter.
func direction(paragraph []rune) di.Direction {
	for _, r := range paragraph {
		properties, _ := classes.LookupRune(r)
		if class := properties.Class(); class == classes.R || class == classes.AL {
			return di.DirectionRTL
		} else if class == classes.L {
			break
		}
	}
	return di.DirectionLTR
}

// embeddingLevels returns a paragraph's own level, and appends that of each rune. As in Unicode's bidirectional algorithm,
// a level counts the changes of direction around a rune, and an odd one runs from right to left: a number in a Hebrew
// phrase in an English line is at level 2.
func (t *typeface) embeddingLevels(levels []int8, paragraph []rune, dir di.Direction) (base int8, _ []int8) {
	own := bidi.LeftToRight
	if dir == di.DirectionRTL {
		own, base = bidi.RightToLeft, 1
	}
	runs := t.bidi.Segment(paragraph, own)
	// The library works out every rune's level, but its runs join neighbours of one direction, such as a number at level 2 and
	// the English after it at level 0. Reading its field is the only way to tell them apart.
	exact := reflect.ValueOf(runs).FieldByName("levels")
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		for r := run.Start; r < run.End; r++ {
			level := int8(run.Level)
			if exact.Kind() == reflect.Slice {
				level = int8(exact.Index(r).Int())
			}
			levels = append(levels, level)
		}
	}
	return base, levels
}

// reorder turns a line from the order of its text into that of the screen. From the highest level down to 1, it reverses
// each stretch that is at that level or above.
func reorder(line []cluster) {
	var highest int8
	for _, c := range line {
		highest = max(highest, c.level)
	}
	for level := highest; level > 0; level-- {
		for from := 0; from < len(line); {
			to := from
			for to < len(line) && line[to].level >= level {
				to++
			}
			slices.Reverse(line[from:to])
			from = to + 1
		}
	}
}
