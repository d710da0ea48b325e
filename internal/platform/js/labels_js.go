package js

import (
	"maps"
	"syscall/js"

	"github.com/trellis/trellis/builtin/input"
)

// askForLayout reads the keyboard's layout, in a browser that tells it. The others show it only key by key, as each is pressed.
func (w *window) askForLayout() {
	w.labels = map[input.Key]string{}
	keyboard := js.Global().Get("navigator").Get("keyboard")
	if !keyboard.Truthy() || !keyboard.Get("getLayoutMap").Truthy() {
		return
	}
	var answered js.Func
	answered = js.FuncOf(func(_ js.Value, args []js.Value) any {
		defer answered.Release()
		if !args[0].Get("entries").Truthy() { // It has refused, as in a frame.
			return nil
		}
		pairs := js.Global().Get("Array").Call("from", args[0].Call("entries"))
		for i := range pairs.Length() {
			w.labels[stroke{code: pairs.Index(i).Index(0).String()}.key()] = pairs.Index(i).Index(1).String()
		}
		return nil
	})
	keyboard.Call("getLayoutMap").Call("then", answered, answered)
}

// Labels implements [platform.Labeler].
func (w *window) Labels() map[input.Key]string { return maps.Clone(w.labels) }
