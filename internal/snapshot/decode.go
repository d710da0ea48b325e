package snapshot

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/names"
)

// decoder turns a record into an image for one game, which may be a later version of the one that wrote it.
type decoder struct {
	world   *engine.World
	values  *values
	origins *origins
	record  worldRecord
	image   *engine.Image
	data    map[dataUse]*component
	notes   []string // what the player loses, to be logged if the image is restored
}

// dataUse is a record of data together with the part that supplies the fields that it lacks.
type dataUse struct {
	index int
	part  *engine.Part
}

func (d *decoder) decode(body []byte) error {
	if outerRecords(body) > len(body)/leastRecord {
		return damaged("its records are empty")
	}
	if err := json.Unmarshal(body, &d.record); err != nil {
		return damaged("%v", err)
	}
	r := &d.record
	d.image = &engine.Image{Tick: r.Tick, Counter: r.Counter, LocalCounter: r.LocalCounter, Kept: map[string][]byte{engine.CommandKeeper: r.Kept}}
	maps.Copy(d.image.Kept, r.KeptBy)
	if d.image.Random.UnmarshalBinary(r.Random) != nil || len(r.Entities) == 0 {
		return damaged("it holds no world")
	}
	d.image.Entities = make([]engine.EntityImage, len(r.Entities))
	for i := range r.Entities {
		if e := &r.Entities[i]; i > 0 && (e.Parent < 0 || e.Parent >= i) {
			return damaged("the entity %q comes before its parent", e.Name)
		}
		if err := d.entity(&r.Entities[i], &d.image.Entities[i]); err != nil {
			return fmt.Errorf("%s: %w", d.path(i), err)
		}
	}
	for _, l := range r.Locals {
		if err := d.local(l); err != nil {
			return err
		}
	}
	for _, c := range r.Connections {
		if err := d.connection(c); err != nil {
			return err
		}
	}
	return nil
}

// leastRecord is fewer bytes than the records that [outerRecords] counts can have on average. In memory each takes
// some hundred, so "[{},{},...]" would turn a body within the limit into many gigabytes.
const leastRecord = 10

