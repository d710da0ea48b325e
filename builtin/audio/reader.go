package audio

import "github.com/gopxl/beep/v2"

// fill streams until buffer is full or nothing more comes.
func fill(s beep.Streamer, buffer [][2]float64) (filled int) {
	for filled < len(buffer) {
		n, _ := s.Stream(buffer[filled:])
		if n == 0 {
			break
		}
		filled += n
	}
	return filled
}

// reader streams a clip from a frame on, round and round if it loops.
type reader struct {
	clip    *Clip
	at      int
	loop    bool
	decoder beep.StreamSeeker // of a long clip
}

func (r *reader) Err() error { return nil }

func (r *reader) Stream(out [][2]float64) (filled int, ok bool) {
	for filled < len(out) {
		if r.at >= r.clip.frames {
			if !r.loop {
				break
			}
			r.at = 0
		}
		part := out[filled:min(len(out), filled+r.clip.frames-r.at)]
		n := r.read(part)
		filled, r.at = filled+n, r.at+n
		if n < len(part) { // damaged: end here
			r.at, r.loop = r.clip.frames, false
		}
	}
	return filled, filled > 0
}

func (r *reader) read(out [][2]float64) (n int) {
	if r.clip.long == nil {
		for i, s := range r.clip.samples[r.at:][:len(out)] {
			out[i] = [2]float64{float64(s[0]), float64(s[1])}
		}
		return len(out)
	}
	defer func() { _ = recover() }() // damage in the middle of a long clip must not end the game
	if r.decoder == nil || r.at == 0 {
		var err error
		r.decoder, _, err = r.clip.long()
		if err != nil || r.at > 0 && r.decoder.Seek(r.at) != nil {
			return 0
		}
	}
	return fill(r.decoder, out)
}
