package snapshot

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/codec"
	"github.com/trellis/trellis/internal/engine"
	"github.com/trellis/trellis/internal/toml/tomldoc"
)

type encoder struct {
	state, values codec.Encoder // of systems; of components' data and connections' args
	record        worldRecord
	data          map[dataKey]int // indexes of record.Data
	err           error
}

// dataKey holds the kind too, since all data without fields has one address.
type dataKey struct {
	kind *engine.Kind
	data any
}

// encode touches nothing but the image, so it may run on any goroutine.
func encode(image *engine.Image, limit int) ([]byte, error) {
	e := &encoder{data: map[dataKey]int{}}
	e.state = codec.Encoder{State: true, Exact: true, Entity: entityNode, Address: addressNode}
	e.values = e.state
	e.values.Data = true
	e.record = worldRecord{Tick: image.Tick, Counter: image.Counter, LocalCounter: image.LocalCounter}
	e.record.Kept, e.record.KeptBy = image.Kept[engine.CommandKeeper], maps.Clone(image.Kept)
	delete(e.record.KeptBy, engine.CommandKeeper)
	e.record.Random, _ = image.Random.MarshalBinary() // It never fails.
	e.record.Entities = make([]entityRecord, len(image.Entities))
	for i := range image.Entities {
		e.record.Entities[i] = e.entity(&image.Entities[i])
	}
	for _, l := range image.Locals {
		e.local(l)
	}
	e.connections(image)
	if e.err != nil {
		return nil, e.err
	}
	body, err := json.Marshal(e.record)
	if err != nil {
		return nil, err
	}
	return seal(body, limit)
}

// json refuses what could not be read again, so that such a save does not replace a good one.
func (e *encoder) json(n *tomldoc.Node, what string) json.RawMessage {
	if deeperThan(n, tomldoc.MaxDepth) {
		e.err = fmt.Errorf("%s nests more than %d levels deep; keep it in a flat list, with indexes", what, tomldoc.MaxDepth)
	}
	return codec.AppendJSON(nil, n)
}

func deeperThan(n *tomldoc.Node, levels int) bool {
	for m := n.First; m != nil && levels > 0; m = m.Next {
		if deeperThan(m, levels-1) {
			return true
		}
	}
	return levels == 0 && (n.Kind == tomldoc.Table || n.Kind == tomldoc.Array)
}

func entityNode(e engine.Entity) *tomldoc.Node {
	if id := e.StandsFor(); id != (uuid.UUID{}) {
		return tomldoc.NewString(id.String())
	}
	return tomldoc.NewNull()
}

func addressNode(a engine.Address) *tomldoc.Node {
	n, r := &tomldoc.Node{Kind: tomldoc.Array}, recordAddress(a)
	n.Append(tomldoc.NewString(r.Text))
	n.Append(tomldoc.NewString(r.Target))
	n.Append(tomldoc.NewInteger(int64(r.Levels)))
	return n
}

func (e *encoder) entity(image *engine.EntityImage) entityRecord {
	r := entityRecord{
		Parent: image.Parent, Name: image.Name, Number: image.Number, ID: image.ID, Disabled: image.Disabled, Paused: image.Paused, Hides: image.HidesChildren,
		Generated: image.Generated, Alias: image.Alias, AliasRank: image.AliasRank, Groups: image.Groups, Homes: image.Homes, Origin: recordOrigin(image.Origin),
	}
	for i := range image.Systems {
		s := e.system(&image.Systems[i])
		s.Added = r.Origin.File != "" && image.Systems[i].Origin.Source == nil
		if r.Origin.File != "" && !s.Added {
			s.Own = ownKeys(&image.Systems[i])
		}
		r.Systems = append(r.Systems, s)
	}
	return r
}

func (e *encoder) system(image *engine.SystemImage) systemRecord {
	kind := image.Kind
	r := systemRecord{
		Data: e.dataIndex(kind, image.Data), Label: image.Label, In: image.Parent + 1, Disabled: image.Disabled,
		Initialized: image.Initialized, Started: image.Started, Failed: image.Failed, Objection: image.Objection,
	}
	if len(image.State) > 0 {
		state := &tomldoc.Node{}
		for i, value := range image.State {
			n := e.state.Node(value)
			n.Key = kind.State[i].Key
			state.Append(n)
		}
		r.State = e.json(state, kind.System.Name())
	}
	for i, refs := range image.Refs {
		if refs == nil {
			continue
		}
		records := make([]refRecord, len(refs))
		for j, ref := range refs {
			records[j] = refRecord{recordAddress(ref.Address), ref.Entity, ref.Lost}
		}
		if r.Refs == nil {
			r.Refs = map[string][]refRecord{}
		}
		r.Refs[kind.Links[i].Key] = records
	}
	return r
}

func (e *encoder) dataIndex(kind *engine.Kind, data any) int {
	index, ok := e.data[dataKey{kind, data}]
	if !ok {
		index = len(e.record.Data)
		e.data[dataKey{kind, data}] = index
		e.record.Data = append(e.record.Data, dataRecord{kind.StoredName(), e.json(e.values.Node(reflect.ValueOf(data).Elem()), kind.Name)})
	}
	return index
}

func (e *encoder) local(l engine.LocalImage) {
	origin := &l.Plan.Entities[l.Index]
	r := localRecord{Parent: l.Parent, Place: l.Place, ID: l.ID, Origin: recordOrigin(origin)}
	for i, data := range l.Data {
		if part := &origin.Parts[i]; data != nil {
			r.Data = append(r.Data, ownData{e.dataIndex(part.Kind, data), part.Label})
		}
	}
	e.record.Locals = append(e.record.Locals, r)
}

func (e *encoder) connections(image *engine.Image) {
	if len(image.Connections) == 0 {
		return
	}
	indexes := make(map[uuid.UUID]int, len(image.Entities))
	for i := range image.Entities {
		indexes[image.Entities[i].ID] = i
	}
	end := func(at engine.Endpoint) endRecord {
		r := endRecord{Entity: indexes[at.Entity]}
		for systemKey(image.Entities[r.Entity].Systems, r.System) != at.Key {
			r.System++
		}
		return r
	}
	for _, c := range image.Connections {
		w := c.Wiring
		r := connectionRecord{From: end(c.From), To: end(c.To), Action: w.From.Actions[w.Action].Key, Method: w.Method.Name, Order: c.Order}
		if w.Arg.IsValid() {
			r.Arg = e.json(e.values.Node(w.Arg), "an arg")
		}
		e.record.Connections = append(e.record.Connections, r)
	}
}

// systemKey returns the [engine.System.Key] of systems[i].
func systemKey(systems []engine.SystemImage, i int) string {
	s := &systems[i]
	key := s.Kind.Name
	if s.Label != "" {
		key += "#" + s.Label
	}
	if s.Parent >= 0 {
		return systemKey(systems, s.Parent) + "/" + key
	}
	return key
}
