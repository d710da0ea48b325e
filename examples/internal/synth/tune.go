package synth

import "strings"

// Tune sets a melody over one chord a bar. A bar is eight steps.
func Tune(step float64, lead Voice, drums bool, chords, melody string) Track {
	voicings := map[string][4]string{ // the bass, and then the chord
		"C": {"C3", "C4", "E4", "G4"}, "G": {"G2", "B3", "D4", "G4"}, "F": {"F2", "A3", "C4", "F4"},
		"Am": {"A2", "A3", "C4", "E4"}, "Em": {"E2", "B3", "E4", "G4"},
	}
	bars := strings.Fields(chords)
	t := Silence(8*step*float64(len(bars))).Play(lead, 0, step, 0.05, melody).Echoed(1.5*step, 0.28)
	for bar, chord := range bars {
		start, v := 8*step*float64(bar), voicings[chord]
		notes := strings.NewReplacer("b", v[0], "x", v[1], "y", v[2], "z", v[3])
		t.Play(Bell(0.22, 2), start, step, 0, notes.Replace("b - - b b - b -"))
		t.Play(Bell(0.08, 7), start, step, 0.2, notes.Replace("x y z y x z y z"))
		for beat := 0.0; drums && beat < 8; beat += 4 {
			t.Slide(Sine(0.25, 22), start+beat*step, 0.15, 130, 45)
			t.Slide(Hiss(0.05, 35), start+(beat+2)*step, 0.1, 7000, 5000)
			t.Slide(Hiss(0.025, 80), start+(beat+3)*step, 0.04, 11000, 11000)
		}
	}
	return t
}
