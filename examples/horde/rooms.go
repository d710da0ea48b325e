package main

import (
	"fmt"
	"slices"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// refreshSeconds is how often the list of rooms is asked for while it shows.
const refreshSeconds = 3

// Rooms is the window in which a player picks a room of the server whose address the Lobby has. It is local.
type Rooms struct{}

func (Rooms) System() RoomsSystem { return RoomsSystem{} }

type RoomsSystem struct {
	ect.System[Rooms]
	Window  validation.Sibling[*ui.WindowSystem]
	Session validation.Service[netplay.Session]
	Profile validation.Service[*settings.File[Profile]]

	Name, Code scenerefs.Ref[*ui.TextFieldSystem]
	Status     scenerefs.Ref[*ui.LabelSystem]

	Open actions.List[netplay.Room]
	wait float64 // seconds until it asks again
}

func (s *RoomsSystem) OnUpdate(dt float64) {
	session, status := s.Session.Get(), s.Status.Get()
	if !s.Window.Get().IsShown() {
		s.wait, status.Message = 0, "rooms.asking"
		return
	}
	open, asking := session.Rooms()
	switch cause := session.Failure().Get().Cause; {
	case asking:
		return
	case s.wait <= 0:
		session.ListRooms(s.Profile.Get().Get().Address)
		s.wait = refreshSeconds
		return
	case cause != netplay.NoFailure:
		status.Message = "lobby." + cause.String()
	case len(open) == 0:
		status.Message = "rooms.none"
	default:
		status.Message = "rooms.some"
	}
	s.wait -= dt
	s.show(open)
}

func (s *RoomsSystem) show(open []netplay.Room) {
	var shown []netplay.Room
	for _, room := range s.Open.All() {
		shown = append(shown, room)
	}
	if !slices.Equal(shown, open) {
		s.Open.Replace(0, len(shown), open...)
	}
}

func (s *RoomsSystem) typed() netplay.Room {
	return netplay.Room{Name: s.Name.Get().Text, Code: s.Code.Get().Text}
}

func (s *RoomsSystem) Make()    { s.enter(s.Session.Get().MakeRoom, s.typed()) }
func (s *RoomsSystem) Join()    { s.enter(s.Session.Get().JoinRoom, s.typed()) }
func (s *RoomsSystem) JoinAny() { s.enter(s.Session.Get().JoinRoom, netplay.Room{}) }

// enter leaves it to the Lobby, behind this window, to show how that goes.
func (s *RoomsSystem) enter(by func(address string, room netplay.Room, name string), room netplay.Room) {
	p := s.Profile.Get().Get()
	by(p.Address, room, p.Name)
	s.Window.Get().Close()
}

// RoomRow is the button of one open room.
type RoomRow struct{}

func (RoomRow) System() RoomRowSystem { return RoomRowSystem{} }

type RoomRowSystem struct {
	ect.System[RoomRow]
	Button validation.Sibling[*ui.ButtonSystem]
	Rooms  scenerefs.Ref[*RoomsSystem]

	name string
}

func (s *RoomRowSystem) OnItem(_ int, room netplay.Room) {
	s.name, s.Button.Get().Text = room.Name, fmt.Sprintf("%.24s  ·  %d/%d", room.Name, room.Players, room.Seats)
}

func (s *RoomRowSystem) Join() {
	rooms := s.Rooms.Get()
	rooms.enter(rooms.Session.Get().JoinRoom, netplay.Room{Name: s.name})
}
