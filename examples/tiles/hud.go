package main

import (
	"fmt"
	"strings"

	"github.com/trellis/trellis/actions/command"
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// noticeSeconds is how long the reason for a refusal stays.
const noticeSeconds = 2.5

// HUD keeps up the widgets that a Binding cannot.
type HUD struct{}

func (HUD) System() HUDSystem { return HUDSystem{} }

type HUDSystem struct {
	ect.System[HUD]
	Hand     validation.Sibling[*HandSystem]
	Miner    validation.Ancestor[*MinerSystem]
	Cave     validation.Ancestor[*CaveSystem]
	Commands validation.Service[command.Executor]
	History  validation.Service[command.History]
	Session  validation.Service[netplay.Session]

	Scroll, Bomb, Undo, Redo scenerefs.Ref[*ui.ButtonSystem]
	Notice                   scenerefs.Ref[*ui.LabelSystem]

	showing float64 // seconds for which a refusal stays
}

func (s *HUDSystem) OnStart() {
	s.Commands.Get().OnRefused(s, func(r command.Refusal) { s.refuse(r.Reason) })
	s.Miner.Get().Balked.Subscribe(s, s.refuse)
	s.Session.Get().Status().Subscribe(s, func(status netplay.Status) { // No tick runs while the server is away.
		s.Notice.Get().Text, s.showing = sentence(status.String()), noticeSeconds
	})
}

func (s *HUDSystem) refuse(reason string) {
	s.Notice.Get().Text, s.showing = sentence(reason), noticeSeconds
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func (s *HUDSystem) OnUpdate(dt float64) {
	holding, history := s.Hand.Get().Holding.Get(), s.History.Get()
	s.Scroll.Get().Selected, s.Bomb.Get().Selected = holding == Scroll, holding == Bomb
	s.Undo.Get().Locked, s.Redo.Get().Locked = !history.CanUndo().Get(), !history.CanRedo().Get()
	s.showing = max(s.showing-dt, 0)
	if s.showing == 0 {
		s.Notice.Get().Text = s.progress()
	}
}

func (s *HUDSystem) progress() string {
	switch left := s.Cave.Get().Gems.Get(); left {
	case 0:
		return fmt.Sprintf("Every gem is found, %d of them by you!", s.Miner.Get().Inventory.Get().Count(Gem))
	case 1:
		return "One gem to go"
	default:
		return fmt.Sprintf("%d gems to go", left)
	}
}
