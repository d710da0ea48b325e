package builtin

import (
	"slices"

	"github.com/google/uuid"

	"github.com/trellis/trellis/builtin/audio"
)

// maxLingering is as many as the mixer has voices.
const maxLingering = 64

// lingeringSounds are the latest sounds that were left to ring out. A restore ends every Sound and starts it anew under the same
// id, and the new one must take over from the old voices rather than play along with them.
type lingeringSounds []lingeringSound

type lingeringSound struct {
	entity uuid.UUID
	clip   *audio.Clip
	voices []*audio.Voice
}

func (e *lingeringSounds) add(latest lingeringSound) {
	if len(*e) == maxLingering {
		*e = slices.Delete(*e, 0, 1)
	}
	*e = append(*e, latest)
}

func (e *lingeringSounds) stop(entity uuid.UUID, clip *audio.Clip) {
	*e = slices.DeleteFunc(*e, func(old lingeringSound) bool {
		if old.entity != entity || old.clip != clip {
			return false
		}
		for _, voice := range old.voices {
			voice.Stop()
		}
		return true
	})
}
