package main

import (
	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
)

// Diary holds the line that the HUD shows.
type Diary struct {
	First string `help:"the line at the start"`
}

func (d Diary) System() DiarySystem { return DiarySystem{Line: actions.NewValue(d.First)} }

type DiarySystem struct {
	ect.System[Diary]
	Line actions.Value[string]
}

func (s *DiarySystem) Write(line string) { s.Line.Set(line) }
