package host

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/trellis/trellis/internal/snapshot"
)

// saveFeature is saved games: the slots, --snapshot and --restore.
func saveFeature(*Program) Feature {
	var write, restore string
	return Feature{
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "snapshot", Usage: "at the end, save the game to `FILE`", Destination: &write},
			&cli.StringFlag{Name: "restore", Usage: "start from the game saved in `FILE`, and run --ticks more", Destination: &restore},
		},
		Prepare: func(*Settings) error {
			if strings.EqualFold(filepath.Ext(write), ".toml") {
				return Usagef("--snapshot %s would write a saved game over a TOML file; give it a name of its own, such as game.save", write)
			}
			return nil
		},
		Attach: func(s *Session) error {
			s.World.AddService(&snapshot.Slots{Dir: s.SaveDir, Game: s.Title})
			if restore != "" {
				s.Load = func() error { return snapshot.RestoreFile(s.World, restore) }
			}
			if write != "" {
				s.AtEnd = append(s.AtEnd, func() error {
					if err := snapshot.WriteFile(s.World, write); err != nil {
						return fmt.Errorf("the game is not saved: %w", err)
					}
					return nil
				})
			}
			return nil
		},
	}
}
