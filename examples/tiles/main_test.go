package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/proctest"
	"github.com/trellis/trellis/ui"
)

func TestMain(m *testing.M) {
	if proctest.Role() != "" {
		app.Main(patientConfig())
	}
	os.Exit(m.Run())
}

// game is one player's machine. Its methods wait for what they cause, so they serve alone and online.
type game struct {
	*apptest.Game
	commands command.Executor
	own      string // the path of the player's miner
}

// wait is the most ticks that anything may take. Online, on a loaded machine, that is many.
const wait = 3600

func play(t *testing.T, args ...string) *game {
	t.Helper()
	g := &game{Game: apptest.Start(t, patientConfig(), args...)}
	g.commands, _ = ect.Service[command.Executor](g.World())
	g.own = fmt.Sprint("Cave/Players/Player", g.commands.Player())
	g.StepUntil(wait, func() bool { _, ok := g.World().Find(g.own); return ok })
	g.Step(1)
	return g
}

func (g *game) cave() *CaveSystem   { return apptest.System[*CaveSystem](g.Game, "Cave") }
func (g *game) miner() *MinerSystem { return apptest.System[*MinerSystem](g.Game, g.own) }

func (g *game) label(path string) string {
	return apptest.System[*ui.LabelSystem](g.Game, g.own+"/Own/Bar/"+path).Text
}

func (g *game) awaitNotice(text string) {
	g.StepUntil(wait, func() bool { return g.label("Words/Notice") == text })
}

var keys = map[Cell]string{west: "Left", east: "Right", north: "Up", south: "Down"}

// walk goes a cell for each step, and digs it first if need be.
func (g *game) walk(steps ...Cell) {
	for _, step := range steps {
		next := g.miner().Cell.add(step)
		if !g.cave().IsOpen(next) {
			g.Tap(keys[step])
			g.StepUntil(wait, func() bool { return g.cave().IsOpen(next) })
		}
		g.Tap(keys[step])
		g.StepUntil(wait, func() bool { return g.miner().Cell == next && g.miner().Walking == 0 })
	}
}

// use takes an item by its key, and clicks on a cell.
func (g *game) use(key string, at Cell) {
	g.Tap(key)
	g.ClickAt(at.center())
	g.StepUntil(wait, func() bool { return g.cave().IsOpen(at) })
}

func (g *game) drink() {
	before := g.miner().Strength.Get()
	g.Click(g.own + "/Own/Bar/Potion")
	g.StepUntil(wait, func() bool { return g.miner().Strength.Get() > before })
}

func (g *game) control(key string) {
	g.Press("LeftControl")
	g.Tap(key)
	g.Release("LeftControl")
	g.Step(2)
}

func (g *game) holdings() string {
	in := g.miner().Inventory.Get()
	return fmt.Sprintf("%d gems, %d potions, %d scrolls, %d bombs, strength %d, %d buried",
		in.Gems.Get(), in.Potions.Get(), in.Scrolls.Get(), in.Bombs.Get(), g.miner().Strength.Get(), g.cave().Gems.Get())
}

// state is all that undo must bring back: the holdings, and each tile with its id, in order.
func (g *game) state() string {
	lines := []string{g.holdings()}
	for tile := range ect.Under[*TileSystem](g.Entity("Cave")) {
		lines = append(lines, fmt.Sprint(tile.Entity().ID(), tile.Cell, tile.Component()))
	}
	return strings.Join(lines, "\n")
}

// tour is player 1's first moves. Each is one command, and together they use every kind of destruction.
var tour = []func(*game){
	func(g *game) { g.walk(south) },
	func(g *game) { g.walk(south) }, // finds a potion
	func(g *game) { g.drink() },
	func(g *game) { g.walk(south) },
	func(g *game) { g.walk(south) },
	func(g *game) { g.walk(west) },           // through stone
	func(g *game) { g.use("3", Cell{6, 5}) }, // blows a gem out of stone
	func(g *game) { g.use("2", Cell{3, 10}) },
}

const afterTour = "2 gems, 1 potions, 0 scrolls, 1 bombs, strength 4, 12 buried"

func (g *game) tour(t *testing.T) (states []string) {
	t.Helper()
	for _, move := range tour {
		states = append(states, g.state())
		move(g)
	}
	if got := g.holdings(); got != afterTour {
		t.Fatalf("after the tour: %s, want %s", got, afterTour)
	}
	return append(states, g.state())
}

