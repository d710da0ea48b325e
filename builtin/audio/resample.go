package audio

import (
	"math"
	"sync"

	"github.com/gopxl/beep/v2"
)

const (
	// crossings is how many times the filter's curve crosses zero on each side. More make its edge steeper, and cost more.
	crossings = 12
	// curveSteps is the entries of its table from one crossing to the next.
	curveSteps = 1024
	// passband is where the filter halves a tone, as a part of the highest that both rates can carry.
	passband = 0.92
)

// filterCurve is one side of a sinc under a Blackman window.
var filterCurve = sync.OnceValue(func() *[crossings*curveSteps + 1]float32 {
	curve := &[crossings*curveSteps + 1]float32{1}
	for i := 1; i < len(curve)-1; i++ {
		x := math.Pi * float64(i) / curveSteps
		curve[i] = float32(math.Sin(x) / x * (0.42 + 0.5*math.Cos(x/crossings) + 0.08*math.Cos(2*x/crossings)))
	}
	return curve
})

// resampler streams a source at another rate. Each sample that it makes is a weighted sum of the source's nearby ones, which
// filters out the tones that the slower of the two rates cannot carry. They would otherwise come out as other, audible tones.
type resampler struct {
	source beep.Streamer
	ratio  float64 // samples of the source for each one made
	cutoff float64 // crossings of the curve for each sample of the source
	window [][2]float64
	at     float64 // the place of the next sample in window
	ended  bool    // window holds the source's last sample
}

func newResampler(source beep.Streamer, ratio float64) *resampler {
	r := &resampler{source: source, ratio: ratio, cutoff: passband / max(ratio, 1)}
	r.window = make([][2]float64, 0, 512+int(4*crossings/r.cutoff))
	return r
}

func (r *resampler) Err() error { return nil }

func (r *resampler) Stream(out [][2]float64) (n int, ok bool) {
	curve, reach, step := filterCurve(), crossings/r.cutoff, r.cutoff*curveSteps
	for ; n < len(out); n++ {
		if !r.ended && r.at+reach >= float64(len(r.window)) {
			r.slide(max(int(r.at-reach), 0))
		}
		if r.at >= float64(len(r.window)) {
			break
		}
		first, end := max(int(math.Ceil(r.at-reach)), 0), min(int(r.at+reach)+1, len(r.window))
		var left, right float64
		offset := (float64(first) - r.at) * step
		for _, s := range r.window[first:end] {
			weight := float64(curve[int(math.Abs(offset)+0.5)])
			left, right, offset = left+s[0]*weight, right+s[1]*weight, offset+step
		}
		out[n] = [2]float64{left * r.cutoff, right * r.cutoff}
		r.at += r.ratio
	}
	return n, n > 0
}

// slide drops samples from the start of the window, and fills it up from the source.
func (r *resampler) slide(drop int) {
	kept := copy(r.window, r.window[drop:])
	r.at -= float64(drop)
	r.window = r.window[:kept+fill(r.source, r.window[kept:cap(r.window)])]
	r.ended = len(r.window) < cap(r.window)
}
