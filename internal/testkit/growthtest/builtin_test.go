package growthtest_test

import (
	"strings"
	"testing"

	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin"
)

var builtinRows = []row{
	{"loading layers", 900, func(tb testing.TB, n int) func() {
		scene := "[root.LayerStack]\n" + numbered(n, "[[entity]]\npath = 'L$'\nLayer = {}")
		return func() { start(tb, scene) }
	}},
	{"deleting layers", 900, func(tb testing.TB, n int) func() {
		g := start(tb, "[root.LayerStack]\n"+numbered(n, "[[entity]]\npath = 'L$'\nLayer = {}"))
		return func() {
			apptest.System[*builtin.LayerStackSystem](g, "main").DeleteAllLayers()
			g.Step(1)
		}
	}},
	{"loading the steps of a sequence", 900, func(tb testing.TB, n int) func() {
		scene := "[root.Sequence]\n" + numbered(n, "'Wait#step$' = {}")
		return func() { start(tb, scene) }
	}},
	{"typing in a text field", 200, func(tb testing.TB, n int) func() {
		g := start(tb, "[[entity]]\npath = 'Name'\nTextField.max_length = 100000")
		g.Click("Name")
		g.Step(1)
		return func() {
			g.Type(strings.Repeat("é", n))
			g.Step(1)
		}
	}},
}
