package engine

import "slices"

// Listening is one subscription, as its owner sees it.
type Listening struct {
	Source     *System     // nil if the action is no field of a system
	Action     string      // "/World/Bat:Chase.Caught"
	Connection *Connection // nil for a plain subscription
}

// Subscriptions lists what s listens to, the oldest first.
func (s *System) Subscriptions() []Listening {
	var all []Listening
	for sub := s.owned; sub != nil; sub = sub.next {
		if sub.call != nil {
			all = append(all, Listening{sub.in.source.host, sub.in.source.String(), sub.connection})
		}
	}
	slices.Reverse(all)
	return all
}
