package engine

import (
	"cmp"

	"github.com/trellis/trellis/internal/shape"
)

// Layout names all that a hash covers beyond the tree and the random generator. A replay stores it, so its JSON is part of
// replay format 2.
type Layout struct {
	// Components is by the name that a saved game holds, spelled by [shape.Entry] if it was renamed.
	Components map[string]ComponentLayout `json:"components"`
	// Keepers names each [Keeper].
	Keepers []string `json:"keepers,omitempty"`
	// KeptFields holds the fields of each [GrowingKeeper], by its name.
	KeptFields map[string][]string `json:"kept_fields,omitempty"`
}

// ComponentLayout names the state and the references of one component's system.
type ComponentLayout struct {
	State      shape.Layout `json:"state,omitempty"`
	References shape.Layout `json:"references,omitempty"`
}

// Layout returns what [World.Hash] covers.
func (w *World) Layout() Layout {
	layout := w.catalog.layout()
	layout.KeptFields = map[string][]string{}
	for _, k := range w.keepers {
		if k.unhashed {
			continue
		}
		layout.Keepers = append(layout.Keepers, k.name)
		if growing, ok := k.Keeper.(GrowingKeeper); ok {
			layout.KeptFields[k.name] = growing.Fields()
		}
	}
	return layout
}

func (c *Catalog) layout() Layout {
	layout := Layout{Components: map[string]ComponentLayout{}}
	for _, k := range c.kinds {
		first := k.StoredName()
		if len(k.Was) > 0 {
			first = k.Was[0]
		}
		references, _ := k.references()
		layout.Components[shape.Entry(first, k.StoredName())] = ComponentLayout{shape.LayoutOf(k.State), shape.LayoutOf(references)}
	}
	return layout
}

// StoredName returns the name that saved games and replays hold. A built-in's is qualified, since a later version of the game may shadow it.
func (k *Kind) StoredName() string { return cmp.Or(k.Qualified, k.Name) }

// references lists the system's references as fields with nothing inside, and their indexes in Links.
func (k *Kind) references() (fields []shape.Field, links []int) {
	for i, l := range k.Links {
		if l.Kind.IsReference() {
			fields, links = append(fields, shape.Field{Key: l.Key, Was: l.Was}), append(links, i)
		}
	}
	return fields, links
}
