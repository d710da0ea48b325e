package main

import (
	"runtime"
	"strings"

	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/builtin/settings"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

const failureColor render.Color = 0xff8a7aff

// Lobby is the window in which a player hosts or joins, and waits for the night to begin. It is local.
type Lobby struct {
	Listen string `help:"the address at which it hosts"`
}

func (l Lobby) System() LobbySystem { return LobbySystem{Listen: l.Listen} }

type LobbySystem struct {
	ect.System[Lobby]
	Window  validation.Sibling[*ui.WindowSystem]
	Session validation.Service[netplay.Session]
	Profile validation.Service[*settings.File[Profile]]

	Setup, Room, HostButton scenerefs.Entity
	Status, Sign, Names     scenerefs.Ref[*ui.LabelSystem]
	Menu, Ending            scenerefs.Ref[*ui.WindowSystem] // those of a night online

	Listen string
}

// OnInit comes again each time that the game goes online or leaves, since that builds all local windows anew.
func (s *LobbySystem) OnInit() {
	online := s.World().Online()
	s.Setup.Get().SetEnabled(!online)
	s.Room.Get().SetEnabled(online)
	s.HostButton.Get().SetEnabled(runtime.GOOS != "js")
	s.Menu.Get().Entity().SetEnabled(online)
	s.Ending.Get().Entity().SetEnabled(online)
	s.Window.Get().CloseOnEscape, s.Window.Get().CloseOnBackdrop = !online, !online
	if s.Session.Get().Failure().Get().Cause != netplay.NoFailure {
		s.Window.Get().Show()
	}
}

func (s *LobbySystem) Host() { s.Session.Get().Host(s.Listen, s.Profile.Get().Get().Name) }

func (s *LobbySystem) Join() {
	p := s.Profile.Get().Get()
	s.Session.Get().Join(p.Address, p.Name)
}

func (s *LobbySystem) Leave() { s.Session.Get().Leave() }

func (s *LobbySystem) OnUpdate(float64) {
	if s.World().Online() {
		switch night, playing := ect.Find[*NightSystem](s.World().Root(), "@night"); {
		case !playing:
			s.Window.Get().Show()
		case !night.Over:
			s.Window.Get().Close()
			s.Ending.Get().Close() // Another player has begun the next.
		}
	}
	if s.Window.Get().IsShown() {
		s.describe(s.Session.Get())
	}
}

func (s *LobbySystem) describe(session netplay.Session) {
	status := s.Status.Get()
	status.Message, status.Color = "lobby."+session.Status().Get().String(), status.Component().Color
	if cause := session.Failure().Get().Cause; cause != netplay.NoFailure {
		status.Message, status.Color = "lobby."+cause.String(), failureColor
	}
	room := session.Room()
	s.Sign.Get().Entity().SetEnabled(room.Name != "")
	s.Sign.Get().Message = "rooms.public"
	if room.Code != "" {
		s.Sign.Get().Message = "rooms.private"
	}
	s.Sign.Get().SetArg("Name", room.Name)
	s.Sign.Get().SetArg("Code", room.Code)
	var names []string
	for _, p := range session.Players() {
		names = append(names, session.Name(p))
	}
	s.Names.Get().Text = strings.Join(names, "\n")
}
