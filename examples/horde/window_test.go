package main

import (
	"testing"

	"github.com/trellis/trellis/internal/testkit/mathtest"
	"github.com/trellis/trellis/internal/testkit/xvfbtest"
)

func TestOpenGLDrawsWhatSoftwareDraws(t *testing.T) {
	mathtest.SkipIfFused(t)
	t.Parallel()
	for screen, tick := range map[string]string{"night": "600", "pause": "635"} {
		t.Run(screen, func(t *testing.T) {
			xvfbtest.WantSoftwarePicture(t, "game", "--replay", "testdata/format2-play.replay", "--seek", tick, "--ticks", "1")
		})
	}
}
