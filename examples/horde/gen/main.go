// Command gen makes the horde's pictures, tileset and sounds, in the folders art and sounds under the working directory.
// It needs oggenc, from vorbis-tools, for the music.
package main

import (
	_ "embed"
	"log"
	"maps"

	"github.com/trellis/trellis/examples/internal/assets"
	"github.com/trellis/trellis/examples/internal/paint"
)

//go:embed parts.txt
var drawings string

func main() {
	if err := files().Write(tunes()); err != nil {
		log.Fatal(err)
	}
}

func files() assets.Set {
	p := paint.ReadParts(drawings)
	pictures := sprites(p)
	pictures["icon"] = paint.Icon(pictures["hero"], 0x2f5560)
	maps.Copy(pictures, spells())
	maps.Copy(pictures, scenery())
	maps.Copy(pictures, winter())
	pictures["ground"] = tiles(p)
	return assets.Set{Pictures: pictures, Effects: effects(), Texts: map[string]string{"art/ground.tsx": tileset()}}
}
