//go:build trellis_noflac

package audio

import "github.com/trellis/trellis/internal/leftout"

func readFLAC([]byte, int) (recording, error) {
	return nil, leftout.Error{Part: "flac", What: "play FLAC"}
}
