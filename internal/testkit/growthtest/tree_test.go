package growthtest_test

import "testing"

var treeRows = []row{
	{"loading entities", 2000, func(tb testing.TB, n int) func() {
		scene := numbered(n, "[[entity]]\npath = 'E$'\nTransform = {}")
		return func() { start(tb, scene) }
	}},
}
