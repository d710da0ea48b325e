package snapshot

import (
	"encoding/json"

	"github.com/google/uuid"

	"github.com/trellis/trellis/internal/engine"
)

// These types are the body of format 1, which docs/saving.md describes. Keys may be added, and never change their meaning.

type worldRecord struct {
	Tick         uint64             `json:"tick"`
	Counter      uint64             `json:"counter"`
	LocalCounter uint64             `json:"local_counter,omitzero"`
	Random       []byte             `json:"random"`
	Kept         []byte             `json:"kept,omitempty"`    // by the keeper of commands
	KeptBy       map[string][]byte  `json:"kept_by,omitempty"` // by each other keeper
	Data         []dataRecord       `json:"data,omitempty"`
	Entities     []entityRecord     `json:"entities"`
	Locals       []localRecord      `json:"locals,omitempty"`
	Connections  []connectionRecord `json:"connections,omitempty"`
}

// dataRecord is a component's data, written once for all the instances that share it.
type dataRecord struct {
	Component string          `json:"component"`
	Values    json.RawMessage `json:"values"`
}

// originRecord names an entity in a file.
type originRecord struct {
	File  string       `json:"file"`
	Path  string       `json:"path"`
	Texts []textRecord `json:"texts,omitempty"`
}

// textRecord is a prefab.WithText that the file was spawned with.
type textRecord struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	From  string `json:"from,omitzero"`
}

type entityRecord struct {
	Parent    int            `json:"parent"`
	Name      string         `json:"name"`
	Number    uint64         `json:"number,omitzero"`
	ID        uuid.UUID      `json:"id"`
	Disabled  bool           `json:"disabled,omitzero"`
	Paused    bool           `json:"paused,omitzero"`
	Hides     bool           `json:"hides_children,omitzero"`
	Generated bool           `json:"generated,omitzero"`
	Alias     string         `json:"alias,omitzero"`
	AliasRank int            `json:"alias_rank,omitzero"`
	Groups    []string       `json:"groups,omitempty"`
	Homes     []uuid.UUID    `json:"homes,omitempty"`
	Origin    originRecord   `json:"origin,omitzero"`
	Systems   []systemRecord `json:"systems,omitempty"`
}

type systemRecord struct {
	Data        int                    `json:"data"`
	Own         []string               `json:"own,omitempty"` // the fields of Data that were not the file's
	Label       string                 `json:"label,omitzero"`
	In          int                    `json:"in,omitzero"` // the enclosing system, counted from 1
	Added       bool                   `json:"added,omitzero"`
	Disabled    bool                   `json:"disabled,omitzero"`
	State       json.RawMessage        `json:"state,omitempty"`
	Refs        map[string][]refRecord `json:"refs,omitempty"`
	Initialized bool                   `json:"initialized,omitzero"`
	Started     uint64                 `json:"started,omitzero"`
	Failed      bool                   `json:"failed,omitzero"`
	Objection   string                 `json:"objection,omitzero"`
}

type refRecord struct {
	Address addressRecord `json:"address,omitzero"`
	Entity  uuid.UUID     `json:"entity,omitzero"`
	Lost    string        `json:"lost,omitzero"`
}

type addressRecord struct {
	Text   string `json:"text"`
	Target string `json:"target"`
	Levels int    `json:"levels"`
}

func recordAddress(a engine.Address) addressRecord {
	if a == (engine.Address{}) {
		return addressRecord{}
	}
	return addressRecord{a.Text(), a.Target(), a.Levels()}
}

func (r addressRecord) address() (engine.Address, error) {
	if r == (addressRecord{}) {
		return engine.Address{}, nil
	}
	a, err := engine.ParseAddress(r.Text)
	return a.Redirect(r.Target).Below(max(r.Levels, -1)), err
}

type localRecord struct {
	Parent int          `json:"parent"`
	Place  int          `json:"place"`
	ID     uuid.UUID    `json:"id"`
	Origin originRecord `json:"origin"`
	Data   []ownData    `json:"data,omitempty"`
}

// ownData is what one instance of a local prefab was spawned with.
type ownData struct {
	Data  int    `json:"data"`
	Label string `json:"label,omitzero"`
}

type connectionRecord struct {
	From   endRecord       `json:"from"`
	To     endRecord       `json:"to"`
	Action string          `json:"action"`
	Method string          `json:"method"`
	Arg    json.RawMessage `json:"arg,omitempty"`
	Order  uint64          `json:"order"`
}

type endRecord struct {
	Entity int `json:"entity"`
	System int `json:"system"`
}
