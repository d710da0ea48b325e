// Package towertest is a small game for the tests of commands, replays and multiplayer.
//
// Its keys: Left and Right walk, B builds from a local system, G builds from a shared one, Z undoes and Y redoes.
// Text that is typed is said.
package towertest

import (
	"errors"
	"fmt"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/builtin"
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/validation"
)

const scene = `
[[entity]]
path = "Town"
Town = { gold = 100 }

[[entity]]
path = "Players"
Players = { prefab = "walker.toml", places = [[0, 0], [0, 100]] }

[[entity]]
path = "Desk"
local = true
Desk = {}
`

const walker = `
[root]
Transform = {}
Input.bindings = { left = ["Left"], right = ["Right"], build = ["G"] }
Walker = { speed = 60 }

[[entity]]
path = "Own"
local = true
Mine = {}
`

// Config returns the game. Its Files is an fstest.MapFS of its own, which a test may change.
func Config() app.Config {
	return app.Config{
		Scene: "main.toml",
		Files: fstest.MapFS{
			"main.toml":   {Data: []byte(scene)},
			"walker.toml": {Data: []byte(walker)},
			"tower.toml":  {Data: []byte("[root.Tower]\n[[entity]]\npath = \"Gun\"\n")},
		},
		Components: []ect.Definition{ect.Define(Town{}), ect.Define(Tower{}), ect.Define(Walker{}), ect.Define(Desk{})},
		Commands: []command.Definition{
			command.Define[Build](), command.Define[Upgrade](), command.Define[Sell](), command.Define[Say](), command.Define[Break](),
		},
	}
}

// Town holds the gold, the towers as its children, and a record of what has happened.
type Town struct{ Gold int }

// System starts a Town.
func (t Town) System() TownSystem { return TownSystem{Gold: actions.NewValue(t.Gold)} }

// TownSystem runs a [Town].
type TownSystem struct {
	ect.System[Town]
	Gold    actions.Value[int]
	Said    []string // "1: text"
	Roster  []string // "joined 1"
	Refused []string // the reasons for which the game's commands were

	commands validation.Service[command.Executor]
	session  validation.Service[netplay.Session]
}

// OnStart subscribes.
func (s *TownSystem) OnStart() {
	note := func(what string) func(command.Player) {
		return func(p command.Player) { s.Roster = append(s.Roster, fmt.Sprint(what, " ", p)) }
	}
	s.session.Get().Joined().Subscribe(s, note("joined"))
	s.session.Get().Dropped().Subscribe(s, note("dropped"))
	s.session.Get().Left().Subscribe(s, note("left"))
	s.commands.Get().OnRefused(s, func(r command.Refusal) { s.Refused = append(s.Refused, r.Reason) })
}

func (s *TownSystem) earn(gold int) { s.Gold.Set(s.Gold.Get() + gold) }

func town(c *command.Context) *TownSystem {
	e, _ := c.World().Find("Town")
	s, _ := ect.Lookup[*TownSystem](e)
	return s
}

// Tower is what is built. It gives itself a flag when it starts its life.
type Tower struct{}

// System starts a Tower.
func (Tower) System() TowerSystem { return TowerSystem{Level: 1} }

// TowerSystem runs a [Tower].
type TowerSystem struct {
	ect.System[Tower]
	Level int
	Luck  uint32
}

// OnInit spawns the flag.
func (s *TowerSystem) OnInit() { s.Entity().NewChild("Flag") }

// Walker walks by its Input.
type Walker struct{ Speed float64 }

// System starts a Walker.
func (Walker) System() WalkerSystem { return WalkerSystem{} }

// WalkerSystem runs a [Walker].
type WalkerSystem struct {
	ect.System[Walker]
	body     validation.Sibling[*builtin.TransformSystem]
	input    validation.Sibling[*builtin.InputSystem]
	commands validation.Service[command.Executor]
}

