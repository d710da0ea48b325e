// Package assets writes the pictures and sounds that an example's generator makes.
package assets

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/trellis/trellis/examples/internal/paint"
	"github.com/trellis/trellis/examples/internal/synth"
)

// Set is the files of a game that are made by code.
type Set struct {
	Pictures map[string]paint.Picture // art/NAME.png
	Effects  map[string]synth.Track   // sounds/NAME.wav
	Texts    map[string]string        // by their paths
}

// Write writes the set under the working directory, and each tune as sounds/NAME.ogg. Tunes need oggenc, from vorbis-tools.
func (s Set) Write(tunes map[string]synth.Track) error {
	err := errors.Join(os.MkdirAll("art", 0o755), os.MkdirAll("sounds", 0o755))
	for name, p := range s.Pictures {
		err = errors.Join(err, writePNG(filepath.Join("art", name+".png"), p))
	}
	for name, data := range s.exactFiles() {
		err = errors.Join(err, os.WriteFile(name, data, 0o644))
	}
	for name, t := range tunes {
		err = errors.Join(err, writeOgg(filepath.Join("sounds", name+".ogg"), t))
	}
	return err
}

// Stale returns the files under dir that are missing, or are not what the set holds.
func (s Set) Stale(dir string) (names []string) {
	for name, want := range s.Pictures {
		if file := filepath.Join("art", name+".png"); !holdsPicture(filepath.Join(dir, file), want) {
			names = append(names, file)
		}
	}
	for name, want := range s.exactFiles() {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			names = append(names, name)
		}
	}
	return names
}

// exactFiles returns the files whose bytes depend on no compressor.
func (s Set) exactFiles() map[string][]byte {
	files := map[string][]byte{}
	for name, t := range s.Effects {
		files[filepath.Join("sounds", name+".wav")] = t.WAV()
	}
	for name, text := range s.Texts {
		files[name] = []byte(text)
	}
	return files
}

func holdsPicture(name string, want paint.Picture) bool {
	file, err := os.ReadFile(name)
	if err != nil {
		return false
	}
	got, err := png.Decode(bytes.NewReader(file))
	same := err == nil && got.Bounds() == want.Rect
	want.Each(func(x, y int) { same = same && color.NRGBAModel.Convert(got.At(x, y)) == want.NRGBAAt(x, y) })
	return same
}

func writePNG(name string, p paint.Picture) error {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, p.NRGBA); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o644)
}

func writeOgg(name string, t synth.Track) error {
	cmd := exec.Command("oggenc", "--quiet", "--quality=2", "--serial=1", "--output="+name, "-")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(t.WAV()), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w; oggenc comes with vorbis-tools", name, err)
	}
	return nil
}
