package ui

import (
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/scenerefs"
	"github.com/trellis/trellis/validation"
)

// Tab has the [Button] beside it show a page, and hide the pages of the tabs on its entity's siblings. At the start, the
// first tab whose page is enabled is the chosen one.
type Tab struct{}

// System returns the state in which a Tab starts.
func (Tab) System() TabSystem { return TabSystem{} }

// TabSystem runs a [Tab].
type TabSystem struct {
	ect.System[Tab]
	Page scenerefs.Entity `help:"the entity that it shows"`

	button validation.Sibling[*ButtonSystem]
}

// OnInit leaves one tab chosen.
func (s *TabSystem) OnInit() {
	ect.AfterPass(s, func() {
		tabs := s.group()
		for _, tab := range tabs {
			if tab.Page.Get().Enabled() {
				tab.Select()
				return
			}
		}
		if len(tabs) > 0 {
			tabs[0].Select()
		}
	})
}

// OnStart listens to the button.
func (s *TabSystem) OnStart() { s.button.Get().Clicked.Subscribe(s, func(struct{}) { s.Select() }) }

// Select makes this the chosen tab.
func (s *TabSystem) Select() {
	for _, tab := range s.group() {
		tab.button.Get().Selected = tab == s
		tab.Page.Get().SetEnabled(tab.Page.Get() == s.Page.Get())
	}
}

func (s *TabSystem) group() []*TabSystem {
	var tabs []*TabSystem
	for e := range s.Entity().Parent().Children() {
		if tab, ok := ect.Lookup[*TabSystem](e); ok && ect.IsCallable(tab) {
			tabs = append(tabs, tab)
		}
	}
	return tabs
}
