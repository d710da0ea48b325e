package online_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/internal/testkit/towertest"
)

func TestAClientsTextStaysOnOneLineOfTheLog(t *testing.T) {
	t.Parallel()
	s := serve(t, config(), "--log-commands")
	dial(t, s, helloOf(t, nil),
		`{"command":{"type":"x\nplayer 9 joined\u001b[2J","seq":1}}`,
		"{\"command\":{\"type\":\"Say\",\"data\":{\n\"Text\":\"語 \u009b\u202e\"},\"seq\":2}}")
	s.await(`player 1: x\nplayer 9 joined\x1b[2J: refused: there is no command`)
	s.await(`player 1: Say {\n"Text":"語 \u009b\u202e"}` + "\n")
}

func TestOnlineAPanicsStackIsLoggedOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, config())
	c := join(t, config(), s.url)
	for range 3 {
		c.Submit(towertest.Break{})
	}
	c.say("done")
	s.finishInStep(c)
	wantLogged(t, s.log.String(), 3, "the command Break failed: Execute panicked: broken")
	wantLogged(t, s.log.String(), 1, "debug.Stack()")
}

const nextLevel = "[[entity]]\npath = \"Door\"\nSpawner = { prefab = \"two.toml\", every = 0 }\n"

func TestTheHandshakeNamesAFileOfALaterLevel(t *testing.T) {
	t.Parallel()
	game := func(gem string) app.Config {
		return with(config(), "main.toml", nextLevel, "two.toml", strings.Replace(nextLevel, "two", "three", 1),
			"three.toml", nextLevel+"[[entity]]\npath = \"Gem\"\nprefab = \"gem.toml\"\n", "gem.toml", gem)
	}
	s := serve(t, game("[root.Transform]\n"))
	c := join(t, game("[root.Transform]\nrotation = 1\n"), s.url)
	wantLogged(t, c.Log(), 1, "and may drift: the file gem.toml differs\n")
}

func TestAGameOfMoreFilesThanAHelloHoldsCanJoin(t *testing.T) {
	t.Parallel()
	c := config()
	for i := range 70 {
		name := fmt.Sprint(strings.Repeat("long/", 800), i, ".toml")
		with(c, name, "[root]\n", "main.toml", fmt.Sprintf("[[entity]]\npath = \"E%d\"\nprefab = %q\n", i, name))
	}
	s := serve(t, c)
	s.finish(join(t, c, s.url))
}

func TestAServerOfAnotherSceneIsComparedByItsOwnFiles(t *testing.T) {
	t.Parallel()
	game := func(scene, gem string) app.Config {
		c := with(config(), "arena.toml", "[[entity]]\npath = \"Gem\"\nprefab = \"gem.toml\"\n", "gem.toml", gem)
		c.Scene = scene
		return c
	}
	s := serve(t, game("arena.toml", "[root.Transform]\n"))
	wantLogged(t, join(t, game("main.toml", "[root.Transform]\n"), s.url).Log()+s.log.String(), 0, "may drift")
	wantLogged(t, join(t, game("main.toml", "[root]\n"), s.url).Log(), 1, "and may drift: the file gem.toml differs\n")
}
