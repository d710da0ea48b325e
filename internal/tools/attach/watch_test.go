package attach

import (
	"errors"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/internal/gfx"
	"github.com/trellis/trellis/internal/tools/reload"
)

type faultyCard struct {
	gfx.Device
	faults []error
}

func (c *faultyCard) Draw(f *gfx.Frame) { f.Faults = append(f.Faults, c.faults...) }

func TestTheBannerHasAShadersFaultUntilItIsMended(t *testing.T) {
	card := &faultyCard{faults: []error{errors.New("a.glsl:3: syntax error"), errors.New("b.glsl:1: no such name")}}
	tool, screen := &watchTool{watcher: new(reload.Watcher)}, gfx.NewScreen(card)
	screen.Resize(1, 1)
	screen.Draw(new(gfx.Frame))
	if got := tool.fault(screen); got != "a.glsl:3: syntax error\nb.glsl:1: no such name" {
		t.Errorf("the banner has %q", got)
	}
	card.faults = nil
	screen.Clear(pixel.RGBA{})
	if got := tool.fault(screen); got != "" {
		t.Errorf("once they are mended, the banner has %q", got)
	}
}
