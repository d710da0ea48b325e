package cli

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	urfave "github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/host"
	"github.com/trellis/trellis/internal/net/replay"
)

// readRecord reads --record. A file that is there stays until the game has loaded.
func readRecord(c *urfave.Command, s *host.Settings) error {
	path := c.String("record")
	if path == "" {
		return nil
	}
	if overwritesTOML(path) {
		return Usagef("--record %s would write a replay over a TOML file; give it a name of its own, such as run.replay", path)
	}
	s.Record = func() (io.WriteCloser, error) {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		return os.Create(path)
	}
	return nil
}

// readReplay reads --replay and --seek.
func (p *Program) readReplay(c *urfave.Command, s *host.Settings) (err error) {
	path, seek := c.String("replay"), c.String("seek")
	switch {
	case seek != "" && path == "":
		return Usagef("--seek is for a replay; name one with --replay")
	case path == "":
		return nil
	case seek != "":
		s.Seek, err = strconv.ParseUint(seek, 10, 64)
		if err != nil {
			return Usagef("--seek is %q; give a tick, 0 or more", seek)
		}
	}
	if err := refuseWith(c, "replay", "restore", "record"); err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fileError(path, err)
	}
	r, err := replay.Read(path, data)
	if err != nil {
		return err
	}
	if err := s.SetReplay(r); err != nil {
		return err
	}
	h := r.Header
	if c.NArg() > 0 || h.Scene == "" {
		return nil
	}
	if _, err := os.Stat(h.Scene); err == nil && h.OnDisk && s.Root == "" {
		return locateScene(s, h.Scene, "")
	}
	if _, err := fs.Stat(s.Files, h.Scene); err != nil {
		return fmt.Errorf("%s: it is a replay of %q, which is not here; name the scene too, as in: %s run SCENE --replay %[1]s", path, h.Scene, p.Name)
	}
	s.Scene = h.Scene
	return nil
}
