//go:build trellis_novorbis

package audio

import (
	"github.com/gopxl/beep/v2"

	"github.com/trellis/trellis/internal/leftout"
)

func decodeVorbis([]byte) (beep.StreamSeeker, beep.SampleRate, error) {
	return nil, 0, leftout.Error{Part: "vorbis", What: "play Ogg Vorbis"}
}

func startAtZero([]byte) {}
