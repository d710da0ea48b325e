package main

import "github.com/trellis/trellis/examples/internal/synth"

func effects() map[string]synth.Track {
	chime := synth.Bell(0.35, 9)
	return map[string]synth.Track{
		"jump":    synth.Silence(0.15).Slide(synth.Reed(0.3, 10), 0, 0.14, 280, 680),
		"coin":    synth.Silence(0.4).Play(synth.Bell(0.3, 13), 0, 0.06, 0.25, "B5 E6"),
		"stomp":   synth.Silence(0.2).Slide(synth.Reed(0.5, 14), 0, 0.18, 420, 90).Slide(synth.Hiss(0.25, 40), 0, 0.1, 5000, 1500),
		"hurt":    synth.Silence(0.4).Slide(synth.Reed(0.45, 6), 0, 0.38, 520, 110).Slide(synth.Hiss(0.2, 18), 0, 0.2, 3000, 600),
		"spring":  synth.Silence(0.36).Slide(synth.Bell(0.4, 4), 0, 0.06, 220, 130).Slide(synth.Bell(0.45, 7), 0.05, 0.3, 140, 820),
		"lantern": synth.Silence(0.85).Play(chime, 0, 0.08, 0.5, "G5 C6 E6 G6"),
		"heart":   synth.Silence(0.65).Play(chime, 0, 0.06, 0.35, "C5 G5 E5 C6"),
		"talk":    synth.Silence(0.05).Slide(synth.Reed(0.14, 25), 0, 0.045, 390, 340),
		"beacon": synth.Silence(2).Slide(synth.Hiss(0.2, 4), 0, 0.9, 700, 4000).
			Play(synth.Reed(0.25, 2.5), 0.1, 0.12, 0.4, "G4 C5 E5 G5 - E5 C6 - - - - -").
			Play(synth.Bell(0.25, 2.5), 0.1, 0.12, 0.4, "C3 - - E3 - G3 C4 - - - - -"),
	}
}

func tunes() map[string]synth.Track {
	return map[string]synth.Track{
		"meadow": synth.Tune(0.24, synth.Reed(0.17, 3), true, "C G Am F C G F C F G Em Am F G C G", `
			E5 - G5 - C6 - G5 E5 | D5 - G5 - B5 - - . | C5 - E5 - A5 - G5 E5 | F5 - E5 D5 C5 - - . |
			E5 - G5 - C6 - D6 E6 | D6 - B5 - G5 - A5 B5 | A5 - F5 A5 G5 - D5 - | E5 - C5 - - - . . |
			A5 - - G5 A5 - C6 - | B5 - - A5 G5 - D5 - | G5 - - E5 G5 - B5 - | C6 - B5 - A5 - E5 - |
			F5 - A5 - C6 - A5 - | G5 - B5 - D6 - B5 - | C6 - G5 E5 C5 - E5 - | D5 - - - . . G4 B4`),
		"peak": synth.Tune(0.3, synth.Bell(0.2, 2.2), false, "Am F C G Am F Em Am F G Am Em F G Am Am", `
			A5 - - - E5 - A5 B5 | C6 - - - A5 - - . | G5 - - - E5 - G5 C6 | B5 - - - - - . . |
			A5 - - - E5 - A5 C6 | F6 - E6 - C6 - A5 - | B5 - - - G5 - E5 - | A5 - - - - - . . |
			C6 - - A5 C6 - F6 - | D6 - - B5 G5 - - . | C6 - - A5 E6 - C6 - | B5 - - G5 E5 - - . |
			A5 - C6 - F5 - A5 - | B5 - D6 - G5 - B5 - | A5 - - - - - E5 - | A4 - - - - - . .`),
	}
}
