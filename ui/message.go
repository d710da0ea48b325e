package ui

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"

	"github.com/trellis/trellis/internal/messages"
)

// phrased is embedded in the system of each widget that can show a message.
type phrased struct{ phrase messages.Phrase }

// SetArg sets one of the message's arguments.
func (p *phrased) SetArg(name, value string) { p.phrase.Set(name, value) }

// SetCount sets the argument Count, which picks the plural form. It is there for connections.
func (p *phrased) SetCount(count int) { p.SetArg("Count", strconv.Itoa(count)) }

// setter returns the function that shows a binding's values: as an argument if there is a message, and otherwise as the text.
func (p *phrased) setter(message string, b Binding, asPlain func(reflect.Value)) func(reflect.Value) {
	if message == "" {
		return asPlain
	}
	return func(v reflect.Value) {
		p.SetArg(cmp.Or(b.Arg, "Value"), fmt.Sprintf(cmp.Or(b.Format, "%v"), v.Interface()))
		if b.Arg == "" && (v.CanInt() || v.CanUint() || v.CanFloat()) {
			p.SetArg("Count", strconv.FormatFloat(v.Convert(reflect.TypeFor[float64]()).Float(), 'f', -1, 64))
		}
	}
}
