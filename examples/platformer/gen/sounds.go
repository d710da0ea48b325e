package main

import "strings"

func effects() map[string]track {
	chime := voice{bell, 0.35, 9}
	return map[string]track{
		"jump":    silence(0.15).slide(voice{reed, 0.3, 10}, 0, 0.14, 280, 680),
		"coin":    silence(0.4).play(voice{bell, 0.3, 13}, 0, 0.06, 0.25, "B5 E6"),
		"stomp":   silence(0.2).slide(voice{reed, 0.5, 14}, 0, 0.18, 420, 90).slide(voice{hiss, 0.25, 40}, 0, 0.1, 5000, 1500),
		"hurt":    silence(0.4).slide(voice{reed, 0.45, 6}, 0, 0.38, 520, 110).slide(voice{hiss, 0.2, 18}, 0, 0.2, 3000, 600),
		"spring":  silence(0.36).slide(voice{bell, 0.4, 4}, 0, 0.06, 220, 130).slide(voice{bell, 0.45, 7}, 0.05, 0.3, 140, 820),
		"lantern": silence(0.85).play(chime, 0, 0.08, 0.5, "G5 C6 E6 G6"),
		"heart":   silence(0.65).play(chime, 0, 0.06, 0.35, "C5 G5 E5 C6"),
		"talk":    silence(0.05).slide(voice{reed, 0.14, 25}, 0, 0.045, 390, 340),
		"beacon": silence(2).slide(voice{hiss, 0.2, 4}, 0, 0.9, 700, 4000).
			play(voice{reed, 0.25, 2.5}, 0.1, 0.12, 0.4, "G4 C5 E5 G5 - E5 C6 - - - - -").
			play(voice{bell, 0.25, 2.5}, 0.1, 0.12, 0.4, "C3 - - E3 - G3 C4 - - - - -"),
	}
}

func tunes() map[string]track {
	return map[string]track{
		"meadow": tune(0.24, voice{reed, 0.17, 3}, true, "C G Am F C G F C F G Em Am F G C G", `
			E5 - G5 - C6 - G5 E5 | D5 - G5 - B5 - - . | C5 - E5 - A5 - G5 E5 | F5 - E5 D5 C5 - - . |
			E5 - G5 - C6 - D6 E6 | D6 - B5 - G5 - A5 B5 | A5 - F5 A5 G5 - D5 - | E5 - C5 - - - . . |
			A5 - - G5 A5 - C6 - | B5 - - A5 G5 - D5 - | G5 - - E5 G5 - B5 - | C6 - B5 - A5 - E5 - |
			F5 - A5 - C6 - A5 - | G5 - B5 - D6 - B5 - | C6 - G5 E5 C5 - E5 - | D5 - - - . . G4 B4`),
		"peak": tune(0.3, voice{bell, 0.2, 2.2}, false, "Am F C G Am F Em Am F G Am Em F G Am Am", `
			A5 - - - E5 - A5 B5 | C6 - - - A5 - - . | G5 - - - E5 - G5 C6 | B5 - - - - - . . |
			A5 - - - E5 - A5 C6 | F6 - E6 - C6 - A5 - | B5 - - - G5 - E5 - | A5 - - - - - . . |
			C6 - - A5 C6 - F6 - | D6 - - B5 G5 - - . | C6 - - A5 E6 - C6 - | B5 - - G5 E5 - - . |
			A5 - C6 - F5 - A5 - | B5 - D6 - G5 - B5 - | A5 - - - - - E5 - | A4 - - - - - . .`),
	}
}

// tune sets a melody over one chord a bar. A bar is eight steps.
func tune(step float64, lead voice, drums bool, chords, melody string) track {
	voicings := map[string][4]string{ // the bass, and then the chord
		"C": {"C3", "C4", "E4", "G4"}, "G": {"G2", "B3", "D4", "G4"}, "F": {"F2", "A3", "C4", "F4"},
		"Am": {"A2", "A3", "C4", "E4"}, "Em": {"E2", "B3", "E4", "G4"},
	}
	bars := strings.Fields(chords)
	t := silence(8*step*float64(len(bars))).play(lead, 0, step, 0.05, melody).echoed(1.5*step, 0.28)
	for bar, chord := range bars {
		start, v := 8*step*float64(bar), voicings[chord]
		notes := strings.NewReplacer("b", v[0], "x", v[1], "y", v[2], "z", v[3])
		t.play(voice{bell, 0.22, 2}, start, step, 0, notes.Replace("b - - b b - b -"))
		t.play(voice{bell, 0.08, 7}, start, step, 0.2, notes.Replace("x y z y x z y z"))
		for beat := 0.0; drums && beat < 8; beat += 4 {
			t.slide(voice{sine, 0.25, 22}, start+beat*step, 0.15, 130, 45)
			t.slide(voice{hiss, 0.05, 35}, start+(beat+2)*step, 0.1, 7000, 5000)
			t.slide(voice{hiss, 0.025, 80}, start+(beat+3)*step, 0.04, 11000, 11000)
		}
	}
	return t
}
