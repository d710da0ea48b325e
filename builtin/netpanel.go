package builtin

import (
	"github.com/trellis/trellis/actions/netplay"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// NetPanel is a debug panel that shows how this machine stands with the server: the round trip, how far it predicts, and its rollbacks.
// Online it shows only on a local entity.
type NetPanel struct{}

// System returns the state in which a NetPanel starts.
func (NetPanel) System() NetPanelSystem { return NetPanelSystem{} }

// NetPanelSystem shows a [NetPanel].
type NetPanelSystem struct {
	ect.System[NetPanel]

	session validation.Service[netplay.Session]
}

// OnGUI fills the panel.
func (s *NetPanelSystem) OnGUI(g *GUI) {
	session, w := s.session.Get(), s.World()
	count, ticks := session.Rollbacks()
	g.Panel("Network")
	g.Text("status: %s", session.Status().Get())
	g.Text("round trip: %d ms", session.RoundTrip().Milliseconds())
	g.Text("ticks ahead: %d", w.Tick()-w.ConfirmedTick())
	g.Text("rollbacks: %d, last of %d", count, ticks)
}
