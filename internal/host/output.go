package host

import (
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/files/atomicfile"
)

// outputFeature is --dump and --screenshot.
func outputFeature() Feature {
	var dump, screenshot string
	return Feature{
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "dump", Usage: "at the end, write the world as JSON to `FILE`; - is standard output", Destination: &dump},
			&cli.StringFlag{Name: "screenshot", Usage: "at the end, write the picture to `FILE.png`", Destination: &screenshot},
		},
		Prepare: func(*Settings) error {
			if strings.EqualFold(filepath.Ext(dump), ".toml") {
				return Usagef("--dump %s would write JSON over a TOML file; give it a name of its own, or - for standard output", dump)
			}
			if ext := filepath.Ext(screenshot); ext != "" && !strings.EqualFold(ext, ".png") {
				return Usagef("--screenshot %s: the picture is a PNG; give a name that ends in .png", screenshot)
			}
			return nil
		},
		Attach: func(s *Session) error {
			s.writeAtEnd("the dump", dump, s.Dump)
			s.writeAtEnd("the screenshot", screenshot, func(w io.Writer) error { return png.Encode(w, s.Picture()) })
			return nil
		},
	}
}

func (s *Session) writeAtEnd(what, path string, write func(io.Writer) error) {
	if path == "" {
		return
	}
	s.AtEnd = append(s.AtEnd, func() (err error) {
		if path == "-" {
			err = write(s.Program.Stdout)
		} else {
			err = atomicfile.WriteFunc(path, write)
		}
		if err != nil {
			return fmt.Errorf("%s is not saved: %w", what, err)
		}
		return nil
	})
}
