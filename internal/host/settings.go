package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/net/replay"
	"github.com/trellis/trellis/internal/platform"
)

// Role is the part that a session takes in a game over the network.
type Role uint8

// The roles.
const (
	Alone  Role = iota
	Server      // it runs the ticks in real time, and sends them to its clients
	Client      // its world and its ticks come from a server
)

// Settings is all that one session runs with. Start from [NewSettings].
type Settings struct {
	Config

	// Name is the program's, which is the window's title if the game has none.
	Name string
	// Room is the name of the room that the session runs, on a server with rooms.
	Room string
	// Log takes the game's log, a line in each Write.
	Log io.Writer
	// LogCommands logs each command, with its tick and sender.
	LogCommands bool
	// Root is the project's folder if Files is on disk, and otherwise empty.
	Root string
	// SpellFile returns how a message spells a file of the project. Nil leaves its name as it is.
	SpellFile func(name string) string

	// ChosenLanguage comes before the player's choice, until that changes. SystemLanguages come after it, best first.
	ChosenLanguage  string
	SystemLanguages []string
	// ChosenFullscreen says that Display.Fullscreen comes before the player's choice.
	ChosenFullscreen bool

	// Windowed says that the session will be given to [Session.RunIn]. Others are headless.
	Windowed bool
	// Speaker is opened at the first sound. Nil is silence.
	Speaker platform.Speaker
	// Paced has [Session.Run] follow the clock, as a window does.
	Paced bool
	// Ticks is how many ticks to run, or negative for no limit.
	Ticks int
	// Script is input to play, or nil.
	Script *Script

	// Restore names the file of a saved game to start from, in place of the scene.
	Restore string
	// Record opens what a replay is written to, or is nil. It is called only once the game has loaded.
	Record func() (io.WriteCloser, error)
	// Seek is the tick of the replay to skip to. See [Settings.SetReplay].
	Seek   uint64
	replay *replay.Replay

	Role Role
	// Address is where a Server listens, or the URL that a Client joins.
	Address string
	// OwnTransport says that Network.Transport is no netplay.WebSocket, and takes addresses as they are.
	OwnTransport bool
	// Token is the secret that a server asks of its clients.
	Token string

	// RollbackCheck is how many ticks to run again after each, or 0.
	RollbackCheck int

	// Tools take part in the session's phases, in this order.
	Tools []Tool
}

// NewSettings returns the settings for playing a game's scene alone and headless, with no limit and no log.
// It fills in the defaults of config.
func NewSettings(config Config) Settings {
	config.Size = cmp.Or(config.Size, pixel.V(defaultWidth, defaultHeight))
	config.TickRate = cmp.Or(config.TickRate, engine.DefaultTickRate)
	if socket, _ := config.Network.Transport.(*netplay.WebSocket); socket != nil {
		config.Network.Transport = *socket
	}
	_, usual := config.Network.Transport.(netplay.WebSocket)
	return Settings{Config: config, Log: io.Discard, Ticks: -1, OwnTransport: config.Network.Transport != nil && !usual}
}

// SetReplay has the session play r, with the seed, tick rate and screen that it was recorded with.
// The scene is r's too, unless one is set.
func (s *Settings) SetReplay(r *replay.Replay) error {
	h := r.Header
	s.replay, s.Scene = r, cmp.Or(s.Scene, h.Scene)
	s.Seed, s.TickRate, s.Size = h.Seed, h.TickRate, pixel.V(float64(h.Size[0]), float64(h.Size[1]))
	s.FitWindow = false // The recorded events set the size.
	if err := s.checkValues(); err != nil {
		return fmt.Errorf("%s: the replay's first line is damaged: %w", r.Name, err)
	}
	return nil
}

// Replays reports whether the session plays a replay.
func (s *Settings) Replays() bool { return hasCommandLine && s.replay != nil }

func (s *Settings) serves() bool { return hasCommandLine && s.Role == Server }

// LoadsScene reports whether the world comes from Scene, and not from a saved game, a server or a replay's own snapshot.
// Such a world is empty if there is no Scene.
func (s *Settings) LoadsScene() bool {
	return s.Restore == "" && s.Role != Client && (s.replay == nil || !s.replay.Restores())
}

// checkSources refuses settings that give the world or its ticks two sources.
func (s *Settings) checkSources() error {
	switch {
	case s.Replays() && (s.Role != Alone || s.Restore != "" || s.Record != nil):
		return errors.New("a session that plays a replay cannot also serve, join, restore or record")
	case s.Role == Client && s.Restore != "":
		return errors.New("a client gets its world from the server, so it cannot restore a saved game")
	}
	return nil
}
