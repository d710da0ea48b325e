//go:build trellis_notiledjson

package tiled

import (
	"fmt"
	"io/fs"

	"github.com/trellis/trellis/builtin/internal/maps"
	"github.com/trellis/trellis/internal/leftout"
)

func errLeftOut(file string) error {
	return fmt.Errorf("%s:1:1: %w", file, leftout.Error{Part: "tiledjson", What: "read Tiled's JSON"})
}

func (*reader) parseJSON(file string, _ []byte, _ string) (*element, error) {
	return nil, errLeftOut(file)
}

// ReadWorld refuses every file.
func ReadWorld(_ fs.FS, name string) (*maps.Map, error) { return nil, errLeftOut(name) }

type (
	classes    struct{}
	worldTiles struct{ scope string }
)

func (*reader) defaults(string, string) maps.Properties  { return nil }
func (*reader) declared(tag *element, _ string) *element { return tag }
func (*reader) global(gid uint32) uint32                 { return gid }
func (r *reader) addTileset(e *element, first uint32)    { r.readTileset(e, first) }
