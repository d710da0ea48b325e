package prefab

import (
	"errors"
	"time"

	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/snapshot"
)

// SaveGame writes the whole game, except its local subtrees, into a slot. A slot's name is any text. Slots are files in
// app.Config.SaveDir, by default within the user's config folder, and a save that fails leaves the slot as it was.
//
// Asked for during a tick, it happens at the tick's end. done is then called with the outcome, unless the system that asked is
// gone. Without done, an error is logged.
//
// A client that predicts saves the next confirmed tick. A shared system's done is then told of no error, and any is logged.
func SaveGame(w *ect.World, slot string, done func(error)) {
	world := (*engine.World)(w)
	caller := world.Current()
	save := func() (tell func()) {
		slots, err := slotsOf(world)
		if err == nil {
			err = slots.Save(world, slot)
		}
		return func() { tellOfSave(world, caller, done, err) }
	}
	if !world.Predicts() {
		world.AtTickEnd(func() { save()() })
		return
	}
	if world.Simulating() { // The file is not written yet, and this tick cannot wait for it.
		shared := done
		world.AtTickEnd(func() { tellOfSave(world, caller, shared, nil) })
		done = nil
	}
	entity := caller.Entity()
	world.AtConfirmedTick(func() func() {
		tell := save()
		return func() {
			if done == nil || caller.Entity() == entity { // Its place may be another's by now.
				tell()
			}
		}
	})
}

func tellOfSave(world *engine.World, caller *engine.System, done func(error), err error) {
	switch {
	case done != nil && caller == nil:
		done(err)
	case done != nil && caller.Alive():
		caller.Call(func() { done(err) })
	case err != nil:
		world.Log(err.Error())
	}
}

// LoadGame puts the game in a slot in place of all that is in the world. The slot is read and checked at once, and after an error
// nothing changes; for an empty slot, the error is [io/fs.ErrNotExist]. Asked for during a tick, the change happens at the tick's end.
//
// Every entity and system is then a new one, so handles from before are dead. Systems get their saved state and OnStart, but not OnInit.
func LoadGame(w *ect.World, slot string) error {
	world := (*engine.World)(w)
	slots, err := slotsOf(world)
	if err != nil {
		return err
	}
	saved, err := slots.Load(world, slot)
	if saved == nil || world.Predicts() { // The server sends the game that it has loaded.
		return err
	}
	if !world.Busy() {
		return saved.Restore()
	}
	world.AtTickEnd(func() {
		if err := saved.Restore(); err != nil {
			world.Log(err.Error())
		}
	})
	return nil
}

// SavedGame is a slot that holds a game.
type SavedGame struct {
	Slot string
	Time time.Time // when it was written
}

// SavedGames lists the slots that hold a game, the newest first.
func SavedGames(w *ect.World) ([]SavedGame, error) {
	slots, err := slotsOf((*engine.World)(w))
	if err != nil {
		return nil, err
	}
	listed, err := slots.List((*engine.World)(w))
	var games []SavedGame
	for _, game := range listed {
		games = append(games, SavedGame(game))
	}
	return games, err
}

// DeleteGame empties a slot at once. It does nothing for one that is empty.
func DeleteGame(w *ect.World, slot string) error {
	slots, err := slotsOf((*engine.World)(w))
	if err != nil {
		return err
	}
	world := (*engine.World)(w)
	if !world.Predicts() || !world.Simulating() {
		return slots.Delete(world, slot)
	}
	world.WhenConfirmed(func() { tellOfSave(world, nil, nil, slots.Delete(world, slot)) })
	return nil
}

func slotsOf(w *engine.World) (*snapshot.Slots, error) {
	slots, ok := engine.ServiceOf[*snapshot.Slots](w)
	if !ok {
		return nil, errors.New("this world keeps no saved games; one from app.Main or apptest.Start does")
	}
	return slots, nil
}
