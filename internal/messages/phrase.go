package messages

import (
	"maps"

	"github.com/trellis/trellis/ect"
)

// Phrase is the arguments of a widget's message, which are state, and its latest translation, which is not.
type Phrase struct {
	Args map[string]string

	said said `ect:"-"`
}

type said struct {
	translator *Translator
	version    int
	id, text   string
	args       map[string]string
}

// Set sets an argument.
func (p *Phrase) Set(name, value string) {
	if p.Args == nil {
		p.Args = map[string]string{}
	}
	p.Args[name] = value
}

// Of returns a phrase with a component's arguments, which may be nil.
func Of[M ~map[string]A, A ~string](args *M) (p Phrase) {
	if args != nil {
		for name, value := range *args {
			p.Set(name, string(value))
		}
	}
	return p
}

// Say returns a message in the player's language, or with no message the plain text. It translates only when something has changed.
func (p *Phrase) Say(w *ect.World, id, plain string) string { return p.SayEscaped(w, id, plain, nil) }

// SayEscaped is Say with each argument passed through a function, unless that is nil.
func (p *Phrase) SayEscaped(w *ect.World, id, plain string, escape func(string) string) string {
	if id == "" {
		return plain
	}
	t := p.said.translator
	if t == nil {
		t, _ = ect.Service[*Translator](w)
	}
	if t == nil {
		return id
	}
	t.refresh()
	if p.said.version != t.version || p.said.id != id || !maps.Equal(p.said.args, p.Args) {
		args := maps.Clone(p.Args)
		for name, value := range args {
			if escape != nil {
				args[name] = escape(value)
			}
		}
		p.said = said{t, t.version, id, t.Text(id, args), maps.Clone(p.Args)}
	}
	return p.said.text
}
