package engine

import "slices"

// Listening is one subscription, as its owner sees it.
type Listening struct {
	Source     *System     // nil if the action is no field of a system
	Action     string      // the field's name, or "an action" if it is none
	Connection *Connection // nil for a plain subscription
}

// Subscriptions lists what s listens to, the oldest first.
func (s *System) Subscriptions() []Listening {
	var all []Listening
	for sub := s.owned(); sub != nil; sub = sub.next {
		if sub.call != nil {
			all = append(all, Listening{sub.in.source.host, sub.in.source.fieldName(), sub.connection})
		}
	}
	slices.Reverse(all)
	return all
}

func (src *source) fieldName() string {
	for i := 0; src.host != nil && i < len(src.host.kind().Actions); i++ {
		if src.host.source(i) == src {
			return src.host.kind().Actions[i].Name
		}
	}
	return "an action"
}
