package engine

import (
	"cmp"
	"slices"
	"strings"
)

// alias is a world-wide name. The last holder has it.
type alias struct {
	holders []*node
	waiting waitList
}

func (a *alias) holder() *node {
	if a == nil || len(a.holders) == 0 {
		return nil
	}
	return a.holders[len(a.holders)-1]
}

// rank returns n's index in holders.
func (a *alias) rank(n *node) int {
	i, _ := slices.BinarySearchFunc(a.holders, n, func(x, y *node) int { return cmp.Compare(x.extra.aliasSeq, y.extra.aliasSeq) })
	return i
}

func (w *World) aliasNamed(name string) *alias {
	a := w.index.aliases[name]
	if a == nil {
		a = &alias{}
		w.index.aliases[name] = a
	}
	return a
}

func (w *World) holdAlias(n *node, name string) {
	a := w.aliasNamed(name)
	a.holder().wakeAliasReferrers()
	if w.online && !n.is(local) {
		a.sharedHolder().wakeAliasReferrers()
	}
	a.holders = append(a.holders, n)
	a.waiting.wake()
	n.more().alias, n.extra.aliasSeq = name, w.nextSeq()
}

func (w *World) dropAlias(n *node) {
	if n.extra == nil || n.extra.alias == "" {
		return
	}
	a := w.index.aliases[n.extra.alias]
	if i := a.rank(n); i < len(a.holders)/2 { // The oldest tend to go first, so shift the shorter side.
		copy(a.holders[1:], a.holders[:i])
		a.holders = a.holders[1:]
	} else {
		a.holders = slices.Delete(a.holders, i, i+1)
	}
	if len(a.holders) == 0 && a.waiting.first == nil {
		delete(w.index.aliases, n.extra.alias)
	}
	n.wakeAliasReferrers()
	n.extra.alias = ""
}

func (n *node) wakeAliasReferrers() {
	if n == nil {
		return
	}
	for r := n.referrers; r != nil; r = r.next {
		if r.address != nil && r.address.Kind() == AliasAddress {
			r.link.touch()
		}
	}
}

// Alias returns the alias that e holds, even if a newer holder has it now.
func (e Entity) Alias() string {
	if n := e.readable(); n != nil && n.extra != nil {
		return n.extra.alias
	}
	return ""
}

// SetAlias makes e the newest holder of an alias, in place of any that it held. The empty name only drops that one.
func (e Entity) SetAlias(name string) {
	n := e.changeable("SetAlias")
	if n == nil {
		return
	}
	if h := n.world.past(); h.logs(n) {
		h.noteAlias(n)
	}
	n.world.dropAlias(n)
	name = validText(strings.TrimPrefix(name, "@"))
	if name != "" && !n.is(temporary) {
		n.world.holdAlias(n, name)
	}
	n.world.rebind()
}
