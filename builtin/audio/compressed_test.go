package audio_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/builtin/audio"
)

func played(clip *audio.Clip, p audio.Playback, n int) (left, right []float64) {
	m := audio.NewMixer(nil)
	p.Volume = 1
	m.Play(clip, p)
	return mix(m, n)
}

// toneError returns how far samples are, at worst, from a sine that has the phase zero at the sample start.
func toneError(samples []float64, size, hertz float64, start int) (worst float64) {
	for i, s := range samples {
		worst = max(worst, math.Abs(s-size*math.Sin(2*math.Pi*hertz*float64(i-start)/audio.SampleRate)))
	}
	return worst
}

// Each file holds a whole number of periods, so a loop with a gap or a sample too many would be out of phase after it.
func TestMP3AndFLACHaveTheirExactLengthAndLoopWithNoGap(t *testing.T) {
	for name, c := range map[string]struct{ seconds, size, left, right, within float64 }{
		"stereo.mp3": {0.2, 0.5, 440, 880, 0.06}, "low.mp3": {0.4, 0.5, 440, 440, 0.06}, "long.mp3": {10.2, 0.5, 440, 440, 0.12},
		"8.flac": {0.05, 0.5, 440, 440, 0.008}, "24.flac": {0.05, 0.5, 440, 880, 1e-3}, "32.flac": {0.05, 0.9, 440, -440, 1e-7},
		"surround.flac": {0.05, 0.5 / (2 + math.Sqrt2), 440, 440, 1e-4}, "long.flac": {10.2, 0.5, 50, 50, 0.015},
	} {
		clip := decode(t, testdata(t, name))
		left, right := played(clip, audio.Playback{Loop: true, From: math.Floor(c.seconds)}, 20000)
		const faded = 1000 // The resampler starts from silence.
		if worst := max(toneError(left[faded:], c.size, c.left, -faded), toneError(right[faded:], c.size, c.right, -faded)); clip.Seconds() != c.seconds || worst > c.within {
			t.Errorf("%s lasts %v s and is off by %.2g, want %+v", name, clip.Seconds(), worst, c)
		}
	}
}

func TestShortBlocksInMidSideStereoMatchAnotherDecoder(t *testing.T) {
	want := testdata(t, "clicks.pcm")
	left, right := played(decode(t, testdata(t, "clicks.mp3")), audio.Playback{}, len(want)/4)
	for i := range left {
		for side, got := range []float64{left[i], right[i]} {
			if want := float64(int16(binary.LittleEndian.Uint16(want[4*i+2*side:]))) / (1 << 15); math.Abs(got-want) > 2e-4 {
				t.Fatalf("sample %d is %v, want %v", i, got, want)
			}
		}
	}
}

func id3(content string) []byte {
	return append([]byte{'I', 'D', '3', 3, 0, 0, 0, 0, byte(len(content) >> 7), byte(len(content) & 0x7f)}, content...)
}

func TestITunesSaysWhatToLeaveOut(t *testing.T) {
	file := testdata(t, "padded.mp3") // It has no header of LAME's.
	if got := decode(t, file).Seconds(); got != 18*576/22050.0 {
		t.Errorf("with no comment it lasts %v s", got)
	}
	comment := fmt.Sprintf("iTunSMPB\x00 00000000 %08X %08X %016X 00000000", 576, 972, 8820)
	for _, text := range []string{"\x00eng" + comment, "\x01eng\xff\xfe" + strings.Join(strings.Split(comment, ""), "\x00")} {
		clip := decode(t, append(id3("COMM\x00\x00\x00\x70\x00\x00"+text), file...))
		left, _ := played(clip, audio.Playback{Loop: true}, 20000)
		if worst := toneError(left[1000:], 0.5, 440, -1000); clip.Seconds() != 0.4 || worst > 0.08 {
			t.Errorf("it lasts %v s and is off by %.2g", clip.Seconds(), worst)
		}
	}
}

