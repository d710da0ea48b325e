package engine

import (
	"errors"
	"strings"
	"unicode/utf8"
)

// CheckName says what keeps name from naming an entity.
func CheckName(name string) error {
	switch {
	case name == "":
		return errors.New("a name cannot be empty")
	case name == "." || name == "..":
		return errors.New(`a name cannot be "." or ".."`)
	case name[0] == '@':
		return errors.New(`a name cannot start with "@", which marks an alias`)
	case strings.ContainsAny(name, "/:"):
		return errors.New(`a name cannot hold "/" or ":"`)
	case !utf8.ValidString(name):
		return errors.New("a name must be valid UTF-8")
	case isUUID(name):
		return errors.New("a name cannot be a UUID")
	}
	return nil
}

// FitName returns name, repaired if [CheckName] refuses it.
func FitName(name string) string {
	if name == "" {
		return "Entity"
	}
	if CheckName(name) == nil {
		return name
	}
	name = strings.NewReplacer("/", "_", ":", "_").Replace(strings.ToValidUTF8(name, "_"))
	if CheckName(name) != nil {
		name = "_" + name
	}
	return name
}

// validText returns an alias, an address or a group's name as a saved game can hold it: with U+FFFD for each byte that is not UTF-8.
func validText(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}

// name returns the name without its suffix, unless that has been spelled out.
func (n *node) name() string {
	if n.nameAt == nil {
		return ""
	}
	return *n.nameAt
}

// keep returns where a name can stay. Most are their plan's, or the same as the last.
func (n *node) keep(name string) *string {
	storage := &n.world.storage
	if n.origin != nil && n.origin != &storage.newChild && n.origin.Name == name {
		return &n.origin.Name
	}
	if storage.lastName == nil || *storage.lastName != name {
		storage.lastName = new(name)
	}
	return storage.lastName
}

// fullName returns the name with its suffix, which is spelled out only when somebody asks.
func (n *node) fullName() string {
	if n.suffix == 0 || n.is(suffixSpelled) {
		return n.name()
	}
	name := n.name() + "#" + n.suffix.String()
	if !n.world.isFrozen() {
		n.nameAt = new(name)
		n.flags |= suffixSpelled
	}
	return name
}

func (n *node) path() string {
	if n.parent == nil {
		return "/"
	}
	var names []string
	for ; n.parent != nil; n = n.parent {
		names = append(names, n.fullName())
	}
	var b strings.Builder
	for i := len(names) - 1; i >= 0; i-- {
		b.WriteByte('/')
		b.WriteString(names[i])
	}
	return b.String()
}

// fewChildren is how many children are searched one by one before they get an index.
const fewChildren = 8

func (n *node) child(name string) *node {
	if c := n.namedChild(name); c != nil {
		return c
	}
	hash := strings.LastIndexByte(name, '#')
	if hash < 0 {
		return nil
	}
	if c := n.suffixedChild(parseSerial(name[hash+1:])); c != nil && c.fullName() == name {
		return c
	}
	return nil
}

// namedChild finds a child that has no suffix.
func (n *node) namedChild(name string) *node {
	if n.extra != nil && n.extra.byName != nil {
		return n.extra.byName[name]
	}
	searched := 0
	for c := n.first; c != nil; c = c.next {
		if c.suffix == 0 && c.name() == name {
			return c
		}
		searched++
		if searched > fewChildren && !n.world.isFrozen() {
			index := map[string]*node{}
			for c := n.first; c != nil; c = c.next {
				if c.suffix == 0 {
					index[c.name()] = c
				}
			}
			n.more().byName = index
			return index[name]
		}
	}
	return nil
}

func (n *node) suffixedChild(suffix serial) *node {
	if suffix == 0 {
		return nil
	}
	if n.extra != nil && n.extra.bySuffix != nil {
		return n.extra.bySuffix[suffix]
	}
	index := map[serial]*node{}
	for c := n.first; c != nil; c = c.next {
		if c.suffix != 0 {
			index[c.suffix] = c
		}
	}
	if !n.world.isFrozen() {
		n.more().bySuffix = index
	}
	return index[suffix]
}

// takeName names n uniquely under n.parent, where it holds no name now. On a clash it adds a suffix: number, or else
// the next from the counter. A local entity gives way to a shared one, whose name must not depend on one machine.
func (n *node) takeName(name string, number serial) {
	p := n.parent
	holder := p.holderOf(name)
	if holder != nil && holder.is(local) && !n.is(local|temporary) {
		holder.dropName()
		holder.takeSuffixed(name, 0)
		holder = nil
	}
	if holder != nil {
		n.takeSuffixed(name, number)
		return
	}
	n.takeFreeName(name)
}

// takeFreeName gives n a name that none of its siblings has.
func (n *node) takeFreeName(name string) {
	p := n.parent
	n.nameAt, n.suffix = n.keep(name), 0
	if strings.IndexByte(name, '#') >= 0 {
		p.flags |= hashNames
	}
	if p.extra != nil && p.extra.byName != nil {
		p.extra.byName[name] = n
	}
	n.announce()
}

func (n *node) holderOf(name string) *node {
	if n.extra != nil && n.extra.clash != nil && n.extra.clash.name() == name {
		return n.extra.clash
	}
	holder := n.child(name)
	if holder != nil && holder.suffix == 0 && n.extra != nil {
		n.extra.clash = holder
	}
	return holder
}

func (n *node) takeSuffixed(name string, number serial) {
	p := n.parent
	for number == 0 || p.is(hashNames) && p.namedChild(name+"#"+number.String()) != nil {
		number = n.world.nextSerial(n)
	}
	n.nameAt, n.suffix = n.keep(name), number
	n.flags &^= suffixSpelled
	if p.extra != nil && p.extra.bySuffix != nil {
		p.extra.bySuffix[number] = n
	}
	n.announce()
}

// dropName frees n's name among its siblings.
func (n *node) dropName() {
	x := n.parent.extra
	switch {
	case x == nil:
	case n.suffix != 0:
		delete(x.bySuffix, n.suffix)
	default:
		delete(x.byName, n.name())
		if x.clash == n {
			x.clash = nil
		}
	}
}

// announce wakes the references that wait for n's path.
func (n *node) announce() {
	if x := n.parent.extra; x != nil && len(x.waiting) > 0 && !n.is(temporary) {
		name := n.fullName()
		x.waiting[name].wake()
		delete(x.waiting, name)
	}
}
