package builtin

import (
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin/audio"
)

// maxEchoes is as many as the mixer has voices.
const maxEchoes = 64

// echoes are the latest sounds that were left to ring out. A restore ends every Sound and starts it anew under the same
// id, and the new one must take over from its echo rather than play along with it.
type echoes []echo

type echo struct {
	entity uuid.UUID
	clip   *audio.Clip
	voices []*audio.Voice
}

func (e *echoes) add(latest echo) {
	if len(*e) == maxEchoes {
		*e = slices.Delete(*e, 0, 1)
	}
	*e = append(*e, latest)
}

func (e *echoes) stop(entity uuid.UUID, clip *audio.Clip) {
	*e = slices.DeleteFunc(*e, func(old echo) bool {
		if old.entity != entity || old.clip != clip {
			return false
		}
		for _, voice := range old.voices {
			voice.Stop()
		}
		return true
	})
}
