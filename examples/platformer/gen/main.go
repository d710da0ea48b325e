// Command gen makes the platformer's pictures and sounds, in the folders art and sounds under the working directory.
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
	pictures["icon"] = paint.Icon(pictures["fox"], 0x5aa6ec)
	for _, t := range []theme{meadow(), peak()} {
		pictures[t.name] = t.tileset(p)
		maps.Copy(pictures, t.backdrop())
	}
	return assets.Set{Pictures: pictures, Effects: effects()}
}
