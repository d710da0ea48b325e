package builtin

import (
	"github.com/trellis/trellis/builtin/input"
	"github.com/trellis/trellis/builtin/render"
	"github.com/trellis/trellis/ect"
)

// Drawer is a system that draws. OnDraw is called in each frame while the system runs: layers bottom to top,
// and within a layer in tree order. Frames are apart from ticks, and a headless game has none,
// so OnDraw must leave the game's state alone.
type Drawer interface {
	ect.AnySystem
	OnDraw(c *render.Canvas)
}

// EventHandler is a system that sees raw input, before the tick's updates. An event goes through the layers top to
// bottom, and within a layer in reverse tree order, until a system sets its Handled. It skips paused layers.
// Resize, Focus and Blur reach every running system, whatever is handled or paused.
type EventHandler interface {
	ect.AnySystem
	OnEvent(e *input.Event)
}

// Foreground marks a [Drawer] or [EventHandler] that is in front of the rest of its layer, as a menu is: it is drawn in
// screen space above every z, and gets events first. One that is in no layer is in front of all layers.
// If it handles a press, the layers below hear neither the repeats nor the release, even if it has ended by then.
type Foreground interface {
	ect.AnySystem
	InForeground()
}

// Attacher is a system that hears when it joins the layer stack: when its layer is pushed, or when it starts in a
// layer that is on the stack. OnAttach comes right before OnStart.
type Attacher interface {
	ect.AnySystem
	OnAttach()
}

// Detacher is a system that hears when it leaves the layer stack: when its layer is popped or deleted, when it
// stops for any other cause, and at shutdown. OnDetach comes right after OnStop, once for each attach.
type Detacher interface {
	ect.AnySystem
	OnDetach()
}

// GUIDrawer is a system with a debug panel, shown above every layer while the system runs. OnGUI is called in each
// frame, and for each mouse event that the panels may want; only in the latter do widgets report a change.
type GUIDrawer interface {
	ect.AnySystem
	OnGUI(g *GUI)
}

// withLayerHooks declares the hooks above.
func withLayerHooks(d ect.Definition) ect.Definition {
	d = ect.Hook[Drawer](ect.Hook[EventHandler](ect.Hook[GUIDrawer](d)))
	return ect.HookStart(ect.HookStop(d, Detacher.OnDetach), Attacher.OnAttach)
}
