// Package app turns components and a scene into a program. [Main] gives every game a window, a fixed tick and the
// same command line, which docs/command-line.md describes. Package apptest runs the same [Config] in a test.
package app

import (
	"context"
	"io/fs"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/display"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/host"
)

// Config describes a game. Every field is optional.
type Config struct {
	// Title is the window's title.
	Title string
	// Files holds the project: its scenes, prefabs and assets. With an embed.FS the game ships as one binary.
	// Nil means the working directory.
	Files fs.FS
	// Scene names the file in Files that is played unless the command line names another.
	Scene string
	// Components are the game's own. The built-ins and the UI are always defined, and one of these may shadow them.
	Components []ect.Definition
	// Services are what systems can ask for with validation.Service. They are searched in order, before Trellis's own.
	// One can take part in each tick; see [ect.Service].
	Services []any
	// Commands are the game's own, each from command.Define. Only these can be submitted, replayed or received.
	Commands []command.Definition
	// UndoSteps is how many steps command.History holds. Zero means 100, and a negative number none.
	UndoSteps int
	// Network holds the limits of a server, whether clients predict, and any transport other than WebSocket.
	Network netplay.Options
	// Size is the logical size of the screen, which is scaled to fit the window. Zero means 960 by 540.
	Size pixel.Vec
	// FitWindow makes the logical size follow the window's, with a Resize event for each change, in place of scaling.
	FitWindow bool
	// Display is how the window starts: fullscreen, vsync, its icon and more. The service display.Control changes it.
	Display display.Options
	// TickRate is the number of ticks in a second. Zero means 60.
	TickRate int
	// Seed seeds the random numbers, unless --seed is given. With 0, each room of `serve --rooms` gets a random one.
	Seed uint64
	// SaveDir is the folder of prefab.SaveGame's slots. By default it is one named after Title in the user's config folder,
	// and in package apptest a temporary one.
	SaveDir string
	// Inspector lets F12 open the inspector without --inspect. Leave it off in a game that ships.
	Inspector bool
	// Limits says how large a world, a saved game and the like may be. The defaults are above what games need.
	Limits ect.Limits
	// Settings are the game's own options and profiles, each from settings.Define. They are kept beside its saved games.
	Settings []settings.Definition
	// Language is the tag of the language that the game is written in, whose messages stand in for those that another lacks.
	// Empty means "en".
	Language string
	// NewServices makes services that come after Services. It is called once for each game that runs, so each room of
	// `serve --rooms` has its own, and on many goroutines at once. Such a server refuses Services, which its rooms would share.
	// room is empty outside a room. ctx ends once the game has stopped here, which a room also does to sleep or to move.
	NewServices func(ctx context.Context, room string) ([]any, error)
	// Rooms holds the limits of `serve --rooms`, and the store that the game has opted into.
	Rooms netplay.Rooms
	// Authorize says who a client is, or gives the reason that it may not enter. A server calls it for each connection, one that
	// mends a break too, on many goroutines at once. ctx ends after five seconds. Nil lets everyone in.
	// The client is shown the error and gives up, unless that wraps [netplay.ErrTryAgain].
	Authorize func(ctx context.Context, visitor netplay.Visitor) (netplay.Identity, error)
}

// Main runs the command line and ends the process: with status 0, 1 after a fault in data or a failed system or service,
// or 2 for wrong usage. Call it from main, on the main goroutine. However the game ends, every system is stopped and disposed.
func Main(config Config) {
	run(host.Config(config))
}
