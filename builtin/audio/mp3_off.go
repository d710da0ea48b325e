//go:build trellis_nomp3

package audio

import "github.com/trellis/trellis/internal/leftout"

func holdsMP3([]byte) bool { return false }

func readMP3(_, _ []byte) (recording, error) {
	return nil, leftout.Error{Part: "mp3", What: "play MP3"}
}