func TestEveryMoveCanBeUndoneAndRedone(t *testing.T) {
	t.Parallel()
	g := play(t)
	states := g.tour(t)
	for i, want := range slices.Backward(states[:len(tour)]) {
		g.control("Z")
		if g.state() != want || !g.cave().IsOpen(g.miner().Cell) {
			t.Fatalf("undoing move %d leaves %s, with the miner at %v", i, g.holdings(), g.miner().Cell)
		}
	}
	g.control("Z")
	g.awaitNotice("There is nothing to undo")
	for i, want := range states[1:] {
		g.control("Y")
		if g.state() != want {
			t.Fatalf("redoing move %d leaves %s", i, g.holdings())
		}
	}
	g.Click(g.own + "/Own/Bar/Undo")
	g.Step(2)
	if g.state() != states[len(tour)-1] || g.label("Scroll/Count") != "× 1" || g.label("Gems") != "1" {
		t.Errorf("the button leaves %s, shown as %q scrolls and %q gems", g.holdings(), g.label("Scroll/Count"), g.label("Gems"))
	}
}

func TestARefusalIsShownAndCostsNothing(t *testing.T) {
	t.Parallel()
	g := play(t)
	refused := func(notice string, try func()) {
		t.Helper()
		before := g.state()
		try()
		g.awaitNotice(notice)
		if g.state() != before {
			t.Errorf("%s, and yet the game changed", notice)
		}
	}
	submit := func(at Cell, how Destruction) func() {
		return func() {
			g.commands.Submit(&DestroyTile{Tile: g.Entity("Cave/" + at.String()).ID(), How: how, Miner: g.miner().Entity().ID()})
		}
	}
	g.walk(south, south, south, south)
	refused("Stone takes a potion or a bomb", func() { g.Tap("Left") })
	refused("A bomb needs a tile beside open ground", func() { g.ClickAt(Cell{1, 8}.center()) })
	refused("Only a scroll breaks a rune", submit(Cell{3, 9}, Blast))
	refused("Walk into a tile to dig it", submit(Cell{2, 2}, Pick))
	refused(`There is no destruction "wish"`, submit(Cell{2, 2}, "wish"))
	g.use("2", Cell{0, 1})
	refused("You have no scroll", func() { g.Tap("Space") })
	g.use("3", Cell{20, 1})
	g.use("3", Cell{10, 1})
	refused("You have no bomb", func() { g.Tap("Space") })
	g.drink()
	g.drink()
	refused("You have no potion", func() { g.Tap("1") })
}

// route returns the steps to a cell that break the fewest stones, and no rune.
func (g *game) route(to Cell) []Cell {
	type way struct {
		cost  int
		steps []Cell
	}
	best := map[Cell]way{g.miner().Cell: {}}
	for queue := []Cell{g.miner().Cell}; len(queue) > 0; queue = queue[1:] {
		for _, step := range []Cell{south, west, east, north} {
			next, cost := queue[0].add(step), 1
			if tile, ok := g.cave().At(next); ok && tile.Component().Rock != Dirt {
				cost = map[Rock]int{Stone: 100, Rune: 1e6}[tile.Component().Rock]
			} else if !ok && !g.cave().IsOpen(next) {
				continue
			}
			from := best[queue[0]]
			if known, ok := best[next]; !ok || from.cost+cost < known.cost {
				best[next], queue = way{from.cost + cost, append(slices.Clone(from.steps), step)}, append(queue, next)
			}
		}
	}
	return best[to].steps
}

func TestTheCaveCanBeCleared(t *testing.T) {
	t.Parallel()
	g := play(t)
	for _, rock := range []Rock{Dirt, Stone, Rune} {
		var loot []Cell
		for tile := range ect.Under[*TileSystem](g.Entity("Cave")) {
			if tile.Component().Rock == rock && tile.Component().Loot != "" {
				loot = append(loot, tile.Cell)
			}
		}
		for _, at := range loot {
			if rock == Rune {
				g.use("2", at)
				continue
			}
			for _, step := range g.route(at) {
				if tile, ok := g.cave().At(g.miner().Cell.add(step)); ok && tile.Component().Rock == Stone && g.miner().Strength.Get() == 0 {
					g.drink()
				}
				g.walk(step)
			}
		}
	}
	g.awaitNotice("Every gem is found, 14 of them by you!")
}

func TestARecordedGameReplays(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "run.replay")
	g := play(t, "--record", file)
	g.tour(t)
	g.control("Z")
	g.control("Z")
	g.control("Y")
	hash, holdings := g.Hash(), g.holdings()
	g.Close()

	again := play(t, "--replay", file)
	again.StepUntil(wait, again.Done)
	if again.Hash() != hash || again.holdings() != holdings {
		t.Errorf("the replay ends with %s, want %s", again.holdings(), holdings)
	}
}