func TestTagsAndCoversAreNoSound(t *testing.T) {
	cover := string(testdata(t, "low.mp3")) // as like a sound as a picture's bytes could be
	v1 := append([]byte("TAG"), make([]byte, 125)...)
	ape := append(binary.LittleEndian.AppendUint32([]byte(cover+"APETAGEX\xd0\x07\x00\x00"), uint32(len(cover)+32)), make([]byte, 16)...)
	for _, name := range []string{"stereo.mp3", "padded.mp3", "8.flac"} {
		file := testdata(t, name)
		plain := decode(t, file)
		want, _ := played(plain, audio.Playback{}, 2000)
		variants := [][]byte{slices.Concat(id3(cover), id3("x"), file), slices.Concat(file, v1), slices.Concat(file, ape, v1), slices.Concat(file, make([]byte, 99))}
		if strings.HasSuffix(name, ".mp3") {
			variants = append(variants, slices.Concat(id3("x"), make([]byte, 5000), file), slices.Concat([]byte("junk"), file, []byte("LYRICSBEGIN")))
		}
		for i, tagged := range variants {
			clip := decode(t, tagged)
			if got, _ := played(clip, audio.Playback{}, 2000); clip.Seconds() != plain.Seconds() || !slices.Equal(got, want) {
				t.Errorf("%s, variant %d, sounds different or lasts %v s", name, i, clip.Seconds())
			}
		}
	}
}

// withLength returns 8.flac as a file that states its length.
func withLength(t *testing.T) []byte {
	file := testdata(t, "8.flac")
	binary.BigEndian.PutUint32(file[22:], 2205)
	return file
}

func TestAFileThatStatesItsLengthIsRefusedWhereverItIsCut(t *testing.T) {
	for _, file := range [][]byte{testdata(t, "low.mp3"), withLength(t)} {
		decode(t, file)
		for size := 4; size < len(file); size++ {
			if _, err := audio.Decode(file[:size:size]); err == nil {
				t.Errorf("%d of %d bytes were taken for a sound", size, len(file))
			}
		}
	}
}

func TestMP3AndFLACAreRefusedWithTheirTrueCause(t *testing.T) {
	holed := func(name string) []byte {
		file := testdata(t, name)
		clear(file[len(file)/2:][:300])
		return file
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{testdata(t, "long.mp3")[:3000], "cut short"}, {testdata(t, "8.flac")[:300], "cut short"}, {id3("cover")[:12], "cut short"},
		{holed("long.mp3"), "damaged after byte"}, {holed("long.flac"), "damaged after byte"},
		{testdata(t, "8000.mp3"), "an MP3 of 8000 samples a second"}, {[]byte("\xff\xfd\x90\x00"), "is MP2,"},
		{[]byte("\xff\xfb\x00\x00"), "free format"}, {[]byte("\xff\xf3\x40\x50"), "intensity stereo"},
		{slices.Concat(testdata(t, "padded.mp3"), testdata(t, "low.mp3")), "changes its sample rate"},
	} {
		if _, err := audio.Decode(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestDecodingFLACLogsNothing(t *testing.T) {
	var logged bytes.Buffer
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	decode(t, testdata(t, "24.flac"))
	if logged.Len() > 0 {
		t.Error(logged.String())
	}
}

// FuzzFLACFrame mends the checksum of what it changes, or the decoders would never see it.
func FuzzFLACFrame(f *testing.F) {
	const header = 6 // the shortest
	var starts [][]byte
	for i, name := range []string{"24.flac", "32.flac"} {
		file := testdata(f, name)
		frame := bytes.Index(file, []byte("\xff\xf8"))
		starts = append(starts, file[:frame:frame])
		f.Add(i == 1, file[frame:len(file)-2])
	}
	f.Fuzz(func(t *testing.T, wide bool, frame []byte) {
		var sum uint16
		for _, b := range frame {
			sum ^= uint16(b) << 8
			for range 8 {
				sum = sum<<1 ^ sum>>15*0x8005
			}
		}
		start := starts[0]
		if wide {
			start = starts[1]
		}
		clip, err := audio.Decode(binary.BigEndian.AppendUint16(append(start, frame...), sum))
		if err == nil && (len(frame) < header || clip.Seconds() <= 0) {
			t.Errorf("%d bytes last %v s", len(frame), clip.Seconds())
		}
	})
}
