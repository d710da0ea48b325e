package ui

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trellis/trellis/actions"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/validation"
)

// Controller gives a window a typed input and a typed result. Embed it in a system on the window's entity. Use
// struct{} for one that it does not have. A window has one at most.
//
//	type ConfirmSystem struct {
//		ect.System[Confirm]
//		ui.Controller[string, bool]
//	}
//
// If In and Out are plain data, a saved game keeps an open window's input and who waits for its result.
type Controller[In, Out any] struct {
	// Finished is executed with the result of each showing that had one, after the window's Closed.
	Finished actions.Action[Out]

	controlledWindow validation.Sibling[*WindowSystem]
	answers          actions.Action[answer[Out]]
	unheardAnswers   []answer[Out] // for askers that were not running
	currentRequest   request[In, Out]
	nextRequest      request[In, Out]
}

// request is one call of Show or Ask.
type request[In, Out any] struct {
	Input    In
	Asker    asker
	Result   Out
	Finished bool
}

// asker names a system in a way that a saved game can keep.
type asker struct {
	Entity    ect.Entity
	Component string
	Index     int // among the entity's components of that name
}

func askerOf(s ect.AnySystem) asker {
	who := asker{Entity: s.Entity(), Component: ect.NameOf(s)}
	for system := range who.Entity.Systems() {
		if system == s {
			break
		}
		if ect.NameOf(system) == who.Component {
			who.Index++
		}
	}
	return who
}

// isStopped reports whether the system is still there, and does not run.
func (a asker) isStopped() bool {
	for system := range a.Entity.Systems() {
		if askerOf(system) == a {
			return a.Entity.Alive() && !ect.IsRunning(system)
		}
	}
	return false
}

type answer[Out any] struct {
	To       asker
	Result   Out
	Finished bool
}

// Window returns the window that c controls.
func (c *Controller[In, Out]) Window() *WindowSystem { return c.controlledWindow.Get() }

// Input returns what the window was shown with, from Show until OnViewClose.
func (c *Controller[In, Out]) Input() In { return c.currentRequest.Input }

// Show shows the window with an input. Like [WindowSystem.Show], it does nothing and returns false if the window is shown.
func (c *Controller[In, Out]) Show(input In) bool { return c.show(request[In, Out]{Input: input}) }

// Ask is Show on behalf of a system, which gets the result through the handler that it gave to [Controller.Await].
func (c *Controller[In, Out]) Ask(from ect.AnySystem, input In) bool {
	return c.show(request[In, Out]{Input: input, Asker: askerOf(from)})
}

func (c *Controller[In, Out]) show(r request[In, Out]) bool {
	if c.Window().IsShown() {
		return false
	}
	c.nextRequest = r
	if c.Window().show() {
		return true
	}
	c.nextRequest = request[In, Out]{}
	return false
}

// Await has handler called once for each Ask of owner's that returned true, after the window has closed. finished is false
// if it closed without a result, as by Escape. This is a subscription, so call it in OnStart. An owner that is not running
// when the window closes, such as one with [WhileFocused], gets the answer when it has started again.
func (c *Controller[In, Out]) Await(owner ect.AnySystem, handler func(result Out, finished bool)) actions.Subscription {
	who := askerOf(owner)
	mine := func(a answer[Out]) bool { return a.To == who }
	if slices.ContainsFunc(c.unheardAnswers, mine) {
		ect.AfterPass(owner, func() {
			unheard := c.unheardAnswers
			c.unheardAnswers = nil
			for _, a := range unheard {
				c.reply(a)
			}
		})
	}
	return c.answers.Subscribe(owner, func(a answer[Out]) {
		if mine(a) {
			handler(a.Result, a.Finished)
		}
	})
}

func (c *Controller[In, Out]) reply(a answer[Out]) {
	c.unheardAnswers = slices.DeleteFunc(c.unheardAnswers, func(old answer[Out]) bool { return !old.To.Entity.Alive() })
	if a.To.isStopped() {
		c.unheardAnswers = append(c.unheardAnswers, a)
	} else {
		c.answers.Execute(a)
	}
}

// Finish closes the window with a result. It does nothing unless the window is up and not already on its way out.
func (c *Controller[In, Out]) Finish(result Out) {
	w := c.Window()
	if w.State == StateHidden || w.isClosing() {
		return
	}
	if w.Close() {
		c.currentRequest.Result, c.currentRequest.Finished = result, true
	}
}

// controller is a system that embeds a [Controller].
type controller interface {
	ect.AnySystem
	controllerMethods
}

var _ controllerMethods = (*Controller[struct{}, struct{}])(nil)

// controllerMethods is what a window asks of its [Controller], whatever the types.
type controllerMethods interface {
	inputType() reflect.Type
	// begin makes the next request the current one.
	begin()
	// end closes the current request, and returns the function that answers it.
	end() func()
	// cancelNext answers the next request, which will not be shown.
	cancelNext()
	// repeat makes the current input the next.
	repeat()
}

func (*Controller[In, Out]) inputType() reflect.Type { return reflect.TypeFor[In]() }

func (c *Controller[In, Out]) begin() {
	c.currentRequest, c.nextRequest = c.nextRequest, request[In, Out]{}
}

func (c *Controller[In, Out]) end() func() {
	r := c.currentRequest
	return func() {
		if r.Finished {
			c.Finished.Execute(r.Result)
		}
		c.reply(answer[Out]{r.Asker, r.Result, r.Finished})
	}
}

func (c *Controller[In, Out]) cancelNext() {
	to := c.nextRequest.Asker
	c.nextRequest = request[In, Out]{}
	c.reply(answer[Out]{To: to})
}

func (c *Controller[In, Out]) repeat() {
	c.nextRequest = request[In, Out]{Input: c.currentRequest.Input}
}

func needsInput(c controller) error {
	in := c.inputType()
	if in == reflect.TypeFor[struct{}]() {
		return nil
	}
	name := strings.TrimSuffix(reflect.TypeOf(c).Elem().Name(), "System")
	return fmt.Errorf("the window's controller, %s, must be shown with a %s", name, in)
}

// controller returns the window's controller, or nil.
func (s *WindowSystem) controller() controller {
	c, _ := ect.Lookup[controller](s.Entity())
	return c
}

func (s *WindowSystem) withController(f func(controller)) {
	if c := s.controller(); c != nil {
		f(c)
	}
}

// checkStart refuses a window that would show at the start without the input that its controller takes.
func (s *WindowSystem) checkStart() error {
	if c := s.controller(); c != nil && s.Component().System().due {
		if err := needsInput(c); err != nil {
			return fmt.Errorf("%w, so the window cannot show at the start; set show_at_start = false, and call the controller's Show", err)
		}
	}
	return nil
}

func (s *WindowSystem) checkControllers() error {
	first := s.controller()
	for system := range s.Entity().Systems() {
		if c, ok := system.(controller); ok && c != first {
			return fmt.Errorf("a view belongs to one controller, but %s and %s both embed ui.Controller; give each a window of its own",
				ect.NameOf(first), ect.NameOf(c))
		}
	}
	return nil
}