// OnUpdate walks and builds.
func (s *WalkerSystem) OnUpdate(dt float64) {
	s.body.Get().Position.X += float64(s.input.Get().Axis("left", "right") * s.Component().Speed * dt)
	if s.input.Get().Pressed("build") {
		s.commands.Get().Submit(Build{})
	}
}

// Desk is the local system that turns events into commands.
type Desk struct{}

// System starts a Desk.
func (Desk) System() DeskSystem { return DeskSystem{} }

// DeskSystem runs a [Desk].
type DeskSystem struct {
	ect.System[Desk]
	Refused []command.Refusal `ect:"-"`
	Noise   uint64

	commands validation.Service[command.Executor]
	history  validation.Service[command.History]
}

// OnStart subscribes.
func (s *DeskSystem) OnStart() {
	s.commands.Get().OnRefused(s, func(r command.Refusal) { s.Refused = append(s.Refused, r) })
}

// OnEvent submits. It also draws random numbers and spawns, as only this machine does.
func (s *DeskSystem) OnEvent(e *input.Event) {
	s.Noise = s.Rand().Uint64()
	s.Entity().NewChild("Spark").Destroy()
	switch {
	case e.Pressed(input.KeyB):
		s.commands.Get().Submit(Build{})
	case e.Pressed(input.KeyZ):
		s.history.Get().Undo()
	case e.Pressed(input.KeyY):
		s.history.Get().Redo()
	case e.Kind == input.Text:
		s.commands.Get().Submit(Say{e.Text})
	}
}

// Build spawns a tower for 30 gold.
type Build struct{}

// Validate asks for the gold.
func (Build) Validate(c *command.Context) error {
	if town(c).Gold.Get() < 30 {
		return errors.New("a tower costs 30 gold")
	}
	return nil
}

// Execute builds.
func (Build) Execute(c *command.Context) error {
	e, err := prefab.NewRef("tower.toml").Spawn(town(c).Entity())
	if tower, ok := ect.Lookup[*TowerSystem](e); ok {
		tower.Luck = c.Rand().Uint32()
		town(c).earn(-30)
	}
	return err
}

// Undo refunds.
func (Build) Undo(c *command.Context) error {
	town(c).earn(30)
	return nil
}

// Upgrade raises a tower's level.
type Upgrade struct{ Tower uuid.UUID }

// Validate asks for the tower.
func (u Upgrade) Validate(c *command.Context) error { return u.raise(c, 0) }

// Execute raises the level.
func (u Upgrade) Execute(c *command.Context) error { return u.raise(c, 1) }

// Undo lowers it.
func (u Upgrade) Undo(c *command.Context) error { return u.raise(c, -1) }

func (u Upgrade) raise(c *command.Context, by int) error {
	tower, err := command.Lookup[*TowerSystem](c, u.Tower)
	if err == nil {
		tower.Level += by
	}
	return err
}

// Sell destroys a tower, for 10 gold a level.
type Sell struct {
	Tower uuid.UUID
	price int `json:"-"`
}

// Execute sells.
func (s *Sell) Execute(c *command.Context) error {
	tower, err := command.Lookup[*TowerSystem](c, s.Tower)
	if err == nil {
		s.price = 10 * tower.Level
		town(c).earn(s.price)
		c.Destroy(tower.Entity())
	}
	return err
}

// Undo takes the gold back.
func (s *Sell) Undo(c *command.Context) error {
	town(c).earn(-s.price)
	return nil
}

// Say adds a line to what the town has heard.
type Say struct{ Text string }

// Execute adds it.
func (s Say) Execute(c *command.Context) error {
	town(c).Said = append(town(c).Said, fmt.Sprint(c.Sender(), ": ", s.Text))
	return nil
}

// Break panics, in Validate if it is Early, and otherwise after it has taken a gold piece and spawned.
type Break struct{ Early bool }

// Validate may panic.
func (b Break) Validate(*command.Context) error {
	if b.Early {
		panic("broken early")
	}
	return nil
}

// Execute panics.
func (Break) Execute(c *command.Context) error {
	town(c).earn(-1)
	town(c).Entity().NewChild("Rubble")
	panic("broken")
}
