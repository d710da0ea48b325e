// Command gen makes the platformer's pictures and sounds, in the folders art and sounds under the working directory.
// It needs oggenc, from vorbis-tools, for the music.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	err := errors.Join(os.MkdirAll("art", 0o755), os.MkdirAll("sounds", 0o755))
	for name, p := range pictures() {
		err = errors.Join(err, writePNG(filepath.Join("art", name+".png"), p))
	}
	for name, t := range effects() {
		err = errors.Join(err, os.WriteFile(filepath.Join("sounds", name+".wav"), t.wav(), 0o644))
	}
	for name, t := range tunes() {
		err = errors.Join(err, writeOgg(filepath.Join("sounds", name+".ogg"), t))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func pictures() map[string]picture {
	p := readParts()
	all := sprites(p)
	for _, t := range []theme{meadow(), peak()} {
		all[t.name] = t.tileset(p)
		maps.Copy(all, t.backdrop())
	}
	return all
}

func writePNG(name string, p picture) error {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, p.NRGBA); err != nil {
		return err
	}
	return os.WriteFile(name, file.Bytes(), 0o644)
}

func writeOgg(name string, t track) error {
	cmd := exec.Command("oggenc", "--quiet", "--quality=2", "--serial=1", "--output="+name, "-")
	cmd.Stdin, cmd.Stderr = bytes.NewReader(t.wav()), os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w; oggenc comes with vorbis-tools", name, err)
	}
	return nil
}
