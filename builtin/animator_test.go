package builtin_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/ect"
)

const swatchClips = `A: Transform = {}; Sprite = {image = "swatch.png", sheet.size = [1, 1]};` +
	`Animator.clips.run = {frames = [1, 2, 3], fps = 30}; Animator.clips.die = {frames = [4, 5], fps = 30, once = true};` +
	`Animator.clips.rise = {frames = [6, 7], fps = 30, next = "run"}; Animator.clips.beyond.frames = [8];`

func TestAnimatorPlaysClips(t *testing.T) {
	for keys, want := range map[string]string{
		`Animator.clip = "run"`:                       "1 1 2 2 3 3 1 1 2",
		`Animator.clip = "run"; Animator.speed = 4`:   "1 3 2 1 3 2 1 3 2",
		`Animator.clip = "run"; Animator.speed = 0`:   "1 1 1 1 1 1 1 1 1",
		`Animator.clip = "die"`:                       "4 4 5 5 die! 5 5 5 5 5",
		`Animator.clip = "rise"`:                      "6 6 7 7 rise! 1 1 2 2 3",
		`Animator.clip = "die"; Animator.speed = 100`: "4 die! 5 5 5 5 5 5 5 5",
		"": "0 0 0 0 0 0 0 0 0",
	} {
		g := startStage(t, pixel.V(1, 1), stageScene(swatchClips+keys))
		var got []string
		onStage[*builtin.AnimatorSystem](g, "A").Finished.Subscribe(nil, func(clip string) { got = append(got, clip+"!") })
		for tick := range 9 {
			g.Step(min(tick, 1))
			got = append(got, strconv.Itoa(onStage[*builtin.SpriteSystem](g, "A").Frame))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s played %v, want %s", keys, got, want)
		}
	}
}

func TestPlayCarriesOnAndRestartBeginsAgain(t *testing.T) {
	g := startStage(t, pixel.V(1, 1), stageScene(swatchClips))
	animator, sprite := onStage[*builtin.AnimatorSystem](g, "A"), onStage[*builtin.SpriteSystem](g, "A")
	for range 6 {
		animator.Play("die")
		g.Step(1)
	}
	if sprite.Frame != 5 || animator.Playing() {
		t.Errorf("frame %d, playing %v; want the clip over", sprite.Frame, animator.Playing())
	}
	animator.Restart("die")
	if sprite.Frame != 4 || !animator.Playing() {
		t.Errorf("frame %d, playing %v; want the clip at its start", sprite.Frame, animator.Playing())
	}

	animator.Play("beyond")
	g.Step(1)
	want := `clip "beyond" has frame 8, but the Sprite's sheet has only 8 frames`
	if _, reason := ect.StatusOf(animator); !strings.Contains(reason, want) || fmt.Sprint(animator.OnCheck()) != want {
		t.Errorf("reason %q and check %v, want %q", reason, animator.OnCheck(), want)
	}
}
