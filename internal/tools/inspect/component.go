package inspect

import (
	"errors"
	"slices"
	"strconv"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/scene/scenedit"
	"github.com/trellis/trellis/internal/scene/syntax"
)

// AddComponent gives an entity a component with its defaults, nested in the key's component if it names one.
// A second of a kind gets a label. One whose defaults are not valid becomes the [Draft].
func (ed *Editor) AddComponent(in Key, at Place, kind *engine.Kind) error {
	e, err := ed.beginEntityEdit(in.Entity)
	if err != nil {
		return err
	}
	k, part := in, &engine.Part{Kind: kind, Data: kind.NewData()}
	k.Component = kind.Name
	if in.Component != "" {
		enclosing := ed.System(in)
		if enclosing == nil {
			return errGone
		}
		k.Component, at = syntax.JoinNested(in.Component, kind.Name), ed.placeOfSystem(enclosing, at)
	} else {
		at = ed.nearestPlace(e, at, func(Place) bool { return e != ed.World.Root() })
	}
	for plain, n := k.Component, 2; ed.System(k) != nil; n++ {
		part.Label = strconv.Itoa(n)
		k.Component = syntax.WithLabel(plain, part.Label)
	}
	return ed.add(&Draft{Key: k, Part: part, in: in, at: at})
}

// add keeps a component as the draft unless it is valid.
func (ed *Editor) add(d *Draft) error {
	ed.draft, d.Fault = nil, d.Part.Kind.Check(d.Part.Data)
	if d.Fault != nil {
		ed.draft = d
		return nil //nolint:nilerr // The draft shows it.
	}
	label, at := "Add "+d.Key.Component, d.at
	if at.Live() {
		return ed.commit(&step{label: label + at.suffix(), redo: ed.addParts(d.in, []*engine.Part{d.Part}, []string{d.in.Component}), undo: ed.remove(d.Key)})
	}
	if ed.batch != nil { // Many entities get it.
		edit := &step{label: label + at.suffix()}
		return errors.Join(ed.assign(edit, at, d.Key.spelled(), d.written()), ed.commit(edit))
	}
	return ed.edit(label, at, func(doc *scenedit.Document) error {
		if fields := d.written(); len(fields) > 0 {
			return doc.Set(at.Path, d.Key.spelled(), fields)
		}
		return doc.AddComponent(at.Path, d.Key.spelled())
	})
}

// addParts returns an undo or redo function that adds components, each nested in the one that its key names.
func (ed *Editor) addParts(of Key, parts []*engine.Part, enclosing []string) func() error {
	return ed.onEntity(of.Entity, func(e engine.Entity) error {
		for i, part := range parts {
			if _, err := e.AddPart(ed.System(Key{Entity: of.Entity, Component: enclosing[i]}), part); err != nil {
				return err
			}
		}
		return nil
	})
}

func (ed *Editor) remove(k Key) func() error {
	return ed.onSystem(k, func(s *engine.System) error {
		s.Remove()
		return nil
	})
}

// RemoveComponent removes a component and those nested in it.
func (ed *Editor) RemoveComponent(k Key, at Place) error {
	s, err := ed.beginComponentEdit(k)
	if err != nil {
		return err
	}
	at = ed.placeOfSystem(s, at)
	if !at.Live() {
		return ed.edit("Remove "+k.Component, at, func(d *scenedit.Document) error { return d.RemoveComponent(at.Path, k.spelled()) })
	}
	var (
		parts     []*engine.Part
		enclosing []string
		restore   []func() error // what the instance has of its own
	)
	for queue := []*engine.System{s}; len(queue) > 0; queue = slices.AppendSeq(queue[1:], queue[0].Nested()) {
		parts, enclosing = append(parts, queue[0].Part()), append(enclosing, "")
		if outer := queue[0].Enclosing(); outer != nil {
			enclosing[len(enclosing)-1] = outer.Key()
		}
		restore = append(restore, ed.restorer(queue[0]))
	}
	undo := func() error {
		err := ed.addParts(k, parts, enclosing)()
		for i := 0; i < len(restore) && err == nil; i++ {
			err = restore[i]()
		}
		return err
	}
	return ed.commit(&step{label: "Remove " + k.Component + at.suffix(), redo: ed.remove(k), undo: undo})
}

// restorer returns an undo or redo function that gives a system the data, references and flag that it has now.
func (ed *Editor) restorer(s *engine.System) func() error {
	data, enabled := s.Data(), s.Enabled()
	var addresses [][]engine.Address
	for i, links := 0, s.Links(); i < len(links); i++ {
		addresses = append(addresses, nil)
		if links[i].Field().Kind.IsReference() {
			addresses[i] = addressesOf(&links[i])
		}
	}
	return ed.onSystem(KeyOf(s), func(s *engine.System) error {
		s.SetData(data)
		s.SetEnabled(enabled)
		for i, links := 0, s.Links(); i < len(links); i++ {
			if links[i].Field().Kind.IsReference() {
				links[i].SetAddresses(addresses[i]...)
			}
		}
		return nil
	})
}

// Enable sets the flag of a component, or of the entity if the key names none.
func (ed *Editor) Enable(k Key, at Place, on bool) error {
	e, err := ed.beginEntityEdit(k.Entity)
	if err != nil {
		return err
	}
	set := func(on bool) func() error {
		return ed.onEntity(k.Entity, func(e engine.Entity) error {
			if k.Component == "" {
				e.SetEnabled(on)
			}
			ed.System(k).SetEnabled(on)
			return nil
		})
	}
	name, key := e.Name(), syntax.KeyEnabled.Key()
	if s := ed.System(k); s != nil {
		name, key, at = k.Component, k.Field(key).spelled(), ed.placeOfSystem(s, at)
	} else {
		at = ed.nearestPlace(e, at, func(Place) bool { return e != ed.World.Root() })
	}
	edit := &step{label: "Disable " + name + at.suffix(), redo: set(on), undo: set(!on)}
	if on {
		edit.label = "Enable " + name + at.suffix()
	}
	switch {
	case at.Live():
	case on == ed.startsEnabled(ed.placeInPrefab(at), k): // No key needs to say so.
		err = revertKey(ed, edit, ed.Places(e)[:slices.Index(ed.Places(e), at)+1], key)
	default:
		err = writeKey(ed, edit, e, at, key, on)
	}
	if err != nil {
		return err
	}
	return ed.commit(edit)
}

// startsEnabled returns the flag that a prefab, if there is one, gives an entity or a component.
func (ed *Editor) startsEnabled(at Place, k Key) bool {
	if at.Live() {
		return true
	}
	e := ed.written(at)
	for i, part := range e.Parts {
		if syntax.PartKey(e.Parts, i) == k.Component {
			return !part.Disabled
		}
	}
	return k.Component != "" || !e.Disabled
}
