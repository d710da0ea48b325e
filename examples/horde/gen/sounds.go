package main

import "github.com/trellis/trellis/examples/internal/synth"

func effects() map[string]synth.Track {
	return map[string]synth.Track{
		"wand":    synth.Silence(0.12).Slide(synth.Bell(0.2, 22), 0, 0.11, 1100, 480),
		"wisps":   synth.Silence(0.5).Slide(synth.Sine(0.16, 4), 0, 0.48, 420, 840).Slide(synth.Sine(0.1, 4), 0.05, 0.43, 630, 1260),
		"bell":    synth.Silence(1.1).Play(synth.Bell(0.4, 4), 0, 1, 0, "A3").Play(synth.Sine(0.18, 5), 0, 1, 0, "C5").Play(synth.Sine(0.1, 8), 0, 1, 0, "E6"),
		"thunder": synth.Silence(0.6).Slide(synth.Hiss(0.4, 20), 0, 0.15, 9000, 2500).Slide(synth.Hiss(0.4, 6), 0.03, 0.55, 900, 160),
		"fire":    synth.Silence(0.45).Slide(synth.Hiss(0.22, 6), 0, 0.44, 600, 3600),
		"pop":     synth.Silence(0.1).Slide(synth.Reed(0.3, 30), 0, 0.09, 260, 80).Slide(synth.Hiss(0.15, 50), 0, 0.06, 3500, 1200),
		"gem":     synth.Silence(0.14).Slide(synth.Bell(0.2, 24), 0, 0.13, 1320, 1560),
		"gift":    synth.Silence(0.6).Play(synth.Bell(0.3, 9), 0, 0.06, 0.3, "A4 E5 A5 C#6"),
		"hurt":    synth.Silence(0.3).Slide(synth.Reed(0.5, 9), 0, 0.28, 400, 100).Slide(synth.Hiss(0.25, 20), 0, 0.15, 2600, 500),
		"level":   synth.Silence(0.85).Play(synth.Bell(0.28, 7), 0, 0.07, 0.45, "C5 E5 G5 C6 E6"),
		"roar":    synth.Silence(1.2).Slide(synth.Reed(0.45, 2), 0, 1.15, 110, 52).Slide(synth.Reed(0.35, 2), 0, 1.15, 117, 57).Slide(synth.Hiss(0.2, 3), 0, 1, 1200, 250),
		"lost":    synth.Silence(1.9).Play(synth.Reed(0.3, 2), 0, 0.24, 0.2, "E4 C4 B3 A3 - - -"),
		"dawn": synth.Silence(2.2).Play(synth.Reed(0.25, 2), 0, 0.14, 0.4, "A4 C#5 E5 A5 - E5 A5 C#6 - - - -").
			Play(synth.Bell(0.25, 2), 0, 0.14, 0.4, "A2 - - E3 - - - A3 - - - -"),
	}
}

func tunes() map[string]synth.Track {
	return map[string]synth.Track{
		"dusk": synth.Tune(0.36, synth.Bell(0.16, 2), false, "Am Em F Em", `
			E5 - - - A5 - C6 - | B5 - - - G5 - E5 - | A5 - - - C6 - A5 F5 | E5 - - - - - . .`),
		"night": synth.Tune(0.19, synth.Reed(0.15, 4), true, "Am Am F Em Am Am F G F G Am Am F G Em Em", `
			A4 . A4 C5 E5 - D#5 E5 | A5 - E5 - C5 - B4 A4 | F5 - C5 - A4 - C5 F5 | E5 - - B4 G4 - B4 - |
			A4 . A4 C5 E5 - D#5 E5 | C6 - B5 - A5 - E5 - | F5 - A5 - C6 - A5 F5 | G5 - D5 - B4 - - . |
			A5 - - - G5 - F5 - | G5 - - - D5 - G5 B5 | C6 - B5 A5 E5 - A5 - | E5 - - - . . C5 E5 |
			F5 - - A5 C6 - A5 - | B5 - - G5 D5 - G5 - | E5 G5 B5 - E6 - B5 G5 | E5 - - - B4 - G#4 -`),
	}
}