// outerRecords counts the objects in the body's lists, which are entities and the like, and in their lists, which are systems.
func outerRecords(body []byte) (count int) {
	var open []byte
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '"':
			for i++; i < len(body) && body[i] != '"'; i++ {
				if body[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			if c == '{' && (string(open) == "{[" || string(open) == "{[{[") {
				count++
			}
			open = append(open, c)
		case (c == '}' || c == ']') && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	return count
}

func (d *decoder) path(index int) (path string) {
	for ; index > 0; index = d.record.Entities[index].Parent {
		path = "/" + d.record.Entities[index].Name + path
	}
	return "/" + path[min(len(path), 1):]
}

func (d *decoder) entity(r *entityRecord, e *engine.EntityImage) error {
	*e = engine.EntityImage{
		Parent: r.Parent, Name: r.Name, Number: r.Number, ID: r.ID, Disabled: r.Disabled, Paused: r.Paused, HidesChildren: r.Hides,
		Generated: r.Generated, Alias: r.Alias, AliasRank: r.AliasRank, Groups: r.Groups, Homes: r.Homes, Systems: make([]engine.SystemImage, len(r.Systems)),
	}
	if plan, index, err := d.origins.find(r.Origin); err == nil {
		e.Origin = &plan.Entities[index]
	}
	for i := range r.Systems {
		record, s := &r.Systems[i], &e.Systems[i]
		kind, err := d.kind(record.Data)
		if err != nil {
			return err
		}
		if record.In < 0 || record.In > i {
			return damaged("its %s is nested in nothing before it", kind.Name)
		}
		*s = engine.SystemImage{
			Kind: kind, Label: record.Label, Parent: record.In - 1, Disabled: record.Disabled,
			Initialized: record.Initialized, Started: record.Started, Failed: record.Failed, Objection: record.Objection,
		}
		if !record.Added {
			s.Origin = originPart(e, s)
		}
		c, err := d.component(kind, dataUse{record.Data, s.Origin})
		if err != nil {
			return err
		}
		s.Data = c.data
		s.State, err = d.values.state(c, record.State)
		if err != nil {
			return err
		}
		s.Refs, err = references(kind, record.Refs)
		if err != nil {
			return err
		}
	}
	return nil
}

// originPart finds the part of e's origin that s was built from.
func originPart(e *engine.EntityImage, s *engine.SystemImage) *engine.Part {
	for i := 0; e.Origin != nil && i < len(e.Origin.Parts); i++ {
		part := &e.Origin.Parts[i]
		if part.Kind == s.Kind && part.Label == s.Label && (part.Parent < 0) == (s.Parent < 0) &&
			(s.Parent < 0 || e.Systems[s.Parent].Origin == &e.Origin.Parts[part.Parent]) {
			return part
		}
	}
	return nil
}

func (d *decoder) kind(data int) (*engine.Kind, error) {
	if data < 0 || data >= len(d.record.Data) {
		return nil, damaged("a component has no data")
	}
	name := d.record.Data[data].Component
	kind, ok := d.world.Catalog().Named(name)
	if !ok {
		return nil, fmt.Errorf("the game defines no component %q; if it was renamed, define it with Was(%[1]q)", name)
	}
	return kind, nil
}

func (d *decoder) component(kind *engine.Kind, use dataUse) (*component, error) {
	if c := d.data[use]; c != nil {
		return c, nil
	}
	c, err := d.values.component(kind, use.part, d.record.Data[use.index].Values)
	d.data[use] = c
	return c, err
}

func references(kind *engine.Kind, records map[string][]refRecord) ([][]engine.RefImage, error) {
	if len(records) == 0 {
		return nil, nil
	}
	refs := make([][]engine.RefImage, len(kind.Links))
	for i := range kind.Links {
		link := &kind.Links[i]
		var saved []refRecord
		for _, key := range append([]string{link.Key}, link.Was...) {
			for written, list := range records {
				if saved == nil && names.Fold(written) == names.Fold(key) {
					saved = list
				}
			}
		}
		if saved == nil || !link.Kind.IsReference() {
			continue
		}
		if link.Kind != engine.ListRef && len(saved) > 1 {
			return nil, fmt.Errorf("%s.%s was saved as a list of references, and is now one; give the field another name", kind.Name, link.Key)
		}
		refs[i] = make([]engine.RefImage, len(saved))
		for j, r := range saved {
			address, err := r.Address.address()
			if err != nil {
				return nil, damaged("%s.%s: %v", kind.Name, link.Key, err)
			}
			refs[i][j] = engine.RefImage{Address: address, Entity: r.Entity, Lost: r.Lost}
		}
	}
	return refs, nil
}

func (d *decoder) local(r localRecord) error {
	if r.Parent < 0 || r.Parent >= len(d.record.Entities) {
		return damaged("a local subtree has no place")
	}
	plan, index, err := d.origins.find(r.Origin)
	if errors.Is(err, errGone) {
		d.notes = append(d.notes, fmt.Sprintf("a local subtree under %s is not built again: %v", d.path(r.Parent), err))
		return nil
	}
	if err != nil {
		return fmt.Errorf("a local subtree under %s cannot be built again:\n%w", d.path(r.Parent), err)
	}
	parts := plan.Entities[index].Parts
	l := engine.LocalImage{Parent: r.Parent, Place: r.Place, ID: r.ID, Plan: plan, Index: index, Data: make([]any, len(parts))}
	for _, own := range r.Data {
		kind, err := d.kind(own.Data)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(parts, func(p engine.Part) bool { return p.Kind == kind && p.Label == own.Label }); i >= 0 {
			c, err := d.component(kind, dataUse{own.Data, &parts[i]})
			if err != nil {
				return err
			}
			l.Data[i] = c.data
		}
	}
	d.image.Locals = append(d.image.Locals, l)
	return nil
}

func (d *decoder) connection(r connectionRecord) error {
	var ends [2]engine.Endpoint
	var kinds [2]*engine.Kind
	for i, end := range []endRecord{r.From, r.To} {
		if end.Entity < 0 || end.Entity >= len(d.image.Entities) || end.System < 0 || end.System >= len(d.image.Entities[end.Entity].Systems) {
			return damaged("a connection ends nowhere")
		}
		e := &d.image.Entities[end.Entity]
		ends[i], kinds[i] = engine.Endpoint{Entity: e.ID, Key: systemKey(e.Systems, end.System)}, e.Systems[end.System].Kind
	}
	w, err := d.wiring(kinds[0], kinds[1], r)
	if err != nil {
		return fmt.Errorf("the connection from %s to %s: %w", d.path(r.From.Entity), d.path(r.To.Entity), err)
	}
	d.image.Connections = append(d.image.Connections, engine.ConnectionImage{From: ends[0], To: ends[1], Wiring: w, Order: r.Order})
	return nil
}

func (d *decoder) wiring(from, to *engine.Kind, r connectionRecord) (w *engine.Wiring, err error) {
	w = &engine.Wiring{From: from, To: to}
	w.Action = slices.IndexFunc(from.Actions, func(a engine.ActionField) bool { return a.AnswersTo(r.Action) })
	if w.Action < 0 {
		return nil, fmt.Errorf("%s has no action %q; if it was renamed, tag it `ect:\"was=%s\"`", from.Name, r.Action, r.Action)
	}
	w.Method, err = to.FindMethod(r.Method)
	if err != nil {
		return nil, err
	}
	if r.Arg != nil && w.Parameter() != nil {
		w.Arg = reflect.New(w.Parameter()).Elem()
		if err := d.values.read(r.Arg, w.Arg, "arg"); err != nil {
			return nil, err
		}
	}
	return w, w.Check()
}
