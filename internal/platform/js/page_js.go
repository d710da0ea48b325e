package js

import (
	"fmt"
	"syscall/js"
)

func document() js.Value { return js.Global().Get("document") }

// inPage is false under Node.js.
func inPage() bool { return document().Truthy() }

// pageValue returns a field of the page's globalThis.trellis, and whether it is of a type.
func pageValue(name string, want js.Type) (js.Value, bool) {
	page := js.Global().Get("trellis")
	// With no such variable the name gives the canvas, by its id, which has none of these fields.
	if page.Type() != js.TypeObject {
		return js.Undefined(), false
	}
	return page.Get(name), page.Get(name).Type() == want
}

// tellPage calls a function of globalThis.trellis, and reports whether there is one.
func tellPage(name string, args ...any) bool {
	_, ok := pageValue(name, js.TypeFunction)
	if ok {
		try(js.Global().Get("trellis"), name, args...)
	}
	return ok
}

// Link returns the server to join, if any, and its token: those of the page's address, or else of globalThis.trellis.
// The player is asked before an address leads to another host than the page's own.
func Link() (join, token string, err error) {
	if !inPage() {
		return "", "", nil
	}
	l, err := parseLink(js.Global().Get("location").Get("href").String())
	if own, ok := pageValue("join", js.TypeString); ok && err == nil && (l.join == "" || l.join == own.String()) {
		if token, ok := pageValue("token", js.TypeString); ok && l.token == "" {
			l.token = token.String()
		}
		return own.String(), l.token, nil
	}
	if l.stranger != "" && !try(js.Global(), "confirm", "Join the game on "+l.stranger+"?").Truthy() {
		return "", "", fmt.Errorf("the game on %s was not joined; to play alone, take join out of the address", l.stranger)
	}
	return l.join, l.token, err
}

// Fail shows the error that ends the game: through the page's fail, or else over the page.
func Fail(err error) {
	if inPage() && !tellPage("fail", err.Error()) {
		note(err.Error())
	}
}

// note covers the page with a text.
func note(text string) js.Value {
	e := element("pre", "position:fixed;inset:0;margin:0;padding:2em;background:#111;color:#eee;font-size:16px;white-space:pre-wrap;overflow:auto")
	e.Set("role", "alert")
	e.Set("textContent", text)
	return e
}

// element adds an element to the page.
func element(tag, style string) js.Value {
	if !document().Get("body").Truthy() { // The script is all that the page has so far.
		document().Set("body", document().Call("createElement", "body"))
	}
	e := document().Call("createElement", tag)
	e.Get("style").Set("cssText", style)
	return document().Get("body").Call("appendChild", e)
}

// try calls a method that the browser may lack or refuse, and then returns undefined. A promise's refusal is dropped too.
func try(object js.Value, method string, args ...any) (result js.Value) {
	if !object.Truthy() || object.Get(method).Type() != js.TypeFunction {
		return js.Undefined()
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			if _, ok := thrown.(js.Error); !ok {
				panic(thrown)
			}
		}
	}()
	result = object.Call(method, args...)
	if result.InstanceOf(js.Global().Get("Promise")) {
		result.Call("catch", js.Global().Get("Boolean")) // any function that does nothing
	}
	return result
}

// listeners are the page's calls into Go, which must end before the program does.
type listeners struct{ removers []func() }

// on listens for an event. The handler runs while the game's goroutine waits, so they share state with no lock. It must not wait.
func (l *listeners) on(target js.Value, name string, handle func(e js.Value)) {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", name, f, map[string]any{"passive": false})
	l.removers = append(l.removers, func() {
		target.Call("removeEventListener", name, f)
		f.Release()
	})
}

func (l *listeners) removeAll() {
	for _, remove := range l.removers {
		remove()
	}
}

func prevent(e js.Value) {
	if e.Get("cancelable").Bool() {
		e.Call("preventDefault")
	}
}
