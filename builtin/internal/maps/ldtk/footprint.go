//go:build !trellis_noldtk

package ldtk

import (
	"bytes"
	"slices"
)

// footprint returns about what the lists of a file take once decoded, in cells of four bytes. Package json has no limit of its own,
// and makes a whole level of an item as short as "0".
func footprint(data []byte) (cells int64) {
	var key []byte     // the latest string
	open := []uint8{0} // what an item takes, in each bracket that is open
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			start := i + 1
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
			key = data[start:min(i, len(data))]
		case '{':
			open = append(open, 0)
		case '[':
			open, key = append(open, itemSize(key)), nil
			cells += int64(open[len(open)-1])
		case ',':
			cells += int64(open[len(open)-1])
		case '}', ']':
			open = open[:max(len(open)-1, 1)]
		}
	}
	return cells
}

// itemSize returns the cells for an item of the list with a key. It knows each slice in schema.go.
func itemSize(key []byte) uint8 {
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return len(key) >= len(name) && bytes.EqualFold(key, []byte(name)) })
	}
	switch {
	case is("px", "src", "d"): // the commonest of those that take nothing
		return 0
	case is("intGridCsv", "tileIds"):
		return 1
	case is("gridTiles", "autoLayerTiles", "intGridValues", "intGridValuesGroups", "enumTags", "customData"):
		return 8
	case is("worlds", "levels", "layers", "tilesets", "layerInstances", "entityInstances", "fieldInstances", "__value"),
		bytes.ContainsRune(key, '\\'): // An escape may spell any of them.
		return 64
	}
	return 0
}
