package main

import (
	"slices"

	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/ect/prefab"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/ui"
	"github.com/trellis/trellis/validation"
)

// Slot shows one relic of a list of the Satchel's, or a free hand.
type Slot struct{}

func (Slot) System() SlotSystem { return SlotSystem{} }

type SlotSystem struct {
	ect.System[Slot]
	Satchel scenerefs.Ref[*SatchelSystem]
	Icon    scenerefs.Ref[*ui.ImageSystem]
	Name    scenerefs.Ref[*ui.LabelSystem]
	Tooltip validation.Sibling[*ui.TooltipSystem]

	index int
	relic prefab.Data[Relic] // zero if there is none, or it is locked
}

func (s *SlotSystem) OnItem(index int, item prefab.Data[Relic]) {
	icon, name, tooltip, profile := s.Icon.Get(), s.Name.Get(), s.Tooltip.Get(), s.Satchel.Get().Profile.Get().Get()
	s.index, s.relic = index, prefab.Data[Relic]{}
	icon.Tint, name.Message, name.Color, tooltip.Message = render.Transparent, "satchel.empty", 0x8880b0ff, ""
	if item.IsZero() {
		return
	}
	relic := item.Get()
	icon.Frame, name.Message = relic.Icon, relic.Name
	if profile.Slain < relic.Price {
		icon.Tint, tooltip.Message = render.Black, "satchel.locked"
		tooltip.SetCount(relic.Price - profile.Slain)
		return
	}
	s.relic, icon.Tint, name.Color, tooltip.Message = item, render.White, 0xfff6e4ff, relic.Note
	if slices.Contains(profile.Hands[:], item.String()) {
		name.Color = 0xffd447ff
	}
}

func (s *SlotSystem) OnDrag() (prefab.Data[Relic], bool) { return s.relic, !s.relic.IsZero() }
func (s *SlotSystem) OnDrop(relic prefab.Data[Relic])    { s.Satchel.Get().Put(s.index, relic.String()) }

// Toggle takes the relic up, or lays it down.
func (s *SlotSystem) Toggle() {
	if !s.relic.IsZero() {
		s.Satchel.Get().Toggle(s.relic.String())
	}
}
