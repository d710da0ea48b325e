package audio

import (
	"fmt"
	"math"
)

// A layout has a letter for each channel of a file: L and R are the front speakers, l and r those at the sides or the back,
// C is the front centre, c another centre, and "." the subwoofer.

// vorbisLayouts and wavLayouts are the formats' layouts for one to eight channels. A WAV file may give another, as a mask.
var (
	vorbisLayouts = []string{"C", "LR", "LCR", "LRlr", "LCRlr", "LCRlr.", "LCRlrc.", "LCRlrlr."}
	wavLayouts    = []string{"C", "LR", "LRC", "LRlr", "LRClr", "LRC.lr", "LRC.clr", "LRC.lrlr"}
)

// wavSpeakers has the speaker for each bit of a WAV file's mask.
const wavSpeakers = "LRC.lrLRclrclcrlcr"

func wavLayout(channels int, mask uint32) (string, error) {
	var layout []byte
	for bit := range len(wavSpeakers) {
		if mask>>bit&1 != 0 {
			layout = append(layout, wavSpeakers[bit])
		}
	}
	switch {
	case channels > 2 && len(layout) >= channels:
		return string(layout[:channels]), nil
	case channels >= 1 && channels <= len(wavLayouts):
		return wavLayouts[channels-1], nil
	}
	return "", errChannels(channels)
}

func errChannels(channels int) error {
	return fmt.Errorf("the sound has %d channels, and does not say where their speakers stand; export it as mono or stereo", channels)
}

// downmix returns how much of each channel goes to the left ear and to the right. Centre and surround channels are 3 dB down and
// the subwoofer is left out, as is usual, and the whole is scaled so that it cannot clip. Mono and stereo stay as they are.
func downmix(layout string) [][2]float64 {
	const half = math.Sqrt2 / 2
	gains := make([][2]float64, len(layout))
	var left, right float64
	for i, speaker := range layout {
		switch speaker {
		case 'L':
			gains[i][0] = 1
		case 'R':
			gains[i][1] = 1
		case 'l':
			gains[i][0] = half
		case 'r':
			gains[i][1] = half
		case 'C':
			gains[i] = [2]float64{half, half}
		case 'c':
			gains[i] = [2]float64{0.5, 0.5}
		}
		left, right = left+gains[i][0], right+gains[i][1]
	}
	for i := range gains {
		gains[i][0] /= max(left, right)
		gains[i][1] /= max(left, right)
	}
	return gains
}
