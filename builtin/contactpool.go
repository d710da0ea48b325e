package builtin

import "github.com/trellis/trellis/ect"

// contactPool gives colliders room for their lists of contacts, and takes it back when they stop. So in a crowd whose members come
// and go, a new contact allocates nothing.
type contactPool struct {
	free  [][]ect.Entity
	block []ect.Entity // not yet handed out
}

// pooledContacts is room for a body in a dense crowd. A longer list grows as any slice does.
const pooledContacts = 12

// take returns an empty list.
func (p *contactPool) take() (list []ect.Entity) {
	if last := len(p.free) - 1; last >= 0 {
		list, p.free = p.free[last], p.free[:last]
		return list
	}
	if len(p.block) == 0 {
		p.block = make([]ect.Entity, 128*pooledContacts)
	}
	list, p.block = p.block[:0:pooledContacts], p.block[pooledContacts:]
	return list
}

// giveBack takes a list that nobody holds any more.
func (p *contactPool) giveBack(list []ect.Entity) {
	if cap(list) == pooledContacts {
		p.free = append(p.free, list[:0])
	}
}
