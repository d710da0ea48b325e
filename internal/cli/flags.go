package cli

import (
	"slices"

	urfave "github.com/urfave/cli/v3"
)

// runFlags returns the flags of run, and so of apptest.Start, in the order of its help.
func runFlags() []urfave.Flag {
	return []urfave.Flag{
		&urfave.StringFlag{Name: "size", Usage: "the logical size of the window, as `WxH`"},
		&urfave.BoolFlag{Name: "fullscreen", Usage: "start fullscreen, or with =false in a window"},
		&urfave.StringFlag{Name: "language", Usage: "show the game in the language with this `TAG`, such as de"},
		&urfave.BoolFlag{Name: "headless", Usage: "open no window, and run as fast as possible"},
		&urfave.StringFlag{Name: "ticks", Usage: "stop after `N` ticks; 0 only loads and starts"},
		&urfave.StringFlag{Name: "root", Usage: "take the project's files from `DIR`"},
		&urfave.StringFlag{Name: "seed", Usage: "seed the random numbers with `N`"},
		&urfave.StringFlag{Name: "input", Usage: "play the scripted input in `FILE`"},
		&urfave.StringFlag{Name: "snapshot", Usage: "at the end, save the game to `FILE`"},
		&urfave.StringFlag{Name: "restore", Usage: "start from the game saved in `FILE`, and run --ticks more"},
		&urfave.BoolFlag{Name: "watch", Usage: "reload scenes, prefabs and assets when they are saved"},
		&urfave.StringFlag{Name: "record", Usage: "record a replay to `FILE` as the game goes"},
		&urfave.StringFlag{Name: "replay", Usage: "play the replay in `FILE`"},
		&urfave.StringFlag{Name: "seek", Usage: "with --replay, skip to tick `N`, and run --ticks more"},
		&urfave.StringFlag{Name: "join", Usage: "play on the server at `URL`, such as ws://127.0.0.1:7777"},
		&urfave.StringFlag{Name: "token", Usage: "the `SECRET` that a server asks of its clients", Sources: urfave.EnvVars("TRELLIS_TOKEN")},
		&urfave.StringFlag{Name: "tls-ca", Usage: "with --join, trust only the certificates in `FILE`"},
		&urfave.BoolFlag{Name: "predict", Usage: "as a client, run ahead of the server so that input takes effect at once; =false does not"},
		&urfave.StringFlag{Name: "lag", Usage: "as a client, add `TIME`, such as 150ms, to the round trip"},
		&urfave.StringFlag{Name: "jitter", Usage: "as a client, vary the round trip by up to `TIME` either way"},
		&urfave.StringFlag{Name: "rollback-check", Usage: "after each tick go back `N` ticks, run them again, and fail if they differ"},
		&urfave.BoolFlag{Name: "log-commands", Usage: "log each command, with its tick and sender"},
		&urfave.BoolFlag{Name: "inspect", Usage: "open the inspector, which F12 closes and opens"},
		&urfave.BoolFlag{Name: "edit", Usage: "open the scene or prefab in the editor, where no tick passes until F5"},
		&urfave.StringFlag{Name: "dump", Usage: "at the end, write the world as JSON to `FILE`; - is standard output"},
		&urfave.StringFlag{Name: "screenshot", Usage: "at the end, write the picture to `FILE.png`"},
	}
}

// serveFlags returns the flags of serve: its own, and those of run that make sense for a server.
func serveFlags() []urfave.Flag {
	shared := []string{"size", "headless", "ticks", "root", "seed", "snapshot", "restore", "record", "token", "rollback-check", "log-commands", "dump", "screenshot"}
	return append([]urfave.Flag{
		&urfave.StringFlag{Name: "listen", Value: "127.0.0.1:7777", Usage: "listen at `ADDR`; 0.0.0.0:7777 is open to every network"},
		&urfave.StringFlag{Name: "tls-cert", Usage: "speak wss:// with the certificate in `FILE`"},
		&urfave.StringFlag{Name: "tls-key", Usage: "the certificate's private key, in `FILE`"},
		&urfave.StringSliceFlag{Name: "origin", Usage: "let in web pages from `HOST`, which may hold a * or end in a port"},
	}, slices.DeleteFunc(runFlags(), func(f urfave.Flag) bool { return !slices.Contains(shared, f.Names()[0]) })...)
}
